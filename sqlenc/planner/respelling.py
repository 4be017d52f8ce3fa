"""Stored levels under their other spellings, so that a column whose type has changed since the fit still finds them.

They are added on the small side of the join, and only where just one spelling was seen at fit.
"""

from dataclasses import replace

from sqlenc.planner.codes import stored_names
from sqlenc.planner.draft import Draft, add_cte
from sqlenc.planner.keys import (
    NOT_ZERO,
    SYNONYMS,
    by_text,
    group,
    is_among,
    matches_sql,
    same_text,
    substitute_sql,
    text_sql,
)
from sqlenc.planner.layout import select
from sqlenc.planner.maps import constant_table
from sqlenc.planner.text import literal

WHOLE = f"^({NOT_ZERO})([.]0)?$"
CARRIED = ["MIN(own_level)", "MIN(row_count)", "MIN(value)"]


def other_numbers(draft: Draft, stem: str, rows: str, pattern: str, groups: list[int]) -> str:
    """7.0 for 7, and 7 for 7.0. The first of the pattern's `groups` ends with the digits; the rest follow the `.0`."""
    dialect = draft.dialect
    head, tail = group(dialect, groups[0]), "".join([group(dialect, number) for number in groups[1:]])
    items = [
        "*",
        f"{substitute_sql(dialect, 'level', pattern, head + tail)} AS short_form",
        f"{substitute_sql(dialect, 'level', pattern, f'{head}.0{tail}')} AS long_form",
    ]
    wholes = add_cte(draft, f"{stem}_numbers", select(items, f"FROM {rows}"))
    return select(
        ["feature", "CASE WHEN MIN(level) = short_form THEN long_form ELSE short_form END", *CARRIED],
        f"FROM {wholes}\nWHERE short_form <> long_form\n"
        f"GROUP BY feature, {by_text(dialect, 'short_form')}, long_form\nHAVING COUNT(*) = 1",
    )


def other_synonyms(draft: Draft, table: str) -> str:
    rows = [[f"'{spellings[0]}'", f"'{spelling}'"] for spellings in SYNONYMS for spelling in spellings]
    synonyms = constant_table(draft, "synonyms", {"meaning": "text", "spelling": "text"}, rows)
    return select(
        ["feature", "twin.spelling", *CARRIED],
        f"FROM {table}\nINNER JOIN {synonyms} AS own ON {same_text(draft.dialect, 'own.spelling', 'level')}\n"
        f"INNER JOIN {synonyms} AS twin ON twin.meaning = own.meaning\n"
        "GROUP BY feature, twin.spelling\nHAVING COUNT(*) = 1 AND MIN(level) <> twin.spelling",
    )


def with_rows(draft: Draft, stem: str, table: str, selects: list[str]) -> str:
    return add_cte(draft, f"{stem}_spellings", "\nUNION ALL\n".join([f"SELECT * FROM {table}", *selects]))


def respelled_members(draft: Draft, seen: str, stem: str, name: str, width: int) -> str:
    """A cross is respelled one member after another."""
    tables = [add_cte(draft, f"{stem}_seen", f"SELECT * FROM {seen} WHERE feature = {literal(draft.dialect, name)}")]
    for member in range(width):
        is_last = member == width - 1
        pattern = f"^({'[^|]*[|]' * member}-?[0-9]+)([.]0)?{'$' if is_last else '([|])'}"
        numbers = other_numbers(draft, stem, tables[-1], pattern, [1] if is_last else [1, 3])
        tables.append(with_rows(draft, stem, tables[-1], [numbers]))
    return tables[-1]


def spelled_out(draft: Draft, encodings: str, stem: str, name: str, width: int) -> str:
    """A CTE that holds the feature's levels under every spelling. `own_level` is the one that was seen at fit."""
    if width == 1 and draft.spellings:
        return draft.spellings[0]
    # As a key, the level loses any collation that the table has given it.
    level = text_sql(draft.dialect, "level")
    items = ["feature", f"{level} AS level", f"{level} AS own_level", "row_count", "value"]
    rows, spec = f"FROM {encodings}\nWHERE kind IN ('level', 'infrequent')", draft.job.spec
    if len(draft.features) < len(spec.features):
        own = stored_names(replace(spec, features=draft.features))
        rows = f"{rows}\nAND {is_among(draft.dialect, 'feature', own)}"
    seen = add_cte(draft, "seen", select(items, rows))
    if width > 1:
        return respelled_members(draft, seen, stem, name, width)
    numbers = other_numbers(draft, "seen", f"{seen}\nWHERE {matches_sql(draft.dialect, 'level', WHOLE)}", WHOLE, [1])
    draft.spellings.append(with_rows(draft, "seen", seen, [numbers, other_synonyms(draft, seen)]))
    return draft.spellings[0]
