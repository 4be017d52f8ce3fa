"""The counts and sums of a fit: one row for each level and, under `kfold`, for each fold, from the other folds."""

from sqlenc.planner.draft import Draft, add_cte
from sqlenc.planner.grouping import Grouping, cells_table, suffixes
from sqlenc.planner.keys import level_columns, level_join
from sqlenc.planner.layout import group_by, join, over, select
from sqlenc.planner.records import Training

OUT_OF_FOLD = "-- Each fold gets the sums of the other folds.\n"


def folds_table(draft: Draft, training: Training, fold: str) -> str:
    return add_cte(
        draft, "folds", f"SELECT DISTINCT {fold if fold == 'fold' else fold + ' AS fold'}\nFROM {training.table}"
    )


def table_items(outcomes: list[int], uses: list[str], totals: dict[str, str]) -> list[str]:
    """The table's statistics that are in use, from SQL for the table's sum of each of a level's columns."""
    items = [f"{totals['n']} AS table_n"] if "table_n" in uses else []
    for suffix in suffixes(outcomes):
        total = totals[f"total{suffix}"]
        items.extend([f"{total} AS table_total{suffix}"] if "table_total" in uses else [])
        divided = f"({total})\n  /" if " - " in total else f"{total} /"
        items.append(f"{divided} NULLIF({totals['n']}, 0) AS prior_mean{suffix}")
    return items


def summed_columns(outcomes: list[int]) -> list[str]:
    return ["n", *[f"total{suffix}" for suffix in suffixes(outcomes)]]


def with_table_statistics(
    draft: Draft, stem: str, table: str, outcomes: list[int], uses: list[str], fit: list[str]
) -> str:
    window = over(fit, [])
    items = ["*", *table_items(outcomes, uses, {name: f"SUM({name}) {window}" for name in summed_columns(outcomes)})]
    if "level_count" in uses:
        count = f"SUM(CASE WHEN n > 0 THEN 1 ELSE 0 END) {window}"
        items.append(f"CAST({count} AS {draft.dialect.types['double']}) AS level_count")
    stats = add_cte(draft, f"{stem}_stats", select(items, f"FROM {table}"))
    return with_table_spread(draft, stem, stats, window) if "table_spread" in uses else stats


def with_table_spread(draft: Draft, stem: str, stats: str, window: str) -> str:
    items = ["*", f"SUM(spread + n * POWER(total / NULLIF(n, 0) - prior_mean, 2)) {window} AS table_spread"]
    return add_cte(draft, f"{stem}_spreads", select(items, f"FROM {stats}"))


def with_level_count(draft: Draft, stem: str, items: list[str], cells: str) -> str:
    """A level's shares over the folds add up to 1, and a fold that has it all hides it from its own fit."""
    stats = add_cte(draft, f"{stem}_stats", OUT_OF_FOLD + select([*items, "n AS own_n"], f"FROM {cells}"))
    count = (
        "FLOOR(SUM(own_n / NULLIF(own_n + n, 0)) OVER () + 0.5)\n"
        "  - SUM(CASE WHEN own_n > 0 AND n = 0 THEN 1 ELSE 0 END) OVER (PARTITION BY fold)"
    )
    return add_cte(draft, f"{stem}_counted", select(["*", f"{count} AS level_count"], f"FROM {stats}"))


def others_by_windows(levels: list[str], outcomes: list[int], uses: list[str]) -> list[str]:
    window, names = over(levels, []), summed_columns(outcomes)
    items = [*levels, "fold", *[f"SUM({name}) {window} - {name} AS {name}" for name in names]]
    totals = {name: f"SUM({name}) OVER () - SUM({name}) OVER (PARTITION BY fold)" for name in names}
    return items + table_items(outcomes, uses, totals)


def others_by_joins(
    draft: Draft, training: Training, grouping: Grouping, cells: str, outcomes: list[int], uses: list[str], fold: str
) -> str:
    """The same columns with no sort of the cells, which are read twice for it."""
    levels, names = level_columns(len(grouping.keys)), summed_columns(outcomes)
    items = [*levels, *[f"SUM({name}) AS {name}" for name in names]]
    whole = add_cte(draft, f"{grouping.stem}_totals", select(items, f"FROM {cells}{group_by(levels)}"))
    ungrouped = Grouping(stem="fold", rows=training.table, keys=[], row_keys=[])
    folds = cells_table(draft, training, ungrouped, outcomes, {"fold": fold})
    items = ["fold", *table_items(outcomes, uses, {name: f"SUM({name}) OVER () - {name}" for name in names})]
    table = add_cte(draft, "other_folds", select(items, f"FROM {folds}"))
    keys = [f"own.{level}" for level in levels]
    joins = [level_join(draft.dialect, whole, keys, {}, "whole"), join(table, [f"{table}.fold = own.fold"])]
    items = [*keys, *[f"whole.{name} - own.{name} AS {name}" for name in names], f"{table}.*"]
    return select(items, "\n".join([f"FROM {cells} AS own", *joins]))


def additive_statistics(
    draft: Draft, training: Training, grouping: Grouping, outcomes: list[int], uses: list[str], fold: str
) -> str:
    """Counts and sums. Those of the other folds are those of all folds less the fold's own."""
    stem, levels = grouping.stem, level_columns(len(grouping.keys))
    if not fold:
        return with_table_statistics(
            draft, stem, cells_table(draft, training, grouping, outcomes, {}), outcomes, uses, []
        )
    cells = cells_table(draft, training, grouping, outcomes, {"fold": fold})
    if "level_count" in uses:
        return with_level_count(draft, stem, others_by_windows(levels, outcomes, uses), cells)
    if draft.dialect.prefers_joins and training.is_stored:
        sql = others_by_joins(draft, training, grouping, cells, outcomes, uses, fold)
    else:
        sql = select(others_by_windows(levels, outcomes, uses), f"FROM {cells}")
    return add_cte(draft, f"{stem}_stats", OUT_OF_FOLD + sql)
