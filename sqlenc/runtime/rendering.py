"""A spec as SQL text. No engine is loaded unless the columns depend on levels that nothing lists."""

import os
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlenc.catalog import catalog
from sqlenc.errors import RunError, SpecError
from sqlenc.planner.catalog import Dialect
from sqlenc.planner.interface import Encodings, Source
from sqlenc.planner.records import Job
from sqlenc.planner.text import identifier, literal
from sqlenc.planner.verbs import levels_query
from sqlenc.runtime import stored
from sqlenc.runtime.engines.base import Row
from sqlenc.runtime.engines.connect import dialect_name, is_duckdb
from sqlenc.runtime.names import POSITION, file_format, file_path, file_pattern, file_stem, is_file, table_sql
from sqlenc.runtime.planning import built, needs_of, prepared
from sqlenc.runtime.specs import LoadedSpec, load_spec

if TYPE_CHECKING:
    from sqlenc.runtime.session import Session

Name = str | os.PathLike[str]


def render(
    spec: object,
    *,
    step: str = "fit-transform",
    dialect: str | None = None,
    source: Name | None = None,
    encodings: Name | None = None,
    db: Any = None,
) -> str:
    """The SQL of one step, as one SELECT.

    `spec` is a path, a dict or a `Spec`. `dialect` is by default that of `db`, or else DuckDB. `encodings` is a table
    for the SQL to read, or a file whose values are written into the SQL. The source, or `db`, is read only when the
    output's columns depend on levels that neither the spec nor such a file lists. A DuckDB `db` is also asked whether
    the source of a wide spec is a table, for which there is quicker SQL.
    """
    loaded = load_spec(spec)
    if step == "fit" and encodings is not None:
        raise SpecError("`fit` makes the encodings and reads none. Leave out `--encodings`.")
    named = None if encodings is None else os.fspath(encodings)
    target = catalog(dialect or dialect_name(db)).dialect
    with Renderer(loaded, step, target, loaded.source(source), db) as renderer:
        return renderer.sql(renderer.encodings(named), named)


class Renderer(ExitStack):
    def __init__(self, spec: LoadedSpec, step: str, dialect: Dialect, source: Name, db: Any) -> None:
        super().__init__()
        if not isinstance(source, str | os.PathLike):
            raise SpecError("SQL cannot name a data frame. Give the name of the table or file that it will read.")
        self.spec, self.step, self.dialect, self.source, self.db = spec, step, dialect, os.fspath(source), db

    @cached_property
    def session(self) -> "Session":
        from sqlenc.runtime.session import Session

        return self.enter_context(Session(self.db, read_only=True))

    def encodings(self, name: str | None) -> Encodings:
        if name is None:
            return Encodings()
        if not is_file(name):
            return Encodings(relation=table_sql(self.dialect, name))
        if stored.encodings_format(Path(name)) == "json":
            return Encodings(rows=stored.as_records(stored.read_json(file_path(name))))
        from sqlenc.runtime.fitted import read_rows

        return Encodings(rows=stored.as_records(read_rows(self.session, name)))

    def sql(self, encodings: Encodings, name: str | None = None) -> str:
        job = prepared(self.spec, self.step, self.unopened(), encodings, self.dialect.name)
        is_at_hand = is_duckdb(self.db) and self.dialect.name == "duckdb" and not is_file(self.source)
        if is_at_hand and needs_of(job).wants_key:
            # The database need not exist yet, and another process may have it locked.
            with suppress(RunError):
                job = replace(job, source=self.session.connected.keyed(self.source, job.source))
        return built(self.spec, job, lambda _: self.found_levels(job, name)).sql

    def unopened(self) -> Source:
        if not is_file(self.source):
            return Source(relation=table_sql(self.dialect, self.source))
        if self.dialect.name != "duckdb":
            return Source(relation=identifier(self.dialect, file_stem(self.source)))
        kind = file_format(self.source)
        path = literal(self.dialect, file_pattern(file_path(self.source)))
        if kind in ("csv", "tsv"):
            # DuckDB would guess types and take `#fff` for a comment. If it skips the header, the query cannot bind.
            scan = f"""read_csv({path},\n    all_varchar = true, header = true, comment = '', quote = '"')"""
        else:
            scan = f"read_{'parquet' if kind == 'parquet' else 'json'}({path})"
        query = f"SELECT *, ROW_NUMBER() OVER () AS {POSITION}\n  FROM {scan}"
        return Source(query=query, position=POSITION, keep_order=True, all_text=kind != "parquet")

    def found_levels(self, job: Job, encodings: str | None) -> list[Row]:
        """Asked in the dialect of the engine that holds them, which need not be the one that is rendered."""
        holder = encodings or self.source
        if self.db is None and not (is_file(holder) and file_path(holder).exists()):
            with self.spec.located():
                raise SpecError(
                    f"the output's columns depend on the levels in `{holder}`, which cannot be read from here. "
                    "List them under `levels`, give a file of `--encodings`, or give `--db`."
                )
        if encodings:
            engine = self.session.database(encodings)
            self.session.table_columns(encodings, "encodings")
            source, read = replace(job.source, query="", relation="source"), Encodings(relation=engine.table(encodings))
        else:
            data = self.session.open(self.source, replace(needs_of(job), only=True))
            engine, source, read = data.engine, data.source, Encodings()
        return engine.rows(levels_query(prepared(self.spec, self.step, source, read, engine.dialect.name)))
