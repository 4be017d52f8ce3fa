"""DuckDB. It folds `typeof` while planning, so a test of the type costs nothing."""

from typing import Any

from sqlenc.dialects.common import WHOLE_PATTERN

DIFFERENCES: dict[str, Any] = {
    # A CASE here would be hoisted out of the COALESCE, and run for every row.
    "number": "COALESCE(TRY_CAST({x} AS DOUBLE), MAP {'true': 1, 'false': 0}[LOWER({x}::TEXT)])",
    "whole_number": (
        f"CASE WHEN TYPEOF({{x}}) IN ('INTEGER', 'BIGINT') OR {{x}}::TEXT ~ '{WHOLE_PATTERN}'\n"
        "  THEN TRY_CAST({x} AS BIGINT) END"
    ),
    # Through TIMESTAMP, a time with a zone would become local time, which repeats an hour each autumn,
    # and text would lose its offset.
    "moment": (
        "CASE\n"
        "  WHEN TYPEOF({x}) LIKE '%ZONE' OR (TYPEOF({x}) = 'VARCHAR' AND {x}::TEXT ~ '.*:[0-9. ]+[-+A-Za-z].*')\n"
        "    THEN EPOCH_US(TRY_CAST({x} AS TIMESTAMPTZ))\n"
        "  ELSE EPOCH_US(TRY_CAST({x} AS TIMESTAMP))\n"
        "END"
    ),
    "divide": "{a} // {b}",
    "quantile": "QUANTILE_CONT({x}, {q})",
    "substitute": "REGEXP_REPLACE({x}, {pattern}, {replacement}, 'g')",
    "from_hex": "CAST('0x' || {x} AS BIGINT)",
    "split": "SELECT {columns}, UNNEST(STRING_SPLIT({x}, {delimiter})) AS piece\nFROM {rows}",
    "error": "ERROR({message})",
    "column_names": "(DESCRIBE SELECT * FROM {relation})",
    "shared": "MATERIALIZED ",
    "inlined": "NOT MATERIALIZED ",
    "fenced": "(SELECT * FROM {x} OFFSET 0)",
    "prefers_joins": True,
}
