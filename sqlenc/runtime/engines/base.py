"""What the runtime asks of an engine, and the parts of it that are plain SQL."""

import re
import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from sqlenc.catalog import catalog
from sqlenc.errors import RunError, SqlencError
from sqlenc.planner.interface import Source
from sqlenc.planner.text import identifier, literal
from sqlenc.runtime.names import part_sql, table_parts, table_sql, unquoted

Row = tuple[Any, ...]

REPLACES_ATOMICALLY = {"bigquery", "clickhouse", "databricks", "duckdb", "snowflake"}
HAS_TEMPORARY_TABLES = {"duckdb", "postgres", "redshift", "snowflake"}
TABLE_OPTIONS = {"clickhouse": " ENGINE = MergeTree ORDER BY tuple()"}
# Well inside the smallest limit on a statement, which is Athena's and ClickHouse's 256 KB.
INSERT_BYTES = 200_000


def scratch_name(purpose: str) -> str:
    return f"sqlenc_{purpose}_{secrets.token_hex(4)}"


class Engine(ABC):
    """One connection. Whatever goes wrong on it is raised as a `RunError`."""

    def __init__(self, dialect: str) -> None:
        self.catalog = catalog(dialect)
        self.dialect = self.catalog.dialect
        self.cleanup = ExitStack()

    @abstractmethod
    def execute(self, sql: str) -> None: ...

    @abstractmethod
    def result(self, sql: str) -> tuple[list[str], Iterator[Row]]:
        """A query's column names, and its rows as they arrive."""

    @abstractmethod
    def schemas(self) -> list[str]:
        """Where a table with no schema in its name is looked for. It is created in the first."""

    @abstractmethod
    def has_table(self, name: str) -> bool: ...

    def rows(self, sql: str) -> list[Row]:
        return list(self.result(sql)[1])

    def columns(self, relation: str) -> list[str]:
        names, rows = self.result(f"SELECT * FROM {relation} LIMIT 0")
        list(rows)
        return names

    def keyed(self, name: str, source: Source) -> Source:
        """The named table's source, with a `row_key` if it has one to rely on."""
        return source

    def expect_columns(self, read: int, added: int) -> None:  # noqa: B027
        """Get ready for a query that reads and adds so many columns."""

    def progress(self) -> float | None:
        """The percentage done of the query that is running, where the engine tells. Called from another thread."""
        return None

    def close(self) -> None:
        self.cleanup.close()

    def reason(self, error: Exception) -> str:
        """The driver's own words, without the SQL that it quotes."""
        return str(error)

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except SqlencError:
            raise
        except Exception as error:
            # The cause is dropped, since a driver's error can hold the password.
            raise RunError(explain(self.dialect.name, self.reason(error))) from None

    def table(self, name: str) -> str:
        """A table's name as SQL."""
        return table_sql(self.dialect, name)

    def may_be_same_table(self, first: str, second: str) -> bool:
        (*place, name), (*other_place, other_name) = (
            [unquoted(part).lower() for part in table_parts(table)] for table in (first, second)
        )
        if name != other_name or (len(place) == len(other_place) == 2 and place[0] != other_place[0]):
            return False
        return place == other_place or bool(self.possible_schemas(place) & self.possible_schemas(other_place))

    def possible_schemas(self, place: list[str]) -> set[str]:
        return {place[-1]} if place else {schema.lower() for schema in self.schemas()}

    def create_table(self, table: str, sql: str, verb: str = "CREATE TABLE") -> None:
        self.execute(f"{verb} {table}{TABLE_OPTIONS.get(self.dialect.name, '')} AS\n{sql}")

    def drop_quietly(self, table: str) -> None:
        """For cleaning up, where a second failure must not hide the first."""
        with suppress(RunError):
            self.execute(f"DROP TABLE IF EXISTS {table}")

    def sibling(self, name: str, purpose: str) -> str:
        """A new table's name, as SQL, in the schema of the named one."""
        schema = table_parts(name)[:-1] if name else []
        return ".".join([*(part_sql(self.dialect, part) for part in schema), scratch_name(purpose)])

    def replace_tables(self, queries: Mapping[str, str]) -> None:
        """Make each named table hold its query's rows. No table is touched by a query that fails."""
        if self.dialect.name in REPLACES_ATOMICALLY:
            # The encoded rows come last, and theirs is the query that bad data fails.
            for name, sql in reversed(list(queries.items())):
                self.create_table(self.table(name), sql, "CREATE OR REPLACE TABLE")
            return
        fresh = {name: self.sibling(name, "new") for name in queries}
        with ExitStack() as leftovers:
            for name, sql in queries.items():
                leftovers.callback(self.drop_quietly, fresh[name])
                self.create_table(fresh[name], sql)
            for name, table in fresh.items():
                self.swap(name, table)

    def swap(self, name: str, fresh: str) -> None:
        """With no transaction to lean on, the old table is set aside until the new one has its name."""
        table, old = self.table(name), self.sibling(name, "old")
        with ExitStack() as undo:
            if self.has_table(name):
                self.execute(f"ALTER TABLE {table} RENAME TO {old}")
                undo.callback(self.execute, f"ALTER TABLE {old} RENAME TO {table}")
            self.execute(f"ALTER TABLE {fresh} RENAME TO {table}")
            undo.pop_all()
        self.execute(f"DROP TABLE IF EXISTS {old}")

    def upload(self, types: Mapping[str, str], rows: Sequence[Row], beside: str) -> str:
        """Put a few rows where queries can read them until `close`. `types` are keys of the dialect's types."""
        temporary = self.dialect.name in HAS_TEMPORARY_TABLES
        table = scratch_name("upload") if temporary else self.sibling(beside, "upload")
        columns = ", ".join(f"{identifier(self.dialect, n)} {self.dialect.types[kind]}" for n, kind in types.items())
        options = TABLE_OPTIONS.get(self.dialect.name, "")
        self.execute(f"CREATE {'TEMPORARY ' * temporary}TABLE {table} ({columns}){options}")
        self.cleanup.callback(self.drop_quietly, table)
        batch: list[str] = []
        size = 0
        for number, row in enumerate(rows, 1):
            batch.append(f"({', '.join(map(self.constant, row))})")
            size += len(batch[-1].encode())
            if size > INSERT_BYTES or number == len(rows):
                self.execute(f"INSERT INTO {table} VALUES {','.join(batch)}")
                batch, size = [], 0
        return table

    def constant(self, value: str | float | None) -> str:
        if isinstance(value, float):
            # A bare decimal literal is rounded on its way to a double by some engines.
            return f"CAST('{value!r}' AS {self.dialect.types['double']})"
        return "NULL" if value is None else literal(self.dialect, value) if isinstance(value, str) else str(value)


def explain(engine: str, reason: str) -> str:
    """The message of one of sqlenc's own guards, if that is what failed, and else the engine's."""
    reason = reason.strip()
    if guard := re.search(r'"sqlenc: (.*)"|sqlenc: (.*)', reason, re.DOTALL):
        return guard[1] or guard[2]
    return f"{engine} failed: {reason}"
