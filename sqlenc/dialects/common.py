"""What a dialect is unless it says otherwise. `sqlenc.planner.catalog.Dialect` documents each field."""

from typing import Any

NUMBER_PATTERN = "^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?$"
WHOLE_PATTERN = "^-?[0-9]+([.]0)?$"

# In place of IS NOT DISTINCT FROM, where the group keys are text and || also takes an integer.
SAME_TEXT = "COALESCE('=' || {a}, '') = COALESCE('=' || {b}, '')"

# For engines with no function that raises. The condition keeps the cast from failing while the query is planned.
FAILING_CAST = "CAST(CASE WHEN {condition} THEN {message} END AS INTEGER)"

# In DuckDB's SQL, for sqlglot to carry over. Only what it carries over exactly belongs here.
TRANSPILED = {
    "text": "CAST({x} AS TEXT)",
    "variance": "VAR_POP({x})",
    "md5": "MD5({x})",
    "matches": "REGEXP_MATCHES({x}, {pattern})",
}

# Taken as they are.
VERBATIM: dict[str, Any] = {
    "group_key": "{x}",
    "same": "{a} IS NOT DISTINCT FROM {b}",
    "unpadded": "{x}",
    "join_key": "",
    "by_code_point": "{x}",
    "exact_double": "{x}",
    "divide": "{a} / {b}",
    "remainder": "{a} % {b}",
    "quantile": "",
    "substitute": "REGEXP_REPLACE({x}, {pattern}, {replacement})",
    "group_reference": "\\{n}",
    "values": "SELECT *\nFROM (VALUES\n{rows}\n) AS known ({columns})",
    "values_row": "  ({cells})",
    "values_separator": ",\n",
    "column_names": "",
    "shared": "",
    "inlined": "",
    "fenced": "{x}",
    "epilogue": "",
    "more_room": "",
    "room": 0,
    "qualifies_shared_names": False,
    "has_range_frames": True,
    "prefers_joins": False,
    "ctes_per_part": 120,
    "max_columns": 4000,
    "max_statement_bytes": 100_000_000,
    "refused": {},
}


def truth(text: str) -> str:
    """1 or 0 for the text `true` or `false`, in any case."""
    return f"CASE LOWER({text}) WHEN 'true' THEN 1 WHEN 'false' THEN 0 END"
