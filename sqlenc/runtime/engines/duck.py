"""DuckDB, which can also read and write files and data frames."""

import datetime
import decimal
import json
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import duckdb

from sqlenc.errors import RunError
from sqlenc.planner.interface import Source
from sqlenc.planner.text import identifier, literal
from sqlenc.runtime.engines.base import Engine, Row, scratch_name
from sqlenc.runtime.names import table_parts, unquoted
from sqlenc.runtime.progress import is_watched

# A level's key must not depend on the machine's time zone.
TIME_ZONE = "TimeZone = 'UTC'"
# DuckDB shows no limit as thousands of PiB, a unit that it cannot parse.
MEMORY_LIMIT = "PARSE_FORMATTED_BYTES(REPLACE(CURRENT_SETTING('memory_limit'), 'PiB', 'TiB'))"
BYTES_FOR_A_VALUE = 32
"""Eight, and three times as many for the rest of the query."""
PYTHON_TYPES = {
    bool: "BOOLEAN",
    int: "BIGINT",
    float: "DOUBLE",
    datetime.date: "DATE",
    datetime.datetime: "TIMESTAMP",
    datetime.time: "TIME",
}


class DuckDB(Engine):
    def __init__(self, connection: duckdb.DuckDBPyConnection, *, owned: bool) -> None:
        super().__init__("duckdb")
        self.connection = connection
        self.owned = owned
        if owned:
            # DuckDB's own bar would go to standard output, among the rows. Tracking slows a query of many steps.
            self.execute(f"SET enable_progress_bar = {is_watched()}; SET enable_progress_bar_print = false")

    @classmethod
    def open(cls, path: Path, *, read_only: bool) -> "DuckDB":
        try:
            # An absolute path cannot be taken for the prefix of an extension, such as `md:`.
            connection = duckdb.connect(path.absolute(), read_only=read_only)
        except duckdb.Error as error:
            raise RunError(f"cannot open {path} as a DuckDB database: {error}") from None
        engine = cls(connection.execute(f"SET SESSION {TIME_ZONE}"), owned=True)
        # DuckDB opens a data file as a view in a database in memory, where the result would vanish.
        if engine.rows("SELECT path IS NULL FROM duckdb_databases() WHERE database_name = CURRENT_DATABASE()")[0][0]:
            engine.close()
            raise RunError(f"{path} is not a DuckDB database. A data file is given with `--source`.")
        return engine

    def close(self) -> None:
        super().close()
        if self.owned:
            self.connection.close()

    @contextmanager
    def explained(self) -> Iterator[None]:
        with super().explained():
            try:
                yield
            except (RuntimeError, duckdb.InterruptException) as error:
                if isinstance(error, RuntimeError) and "interrupted" not in str(error):
                    raise
                self.connection.interrupt()
                raise KeyboardInterrupt from None
            except (duckdb.OutOfMemoryException, MemoryError):
                raise RunError(
                    "out of memory. Use `keep` to carry fewer columns, `max_categories` to make fewer, "
                    "or TMPDIR to give DuckDB more disk to spill to."
                ) from None

    def reason(self, error: Exception) -> str:
        return re.split(r"\n+LINE \d+:|\n+Stack Trace:", str(error))[0]

    def send(self, sql: str) -> duckdb.DuckDBPyConnection:
        return self.connection.execute(sql)

    def execute(self, sql: str) -> None:
        with self.explained():
            self.send(sql)

    def result(self, sql: str) -> tuple[list[str], Iterator[Row]]:
        with self.explained():
            answer = self.send(sql)
            return [column[0] for column in answer.description], iter(answer.fetchall())

    def column_types(self, relation: str) -> dict[str, str]:
        return {row[0]: row[1] for row in self.rows(f"DESCRIBE SELECT * FROM {relation}")}

    def schemas(self) -> list[str]:
        return list(self.rows("SELECT [CURRENT_SCHEMA()] || CURRENT_SCHEMAS(false)")[0][0])

    def possible_schemas(self, place: list[str]) -> set[str]:
        # In `shop.orders`, `shop` can also be the database.
        is_database = place == [self.rows("SELECT CURRENT_DATABASE()")[0][0].lower()]
        return super().possible_schemas(place) | (super().possible_schemas([]) if is_database else set())

    def has_table(self, name: str) -> bool:
        with suppress(RunError):
            return bool(self.columns(self.table(name)))
        return False

    def keyed(self, name: str, source: Source) -> Source:
        # A view has no `rowid`, a column can hide it, and that of another system's table may repeat.
        if not self.is_own_table(name) or "rowid" in map(str.lower, self.columns(source.relation)):
            return source
        [(memory, rows)] = self.rows(f"SELECT {MEMORY_LIMIT}, COUNT(*) FROM {source.relation}")
        return replace(source, row_key="rowid", spare_columns=memory // (BYTES_FOR_A_VALUE * max(rows, 1)))

    def is_own_table(self, name: str) -> bool:
        """Whether the name is sure to mean a table that DuckDB stores. A trial query would abort a transaction."""
        if self.rows("SELECT 1 FROM duckdb_databases() WHERE type <> 'duckdb'"):
            return False
        *place, last = [unquoted(part).lower() for part in table_parts(name)]
        namesakes = f"FROM information_schema.tables WHERE LOWER(table_name) = {self.text(last)}"
        found = self.rows(f"SELECT table_type, LOWER(table_schema) {namesakes}")
        schemas = self.possible_schemas(place)
        return any(schema in schemas for _, schema in found) and all(kind != "VIEW" for kind, _ in found)

    def progress(self) -> float | None:
        with suppress(duckdb.Error):
            done = self.connection.query_progress()
            return done if done >= 0 else None
        return None

    def replace_tables(self, queries: Mapping[str, str]) -> None:
        # One statement is atomic as it is, and leaves a transaction of the user's alone.
        if len(queries) < 2:
            return super().replace_tables(queries)
        self.execute("BEGIN")
        try:
            super().replace_tables(queries)
        except BaseException:
            self.execute("ROLLBACK")
            raise
        self.execute("COMMIT")

    def quoted(self, name: str) -> str:
        return identifier(self.dialect, name)

    def text(self, text: str | Path) -> str:
        return literal(self.dialect, str(text))

    def scratch_file(self, suffix: str) -> Path:
        """A path that is deleted at `close`."""
        return Path(self.cleanup.enter_context(tempfile.TemporaryDirectory(prefix="sqlenc_"))) / f"rows{suffix}"

    def stage(self, sql: str) -> str:
        """Run a query once, into a table that lasts until `close`."""
        table = scratch_name("rows")
        self.create_table(table, sql, "CREATE TEMPORARY TABLE")
        if not self.owned:
            self.cleanup.callback(self.drop_quietly, table)
        return table

    def copy(self, sql: str, path: Path, options: str) -> None:
        self.execute(f"COPY (\n{sql}\n) TO {self.text(path)} ({options}, USE_TMP_FILE false)")

    def register(self, frame: object) -> str:
        """A view of a data frame, which lasts until `close`."""
        view = scratch_name("frame")
        with self.explained():
            self.connection.register(view, frame)
        self.cleanup.callback(self.unregister, view)
        return view

    def unregister(self, view: str) -> None:
        with suppress(duckdb.Error):
            self.connection.unregister(view)

    def detach(self, sql: str) -> duckdb.DuckDBPyRelation:
        """A query's result, which outlives `close` and holds the connection open for as long as it is used."""
        table = scratch_name("result")
        self.create_table(table, sql, "CREATE TEMPORARY TABLE")
        self.owned = False
        return self.connection.table(table)

    def upload(self, types: Mapping[str, str], rows: Sequence[Row], beside: str = "") -> str:
        return self.load(list(types), rows, [self.dialect.types[kind] for kind in types.values()])

    def load(self, names: Sequence[str], rows: Iterable[Row], types: Sequence[str] = ()) -> str:
        """Stage Python rows by way of JSON lines, which is exact, and a hundred times faster than INSERT."""
        path = self.scratch_file(".jsonl")
        keys = [f"c{number}" for number in range(len(names))]
        seen: list[set[str]] = [set() for _ in names]
        encode = json.JSONEncoder(default=lambda value: value.hex() if isinstance(value, bytes) else str(value)).encode
        with self.explained(), path.open("w", encoding="utf-8") as file:
            for row in rows:
                file.write(encode(dict(zip(keys, row, strict=True))) + "\n")
                for kinds, value in zip(seen, () if types else row, strict=False):
                    if value is not None:
                        kinds.add(sql_type(value))
        columns = dict(zip(keys, types or map(widest, seen), strict=True))
        items = ", ".join(f"{key} AS {self.quoted(name)}" for key, name in zip(keys, names, strict=True))
        return self.stage(f"SELECT {items} FROM read_json({self.text(path)}, format = 'nd', columns = {columns})")


def sql_type(value: Any) -> str:
    if isinstance(value, decimal.Decimal) and value.is_finite():
        return f"DECIMAL(38, {max(0, -int(value.as_tuple().exponent)):02})"
    if isinstance(value, datetime.datetime) and value.tzinfo:
        return "TIMESTAMPTZ"
    return PYTHON_TYPES.get(type(value), "VARCHAR")


def widest(types: set[str]) -> str:
    if len(types) == 1 or (types and all(kind.startswith("DECIMAL") for kind in types)):
        return max(types)
    return "VARCHAR"
