"""How time grows with the number of columns."""

from collections.abc import Callable, Iterator
from functools import partial

import polars as pl

import sqlenc
from benchmarks.speed.data import LEVELS
from benchmarks.speed.routes import Route, duckdb_cli, frames
from benchmarks.speed.timing import once
from benchmarks.speed.warehouse import Warehouse, warehouse
from benchmarks.speed.works import Work

WIDTHS = [25, 50, 100, 200]
RUNS = 3
# Five sizes in turn, so that every width has the same mix.
MANY_LEVELS = {f"column_{place}": list(LEVELS.values())[place % 5] for place in range(WIDTHS[-1])}


def hashed(work: Work) -> str:
    """A cheap function of each value, with no join."""
    items = ", ".join(f"hash({column}) / 2 ** 64 AS {column}" for column in work.columns)
    return f"SELECT id, {items} FROM {work.source}"


def by_hand(work: Work) -> str:
    """The in-sample mean as a person would write it: a join for each column, with no smoothing and no checks."""
    items = ", ".join(f"{column}_means.code AS {column}" for column in work.columns)
    joins = [
        f"LEFT JOIN (SELECT {column} AS level, AVG(y) AS code FROM {work.source} GROUP BY level) AS {column}_means"
        f" ON {column}_means.level IS NOT DISTINCT FROM {column}"
        for column in work.columns
    ]
    return f"SELECT id, {items} FROM {work.source} {' '.join(joins)}"


def unaware(work: Work) -> str:
    """As dbt renders it, not knowing whether the source is a table."""
    return sqlenc.render(work.spec, source=work.source)


def stored(house: Warehouse, sql_of: Callable[[Work], str], work: Work) -> float:
    """Without the checkpoint, DuckDB would only log a narrow table, and compress it after the clock had stopped."""
    house.clear(work)
    return once(lambda: house.connection.execute(f"CREATE TABLE {work.output} AS {sql_of(work)}; CHECKPOINT"))


def by_width(route: Route, work: Work) -> list[float]:
    seconds = []
    for width in WIDTHS:
        narrowed = work.having({"columns": list(MANY_LEVELS)[:width]})
        if work.encodings:
            route(narrowed.at("fit"))
        seconds.append(min(route(narrowed) for _ in range(RUNS)))
    return seconds


def timings(rows: int, works: dict[str, Work]) -> Iterator[tuple[str, list[float]]]:
    """The seconds at each of `WIDTHS`, by what was timed."""
    default = works["5-fold mean"]
    with warehouse(rows, levels=MANY_LEVELS) as house:
        sql = partial(stored, house, house.rendered)
        yield "no encoder, only a hash of each value", by_width(partial(stored, house, hashed), default)
        yield "no sqlenc, a hand-written mean", by_width(partial(stored, house, by_hand), default)
        for name, work in (works | {"transform": default.at("transform")}).items():
            yield name, by_width(sql, work)
        yield "5-fold mean, command line", by_width(duckdb_cli(house), default)
        yield "5-fold mean, Polars frame", by_width(frames(house, pl.read_parquet), default)
        yield "5-fold mean, rendered without `db`", by_width(partial(stored, house, unaware), default)
