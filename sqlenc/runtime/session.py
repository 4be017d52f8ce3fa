"""The engines of one run: the user's database, if any, and DuckDB for files and data frames."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from typing import Any, Self, cast

from sqlenc.errors import RunError, SpecError
from sqlenc.planner.interface import Source
from sqlenc.runtime.dataset import Dataset, Needs
from sqlenc.runtime.engines.base import Engine
from sqlenc.runtime.engines.connect import comes_from, connect, is_duckdb
from sqlenc.runtime.engines.duck import DuckDB
from sqlenc.runtime.engines.embedded import Embedded
from sqlenc.runtime.engines.spark import Spark
from sqlenc.runtime.files import open_file
from sqlenc.runtime.frames import as_frame
from sqlenc.runtime.names import POSITION, SUFFIXES, file_path, is_file, table_parts
from sqlenc.runtime.progress import progress

FEW_ROWS = 10_000
WIDEST_VIEW = 60
"""DuckDB goes through all of a frame's columns at each reading, so a wider one with few rows is copied to a table."""


class Session:
    """A context manager. It connects only when it has to, and leaves nothing behind.

    `read_only` opens a DuckDB file so that other processes can read it too. `create` allows a new one.
    """

    def __init__(self, db: Any = None, *, read_only: bool = False, create: bool = False) -> None:
        self.db, self.read_only, self.create = db, read_only, create
        self.engines: list[Engine] = []
        self.cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.cleanup.close()

    def adopt(self, engine: Engine) -> Engine:
        self.engines.append(engine)
        self.cleanup.callback(engine.close)
        return engine

    @cached_property
    def connected(self) -> Engine:
        return self.adopt(connect(self.db, read_only=self.read_only, create=self.create))

    @cached_property
    def local(self) -> DuckDB:
        """Where files and data frames are read: in the database, if that is DuckDB and may be written to."""
        return cast(DuckDB, self.connected if self.create and is_duckdb(self.db) else self.adopt(Embedded()))

    def database(self, table: str) -> Engine:
        """The engine that holds, or is to hold, the named table."""
        self.check_table(table)
        return self.connected

    def check_table(self, table: str) -> None:
        table_parts(table)
        if self.db is None:
            raise SpecError(
                f"`{table}` does not end in {SUFFIXES}, so it is a table. Give its database with `--db` "
                "(`db=` in Python), or name a file."
            )

    def open(self, source: Any, needs: Needs | None = None) -> Dataset:
        """Make a file, a table's name or a data frame ready to be queried."""
        dataset = self.open_unchecked(source, needs or Needs())
        if dataset.source.position and POSITION in [name.lower() for name in dataset.source.columns]:
            raise RunError(f"the source has a column `{POSITION}`, a name that sqlenc needs. Rename it.")
        return dataset

    def open_unchecked(self, source: Any, needs: Needs) -> Dataset:
        if isinstance(source, str | os.PathLike):
            name = os.fspath(source)
            if is_file(name):
                if isinstance(self.local, Embedded):
                    self.local.spill_early()
                return Dataset(self.local, open_file(self.local, file_path(name), needs))
            engine = self.database(name)
            table = Source(relation=engine.table(name), columns=self.table_columns(name, "source"))
            return Dataset(engine, engine.keyed(name, table) if needs.wants_key else table)
        if comes_from(source, "pyspark"):
            spark = self.connected if comes_from(self.db, "pyspark") else self.adopt(Spark(source.sparkSession))
            assert isinstance(spark, Spark)
            return Dataset(spark, Source(relation=spark.register(source), columns=list(source.columns)))
        frame = as_frame(source)
        names = needs.among(frame.columns)
        view = self.local.register(frame.for_duckdb(names))
        if len(names) > WIDEST_VIEW and len(frame) <= FEW_ROWS:
            view = self.local.stage(f"SELECT * FROM {view}")
        return Dataset(self.local, Source(relation=view, columns=frame.columns, position=POSITION, keep_order=True))

    def table_columns(self, table: str, role: str) -> list[str]:
        engine = self.database(table)
        try:
            return engine.columns(engine.table(table))
        except RunError as error:
            raise RunError(f"{role}: cannot read the table `{table}`. {error}") from None

    @contextmanager
    def showing_progress(self, label: str) -> Iterator[None]:
        def percent() -> float | None:
            return next((done for engine in self.engines if (done := engine.progress()) is not None), None)

        with progress(label, percent):
            yield
