"""What a supervised feature groups the training rows by: its levels, or their pools."""

from dataclasses import dataclass

from sqlenc.planner.draft import Draft, add_cte, add_once, columns_sql, stem_of
from sqlenc.planner.keys import as_levels, cast, group_keys, level_join
from sqlenc.planner.layout import aliased, group_by, of, select
from sqlenc.planner.levels import Rows, level_table
from sqlenc.planner.records import Code, Feature, Holdout, Training


@dataclass(frozen=True, kw_only=True)
class Grouping:
    stem: str
    rows: str
    """What follows FROM."""
    keys: list[str]
    row_keys: list[str]
    """The same keys, for a row of the outer SELECT."""
    levels: str = ""
    """The table of levels, where they are pooled."""
    join: str = ""
    """The join of the training rows to that table."""


def pool_key(levels: str) -> str:
    """The pool is group 0, and every other level is the group of its position."""
    return f"{levels}.position * (1 - {levels}.pooled)"


def within_window(draft: Draft, training: Training, holdout: Holdout) -> str:
    moment, rows = training.turns[holdout.key][0], training.table
    sql = f"SELECT MAX({moment}) AS latest\nFROM {rows}\nWHERE {training.outcomes[0]} IS NOT NULL"
    return f"{rows}\nCROSS JOIN {add_cte(draft, 'last_moment', sql)}\nWHERE {moment} >= latest - {holdout.window}"


def pooled(draft: Draft, training: Training, feature: Feature, plain: Grouping) -> Grouping:
    dialect, stem, keys, row_keys = draft.dialect, plain.stem, plain.keys, plain.row_keys
    labelled = f"{plain.rows}\nWHERE {training.outcomes[0]} IS NOT NULL"
    levels = level_table(draft, feature, Rows(stem=stem, source=labelled, keys=keys, weight=training.weight))
    if draft.job.step != "fit":
        add_once(draft.joins, level_join(dialect, levels, row_keys, {}))
    pools = [pool_key(levels), pool_key(levels)]
    if feature.options["handle_unknown"] == "infrequent":
        strays = [f"CASE WHEN {each[0]} IS NOT NULL THEN 0 END" if len(each) == 1 else "0" for each in [keys, row_keys]]
        pools = [f"COALESCE({pool_key(levels)}, {stray})" for stray in strays]
    join = level_join(dialect, levels, keys, {})
    return Grouping(
        stem=f"{stem}_pooled",
        rows=f"{plain.rows}\n{join}",
        keys=pools[:1],
        row_keys=pools[1:],
        levels=levels,
        join=join,
    )


def grouping_of(draft: Draft, training: Training, feature: Feature) -> Grouping:
    columns, holdout, rows = feature.columns + feature.parents, feature.holdout, training.table
    if draft.job.step == "fit" and holdout is not None and holdout.window > 0:
        rows = within_window(draft, training, holdout)
    keys = group_keys(draft.dialect, [training.aliases[column] for column in columns])
    row_keys = group_keys(draft.dialect, columns_sql(draft, columns))
    plain = Grouping(stem=stem_of(columns), rows=rows, keys=keys, row_keys=row_keys)
    return pooled(draft, training, feature, plain) if feature.pools else plain


def outcomes_of(codes: list[Code]) -> list[int]:
    return sorted(list({code.outcome: True for code in codes}))


def uses_of(codes: list[Code]) -> list[str]:
    return [name for code in codes for name in code.feature.recipe.uses]


def numbered_suffixes(outcomes: list[int]) -> list[str]:
    return [f"_{outcome}" for outcome in outcomes]


def suffixes(outcomes: list[int]) -> list[str]:
    """What tells the outcomes' columns apart in a CTE."""
    return [""] if len(outcomes) == 1 else numbered_suffixes(outcomes)


def sums(draft: Draft, training: Training, outcomes: list[int], window: str = "") -> dict[str, str]:
    """The aggregates `n` and `total`, which every holdout is built from."""
    after = f" {window}" if window else ""
    count = cast(draft.dialect, f"COUNT({training.outcomes[0]}){after}", "double")
    found = {"n": f"SUM(weight){after}" if training.weight else count}
    for outcome, suffix in zip(outcomes, suffixes(outcomes)):
        term = f"weight * {training.outcomes[outcome]}" if training.weight else training.outcomes[outcome]
        found[f"total{suffix}"] = f"COALESCE(SUM({term}){after}, 0)"
    return found


def cells_table(
    draft: Draft,
    training: Training,
    grouping: Grouping,
    outcomes: list[int],
    by: dict[str, str],
    has_spread: bool = False,
) -> str:
    """The sums for each level and each value of the further keys `by`, whose constants are not grouped by."""
    aggregates = sums(draft, training, outcomes)
    if has_spread:
        variance = of(draft.dialect.variance, training.outcomes[outcomes[0]])
        aggregates["spread"] = f"COALESCE({variance}, 0) * {aggregates['n']}"
    items = aliased({**by, **aggregates})
    keys = grouping.keys + [sql for sql in by.values() if sql != "0"]
    sql = select(as_levels(grouping.keys) + items, f"FROM {grouping.rows}{group_by(keys)}")
    return add_cte(draft, f"{grouping.stem}_sums", sql)
