"""Encodings on their way between engines, files and Python."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from sqlenc.errors import RunError
from sqlenc.planner.text import identifier
from sqlenc.runtime import stored
from sqlenc.runtime.engines.base import Engine, Row
from sqlenc.runtime.engines.duck import DuckDB
from sqlenc.runtime.files import check_readable, parquet_scan
from sqlenc.runtime.names import file_format, file_path, is_file
from sqlenc.runtime.session import Session


@dataclass(frozen=True)
class Fitted:
    """The bytes of a Parquet file: small, quick to pickle, and read by DuckDB with no Python object for each level."""

    parquet: bytes = field(repr=False)

    @classmethod
    def from_query(cls, session: Session, engine: Engine, sql: str) -> Self:
        if not isinstance(engine, DuckDB):
            return cls.from_rows(session, engine.rows(sql))
        path = engine.scratch_file(".parquet")
        # A stable order, so that the same fit gives the same file.
        engine.copy(f"SELECT * FROM (\n{sql}\n) ORDER BY feature, level IS NULL, level, kind", path, "FORMAT parquet")
        return cls(path.read_bytes())

    @classmethod
    def from_rows(cls, session: Session, rows: list[Row]) -> Self:
        return cls.from_query(session, session.local, f"SELECT * FROM {session.local.upload(stored.TYPES, rows)}")

    def rows(self, session: Session) -> list[Row]:
        return session.local.rows(f"SELECT * FROM {self.relation(session, session.local)}")

    def relation(self, session: Session, engine: Engine, beside: str = "") -> str:
        """Where the engine can read the encodings until the session ends."""
        if not isinstance(engine, DuckDB):
            return engine.upload(stored.TYPES, self.rows(session), beside)
        path = engine.scratch_file(".parquet")
        with engine.explained():
            path.write_bytes(self.parquet)
        return engine.stage(f"SELECT * FROM {parquet_scan(engine, path)}")

    def write(self, session: Session, draft: Path, kind: str) -> None:
        if kind == "json":
            stored.write_json(draft, self.rows(session))
        else:
            draft.write_bytes(self.parquet)


def read_rows(session: Session, name: str) -> list[Row]:
    """The checked rows of a file or a table of encodings."""
    if not is_file(name):
        session.table_columns(name, "encodings")
        engine = session.database(name)
        return rows_of(engine, engine.table(name), name)
    path = file_path(name)
    if stored.encodings_format(path) == "json":
        return stored.read_json(path)
    check_readable(path)
    return rows_of(session.local, parquet_scan(session.local, path), name)


def rows_of(engine: Engine, relation: str, name: str) -> list[Row]:
    try:
        # Looked at first, so that the data given by mistake is not fetched.
        check_columns(engine, relation, name, engine.columns(relation))
        rows = engine.rows(f"SELECT {', '.join(identifier(engine.dialect, n) for n in stored.NAMES)} FROM {relation}")
    except RunError as error:
        raise (error if str(error).startswith(f"{name}: ") else stored.damaged(name, str(error))) from None
    return stored.checked_rows(name, rows)


def check_columns(engine: Engine, relation: str, name: str, columns: list[str]) -> None:
    present = [column.lower() for column in columns]
    if absent := [column for column in stored.NAMES if column not in present]:
        if "format_version" in present:
            stored.refuse_newer(name, engine.rows(f"SELECT MAX(format_version) FROM {relation}")[0][0])
        raise stored.damaged(name, f"there is no column `{absent[0]}`")


def encodings_relation(session: Session, name: str, engine: Engine, beside: str = "") -> str:
    """Where the engine can read the named encodings. A table of its own is read in place."""
    if is_file(name) or session.database(name) is not engine:
        rows = read_rows(session, name)
        if isinstance(engine, DuckDB) and file_format(name) == "parquet":
            items = [f"{each}::{engine.dialect.types[kind]} AS {each}" for each, kind in stored.TYPES.items()]
            return engine.stage(f"SELECT {', '.join(items)} FROM {parquet_scan(engine, file_path(name))}")
        return engine.upload(stored.TYPES, rows, beside)
    check_columns(engine, engine.table(name), name, session.table_columns(name, "encodings"))
    return engine.table(name)
