"""The DuckDB in memory that encodes files and data frames when there is no database."""

import functools
import os
import tempfile
from contextlib import suppress

import duckdb

from sqlenc.errors import RunError, SpecError
from sqlenc.runtime.engines.base import scratch_name
from sqlenc.runtime.engines.duck import MEMORY_LIMIT, TIME_ZONE, DuckDB

# With what DuckDB does not count, the process stays under 2 GB for up to 40 columns.
BYTES_FOR_FILES = 1_200_000_000
BYTES_FOR_A_COLUMN = 30_000_000


@functools.cache
def database(process: int) -> duckdb.DuckDBPyConnection:
    """Opening a database takes longer than encoding a small frame, so each process keeps one."""
    settings: dict[str, str | bool | int | float | list[str]] = {
        "temp_directory": os.path.join(tempfile.gettempdir(), scratch_name(f"spill_{process}")),
        "autoinstall_known_extensions": False,
        # The planner puts the rows on the left of each join. DuckDB takes a frame for one row, and would hash it.
        # Pulling up projections gains nothing here, and takes time that grows as the square of the columns.
        "disabled_optimizers": "build_side_probe_side, projection_pullup",
    }
    return duckdb.connect(config=settings).execute(f"SET GLOBAL {TIME_ZONE}")


class Embedded(DuckDB):
    def __init__(self) -> None:
        super().__init__(database(os.getpid()).cursor(), owned=True)
        self.is_frugal = False

    def spill_early(self) -> None:
        """Left alone, DuckDB fills most of the machine's memory to sort a file, though spilling costs it little."""
        chosen = os.environ.get("SQLENC_MEMORY_LIMIT")
        self.cleanup.callback(self.lift_limit)
        if not chosen:
            return self.lower_limit(BYTES_FOR_FILES)
        try:
            self.execute(f"SET memory_limit = {self.text(chosen)}")
        except RunError as error:
            raise SpecError(f"SQLENC_MEMORY_LIMIT should be a size such as 8GB. {error}") from None

    def expect_columns(self, read: int, added: int) -> None:
        """Wide rows need more, or a sort that spills takes ten times as long. Outputs are numbers, and so small."""
        size = BYTES_FOR_A_COLUMN * (read + added // 4)
        if self.is_frugal and size > BYTES_FOR_FILES:
            self.lift_limit()
            self.lower_limit(size)

    def lower_limit(self, size: int) -> None:
        if self.rows(f"SELECT {MEMORY_LIMIT} >= {size}")[0][0]:
            self.execute(f"SET memory_limit = '{size} bytes'")
            self.is_frugal = True

    def lift_limit(self) -> None:
        self.is_frugal = False
        with suppress(duckdb.Error):
            self.connection.execute("RESET memory_limit")

    def send(self, sql: str) -> duckdb.DuckDBPyConnection:
        try:
            return super().send(sql)
        except duckdb.OutOfMemoryException:
            if not self.is_frugal:
                raise
        # Not everything can spill, and a run that the machine has room for must not fail for sqlenc's thrift.
        self.lift_limit()
        return super().send(sql)
