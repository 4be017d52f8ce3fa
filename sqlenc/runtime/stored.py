"""The rows of stored encodings: checking them, and their JSON form. Nothing here needs an engine."""

import json
import math
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from sqlenc.errors import RunError, SpecError
from sqlenc.planner.interface import FORMAT_VERSION, StoredRow
from sqlenc.runtime.names import file_format

Row = tuple[Any, ...]

NAMES = [field.name for field in fields(StoredRow)]
TYPES = dict.fromkeys(NAMES, "text") | {"row_count": "double", "value": "double", "format_version": "integer"}
KINDS = ("level", "infrequent", "missing", "unknown")
BOUNDS = {int: 1e300, float: math.inf}
ABSENT = object()


def encodings_format(path: Path) -> str:
    kind = file_format(path)
    if kind not in ("json", "parquet") or path.suffix.lower() == ".gz":
        raise SpecError(f"{path}: encodings are kept as .json or .parquet, which tell NULL from empty text.")
    return kind


def damaged(place: object, problem: str) -> RunError:
    return RunError(f"{place}: these are not sqlenc's encodings, or they are damaged: {problem}. Run `fit` again.")


def refuse_newer(place: object, version: object) -> None:
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise RunError(
            f"{place}: these encodings have format {version}, and this sqlenc reads format {FORMAT_VERSION}. "
            "Upgrade sqlenc, or run `fit` again."
        )


def checked_rows(place: object, rows: Sequence[Row]) -> list[Row]:
    """The rows are in the order of `NAMES`. Whether they suit the spec is the planner's to say."""
    if not rows:
        raise damaged(place, "there are no rows")
    columns = {name: [row[index] for row in rows] for index, name in enumerate(NAMES)}
    refuse_newer(place, max((each for each in columns["format_version"] if type(each) is int), default=None))
    for name in NAMES:
        if not all(valid := validity(name, columns[name], columns["kind"])):
            raise damaged(place, f"row {valid.index(False) + 1} has no valid `{name}`")
    # A second row for a level would double the rows that are joined to it.
    seen = set()
    for number, (feature, kind, level) in enumerate(zip(*(columns[name] for name in NAMES[:3]), strict=True), 1):
        seen.add((feature, kind if level is None else None, level))
        if len(seen) < number:
            raise damaged(place, f"row {number} repeats an earlier level")
    for name in ("row_count", "value"):
        columns[name] = [None if value is None else float(value) for value in columns[name]]
    return list(zip(*columns.values(), strict=True))


def validity(name: str, values: list[Any], kinds: list[Any]) -> list[bool]:
    """For a whole column at once, as there can be millions of levels."""
    if name == "kind":
        return [value in KINDS for value in values]
    if name == "level":
        return [
            type(each) is str or (each is None and kind != "level") for each, kind in zip(values, kinds, strict=True)
        ]
    if TYPES[name] == "double":
        nullable = name == "value"
        return [
            nullable if each is None else type(each) in BOUNDS and abs(each) < BOUNDS[type(each)] for each in values
        ]
    wanted = str if TYPES[name] == "text" else int
    return [type(value) is wanted for value in values]


def read_json(path: Path) -> list[Row]:
    try:
        records = json.loads(path.read_bytes())
    except OSError as error:
        raise RunError(f"{path}: cannot read the encodings: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise damaged(path, f"not valid JSON ({error})") from None
    if not isinstance(records, list):
        refuse_newer(path, record_version(records))
        raise damaged(path, "not a list of rows")
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise damaged(path, f"row {number} is not an object")
    return checked_rows(path, [tuple(record.get(name, ABSENT) for name in NAMES) for record in records])


def record_version(document: object) -> object:
    return document.get("format_version") if isinstance(document, dict) else None


def write_json(path: Path, rows: Sequence[Row]) -> None:
    """One row a line, so that a diff shows which levels moved. Python writes each double exactly."""
    encode = json.JSONEncoder(ensure_ascii=False).encode
    lines = ",\n".join(encode(dict(zip(NAMES, row, strict=True))) for row in rows)
    path.write_text(f"[\n{lines}\n]\n", encoding="utf-8", newline="\n")


def as_records(rows: Sequence[Row]) -> list[StoredRow]:
    return [StoredRow(**dict(zip(NAMES, row, strict=True))) for row in rows]
