"""Levels that are known while the query is written: a CASE for a few, a join to constant rows for many."""

from dataclasses import dataclass, field

from sqlenc.planner.catalog import Dialect
from sqlenc.planner.draft import Draft, Subject, add_cte, add_once, columns_sql, free_name
from sqlenc.planner.keys import cast, is_among, key_sql, literals_of, owned_spellings
from sqlenc.planner.layout import fill, join, of, one_of, when
from sqlenc.planner.records import Feature
from sqlenc.planner.text import literal

FEW = 12


@dataclass(frozen=True, kw_only=True)
class Match:
    """How a row that is not NULL finds the value of its level."""

    branches: list[str]
    """The branches of a CASE that give it."""
    absent: str
    """Whether there is none."""
    value: str = ""
    """The value, or NULL, where a join has brought it."""
    tests: list[str] = field(default_factory=list)
    """Where no join is needed, whether the row has each level."""


def number_literal(dialect: Dialect, value: float | None, type_name: str) -> str:
    if value is None:
        return f"CAST(NULL AS {dialect.types[type_name]})"
    if type_name != "double":
        return str(int(value))
    digits = str(value)
    return of(dialect.exact_double, digits if "e" in digits else f"{digits}e0")


def named_cells(dialect: Dialect, types: dict[str, str], rows: list[list[str]]) -> list[list[str]]:
    """The first row of a union gives the columns their names and types."""
    return [[f"{cast(dialect, cell, types[name])} AS {name}" for cell, name in zip(rows[0], list(types))], *rows[1:]]


def constant_table(draft: Draft, wanted: str, types: dict[str, str], rows: list[list[str]]) -> str:
    dialect, columns = draft.dialect, list(types)
    hole = "{named_cells}" if "{named_cells}" in dialect.values_row else "{cells}"
    around, cells = dialect.values_row.split(hole), rows if hole == "{cells}" else named_cells(dialect, types, rows)
    holes = {
        "rows": dialect.values_separator.join([around[0] + ", ".join(row) + around[1] for row in cells]),
        "columns": ", ".join(columns),
        "typed_columns": ", ".join([f"{name} {dialect.types[kind]}" for name, kind in types.items()]),
    }
    return add_cte(draft, wanted, fill(dialect.values, holes))


def join_constants(draft: Draft, subject: Subject, table: str, column: str, key: str, form: str = "{x}") -> str:
    """Join constant rows, both sides in this form, and give their alias. Columns may have the same constants."""
    own = join(table, [f"{of(form, f'{table}.{column}')} = {of(form, key)}"])
    if own in subject.joins or not any(each.split()[2] == table for each in subject.joins):
        add_once(subject.joins, own)
        return table
    alias = free_name(draft.taken, f"{subject.stem}_map")
    subject.joins.append(join(f"{table} AS {alias}", [f"{of(form, f'{alias}.{column}')} = {of(form, key)}"]))
    return alias


def joined_match(table: str, value: str) -> Match:
    return Match(branches=[when(f"{table}.level IS NOT NULL", value)], absent=f"{table}.level IS NULL", value=value)


def match_joined(
    draft: Draft, subject: Subject, owned: dict[str, list[str]], values: list[str], type_name: str
) -> Match:
    dialect = draft.dialect
    rows = [[literal(dialect, each), value] for spelled, value in zip(owned.values(), values) for each in spelled]
    table = constant_table(draft, f"{subject.stem}_map", {"level": "text", "code": type_name}, rows)
    alias = join_constants(draft, subject, table, "level", key_sql(dialect, subject.values), dialect.unpadded)
    return joined_match(alias, f"{alias}.code")


def match_listed(
    draft: Draft, subject: Subject, keys: list[str], values: list[str], type_name: str, prefers_join: bool = False
) -> Match:
    dialect, width = draft.dialect, len(subject.values)
    owned = owned_spellings(keys, width)
    if keys and not draft.inline and (len(keys) > FEW or width > 1 or prefers_join):
        return match_joined(draft, subject, owned, values, type_name)
    text = of(dialect.unpadded, key_sql(dialect, subject.values))
    literals = [literals_of(dialect, owned[key]) for key in keys]
    tests = [one_of(text, each) for each in literals]
    absent = f"NOT ({one_of(text, [spelling for each in literals for spelling in each])})"
    return Match(branches=[when(test, value) for test, value in zip(tests, values)], absent=absent, tests=tests)


def is_listed(dialect: Dialect, levels: list[str | None], values: list[str]) -> str:
    """Whether these values make one of the levels. It is NULL for a NULL that is not listed."""
    owned = owned_spellings([key for key in levels if key is not None], len(values))
    among = is_among(dialect, key_sql(dialect, values), [each for key in owned.values() for each in key])
    return f"({among} OR {values[0]} IS NULL)" if None in levels else among


def is_unlisted(draft: Draft, feature: Feature) -> str:
    """Whether a row's level is not among those that the feature lists, or "" if it lists none."""
    if feature.levels is None:
        return ""
    return f"NOT ({is_listed(draft.dialect, feature.levels, columns_sql(draft, feature.columns))})"
