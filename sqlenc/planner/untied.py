"""`ordered` where no rows tie, as in a shuffle: a window over the training rows themselves.

Narrow copies of the rows are sorted for one feature after another, and then joined back by id. Sorting costs by the
byte, so each feature's sums become its codes before the next sort.
"""

from dataclasses import dataclass

from sqlenc.planner.codes import tiered_sql, tiers_of
from sqlenc.planner.draft import Draft, add_cte, add_once, column_sql, stem_of
from sqlenc.planner.grouping import Grouping, cells_table, grouping_of, outcomes_of, sums, uses_of
from sqlenc.planner.keys import cast, level_columns, level_join
from sqlenc.planner.layout import aliased, join, of, over, select
from sqlenc.planner.records import Code, Training
from sqlenc.planner.refits import statistic_names
from sqlenc.planner.statistics import table_items
from sqlenc.planner.totals import BEFORE
from sqlenc.planner.training import named

MOST_SORTS = 6
"""Every further sort of the same copy would carry more codes than a second join costs."""


@dataclass(frozen=True, kw_only=True)
class Sort:
    """One sort of the rows, for codes that share their sums."""

    codes: list[Code]
    items: list[str]
    """The select items that add the sums of each row's earlier rows."""
    marks: list[str]
    """How the names of those sums end, for the level and then for each of its parents."""


def level_number(draft: Draft, training: Training, grouping: Grouping, outcomes: list[int], joins: list[str]) -> str:
    number = cast(draft.dialect, "ROW_NUMBER() OVER ()", "integer")
    items = [*level_columns(len(grouping.keys)), f"{number} AS level_number"]
    rows = f"FROM {cells_table(draft, training, grouping, outcomes, {})}"
    table = add_cte(draft, f"{grouping.stem}_numbers", select(items, rows))
    add_once(joins, level_join(draft.dialect, table, grouping.keys, {}))
    return f"{table}.level_number"


def sort_keys(draft: Draft, training: Training, grouping: Grouping, outcomes: list[int], joins: list[str]) -> list[str]:
    """What tells a training row's level. Any join that it needs is added to `joins`."""
    if grouping.levels:
        add_once(joins, grouping.join)
    elif draft.dialect.prefers_joins:
        return [level_number(draft, training, grouping, outcomes, joins)]
    return grouping.keys


def earlier_sums(
    draft: Draft, training: Training, outcomes: list[int], keys: list[str], turns: list[str]
) -> dict[str, str]:
    earlier = sums(draft, training, outcomes, over(keys, turns, BEFORE))
    if not training.weight:
        earlier["n"] = cast(draft.dialect, f"ROW_NUMBER() {over(keys, turns)} - 1", "double")
    return earlier


def join_sorted(draft: Draft, training: Training, groups: list[list[Code]], turns: list[str]) -> dict[str, str]:
    """Join the codes of these groups, and give the SQL of each."""
    codes = [code for group in groups for code in group]
    outcomes, uses = outcomes_of(codes), uses_of(codes)
    items = table_items(outcomes, uses, sums(draft, training, outcomes))
    overall = add_cte(draft, "overall", select(items, f"FROM {training.table}"))
    joins = [f"CROSS JOIN {overall}"]
    sorts: list[Sort] = []
    levels: dict[str, str] = {}
    for group in groups:
        items, tiers = ["*"], tiers_of(group[0])
        marks = ["_parent" * depth + f"_{len(sorts) + 1}" for depth in range(len(tiers))]
        for tier, mark in zip(tiers, marks):
            keys = sort_keys(draft, training, grouping_of(draft, training, tier.feature), outcomes, joins)
            earlier = earlier_sums(draft, training, outcomes, [named(levels, "level", key) for key in keys], turns)
            items.extend([f"{sql} AS {name}{mark}" for name, sql in earlier.items()])
        sorts.append(Sort(codes=group, items=items, marks=marks))

    items = [f"{training.table}.*", f"{overall}.*", *aliased(levels)]
    keyed = add_cte(draft, "keyed", select(items, "\n".join([f"FROM {training.table}", *joins])))
    # Were the filter pushed below the joins, the engine would expect few rows, and hash them in place of the levels.
    keyed = of(draft.dialect.fenced, keyed) + " AS keyed" if draft.dialect.prefers_joins else keyed
    tables = [f"{keyed}\nWHERE {training.outcomes[0]} IS NOT NULL"]
    columns = {code.feature.name: f"code_{index + 1}" for index, code in enumerate(codes)}
    for sort in sorts:
        stem, items = stem_of(sort.codes[0].feature.columns), ["*"]
        summed = add_cte(draft, f"{stem}_earlier", select(sort.items, f"FROM {tables[-1]}"))
        for code in sort.codes:
            whole = statistic_names(outcomes, code.outcome)
            statistics = [{**whole, "n": f"n{mark}", "total": whole["total"] + mark} for mark in sort.marks]
            values = [training.aliases[column] for column in code.feature.columns]
            sql = tiered_sql(draft.dialect, code, statistics, values, False)
            items.append(f"{sql} AS {columns[code.feature.name]}")
        tables.append(add_cte(draft, f"{stem}_ordered", select(items, f"FROM {summed}")))
    ids = {f"row_id_{index + 1}": column for index, column in enumerate(draft.job.id)}
    items = [f"{training.aliases[column]} AS {name}" for name, column in ids.items()]
    table = add_cte(draft, "ordered_codes", select([*items, *columns.values()], f"FROM {tables[-1]}"))
    draft.joins.append(join(table, [f"{table}.{name} = {column_sql(draft, column)}" for name, column in ids.items()]))
    return {name: f"{table}.{column}" for name, column in columns.items()}


def untied_codes(draft: Draft, training: Training, groups: list[list[Code]], turns: list[str]) -> dict[str, str]:
    """Each code of a row that has a target, by the code's name. The groups have one order, given by `turns`."""
    found = {}
    for start in range(0, len(groups), MOST_SORTS):
        found.update(join_sorted(draft, training, groups[start : start + MOST_SORTS], turns))
    return found
