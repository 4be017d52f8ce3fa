"""What the training rows must be. A breach fails the query in the engine."""

from sqlenc.planner.chance import unlabelled_fold
from sqlenc.planner.draft import Draft, refusal
from sqlenc.planner.keys import key_sql, text_sql
from sqlenc.planner.layout import case, when
from sqlenc.planner.records import Feature, Holdout, Training
from sqlenc.planner.roles import HUGE, null_refusal, stated_ids
from sqlenc.planner.turns import holdouts_in_use, orders_each_row, uses_id


def turn_refusal(draft: Draft, holdout: Holdout, column: str, raw: str, turns: list[str]) -> str:
    """What one of the holdout's own columns may not be."""
    if holdout.type == "time":
        message = f"the time `{column}` must be a date or a timestamp such as 2024-01-31 09:30, and not NULL."
    elif draft.job.source.all_text and holdout.type == "ordered":
        message = f"`{column}` orders the rows, so it must be a number or a time such as 2024-01-31 09:30."
    else:
        role = "order" if holdout.type == "ordered" else "fold" if holdout.own_folds else "group"
        return null_refusal(draft, column, raw, role)
    return refusal(
        draft.dialect, f"{turns[holdout.columns.index(column)]} IS NULL", message, text_sql(draft.dialect, raw)
    )


def row_refusals(draft: Draft, raw: dict[str, str], outcome: str, turns: dict[str, list[str]]) -> list[str]:
    """What no training row may be. `raw` has the source's columns, and `turns` the parsed ones."""
    dialect, target, timed, refusals = draft.dialect, draft.target, [], []
    shown = text_sql(dialect, raw[target.column])
    if len(target.labels) == 0:
        message = f"the target `{target.column}` must be a finite number or a boolean."
        message = (
            f"{message} For text, write `target: {{column: {target.column}, positive: <label>}}` or list `classes`."
        )
        refusals.append(refusal(dialect, f"NOT (COALESCE(ABS({outcome}), {HUGE}) < {HUGE})", message, shown))
        for feature in [each for each in draft.features if each.recipe.binary_target][:1]:
            message = f"`{feature.type}` needs the target `{target.column}` to be 0 or 1. Name the `positive` value."
            refusals.append(refusal(dialect, f"{outcome} NOT IN (0, 1)", message, shown))
    for column in stated_ids(draft) if uses_id(draft) else []:
        refusals.append(null_refusal(draft, column, raw[column], "id"))
    for holdout in holdouts_in_use(draft):
        found = [turn_refusal(draft, holdout, column, raw[column], turns[holdout.key]) for column in holdout.columns]
        timed.extend(found if holdout.type == "time" else [])
        refusals.extend([] if holdout.type == "time" else found)
    # Under `time`, a row with no target still needs its place in time, but it has none in a fit.
    exempt = [when(f"{raw[target.column]} IS NULL", "1")]
    if draft.job.step == "fit":
        return exempt + timed + refusals
    return timed + (exempt + refusals if refusals else [])


def labelled(training: Training, sql: str) -> str:
    return case([when(f"{training.outcomes[0]} IS NOT NULL", sql)], "NULL")


def distinct_sql(draft: Draft, training: Training, columns: list[str]) -> str:
    values = [training.aliases[column] for column in columns]
    return f"COUNT(DISTINCT {labelled(training, values[0] if len(values) == 1 else key_sql(draft.dialect, values))})"


def repeated_id_refusal(draft: Draft, condition: str) -> str:
    message = f"`ordered` tells rows apart by the id `{', '.join(draft.job.id)}`, which repeats. Use a unique id."
    return refusal(draft.dialect, condition, message)


def holdout_refusals(draft: Draft, training: Training, holdout: Holdout) -> list[str]:
    dialect, rows = draft.dialect, f"COUNT({training.outcomes[0]})"
    if orders_each_row(draft, holdout) and stated_ids(draft):
        return [repeated_id_refusal(draft, f"{distinct_sql(draft, training, draft.job.id)} < {rows}")]
    if holdout.type != "kfold":
        return []
    refusals, fold = [], training.turns[holdout.key][0]
    if not holdout.own_folds:
        units = distinct_sql(draft, training, holdout.columns) if holdout.columns else rows
        what = f"groups of `{', '.join(holdout.columns)}`" if holdout.columns else "rows with a target"
        message = f"`kfold` has more folds ({holdout.folds}) than there are {what}. Lower `folds`."
        refusals.append(refusal(dialect, f"{units} < {holdout.folds}", message))
    used = f"CASE WHEN weight > 0 THEN {fold} END" if training.weight else f"NULLIF({fold}, {unlabelled_fold(holdout)})"
    by = ", ".join(holdout.columns or stated_ids(draft)) or "position"
    message = f"one fold has every training row, and so nothing to learn from. Check `{by}`, or try another `seed`."
    return [*refusals, refusal(dialect, f"MIN({used}) = MAX({used})", message)]


def outcome_refusals(draft: Draft, training: Training, needy: list[Feature]) -> list[str]:
    """Every label must occur, and so must both outcomes for the `needy` features."""
    dialect, target, first, refusals = draft.dialect, draft.target, training.outcomes[0], []
    for label, outcome in zip(target.labels, training.outcomes):
        message = f"the target `{target.column}` is never `{label}`. Check the spelling and the case."
        refusals.append(refusal(dialect, f"MAX({outcome}) = 0", message))
    for feature in needy[:1]:
        message = f"`{feature.type}` needs both outcomes, but the target `{target.column}` has only one."
        refusals.append(refusal(dialect, f"MIN({first}) = MAX({first})", message))
    return refusals


def table_refusals(draft: Draft, training: Training) -> list[str]:
    dialect, target, first = draft.dialect, draft.target, training.outcomes[0]
    message = (
        f"no row has a target `{target.column}`{' and a weight above 0' if training.weight else ''} to learn from."
    )
    size = "SUM(weight)" if training.weight else f"COUNT({first})"
    refusals = [when("COUNT(*) = 0", "1"), refusal(dialect, f"{size} = 0", message)]
    needy = [feature for feature in draft.features if feature.recipe.needs_both_outcomes]
    if target.labels or needy:
        refusals.extend(outcome_refusals(draft, training, needy))
    for holdout in holdouts_in_use(draft):
        refusals.extend(holdout_refusals(draft, training, holdout))
    return refusals
