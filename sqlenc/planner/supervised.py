"""The codes of training rows, each from the rows that its holdout lets it see."""

from dataclasses import replace

from sqlenc.planner.chance import noise_sql
from sqlenc.planner.codes import tiered_sql, tiers_of
from sqlenc.planner.draft import Draft, columns_sql
from sqlenc.planner.grouping import grouping_of, outcomes_of, uses_of
from sqlenc.planner.layout import case, when
from sqlenc.planner.maps import is_unlisted
from sqlenc.planner.policies import Reading, add_output, add_policy_checks, label_of
from sqlenc.planner.records import Code, Feature, Holdout, Training
from sqlenc.planner.refits import joined_fit, statistic_names
from sqlenc.planner.roles import lacks_target, number_sql, outcome_sql
from sqlenc.planner.running import join_earlier, join_overall_past
from sqlenc.planner.training import add_training
from sqlenc.planner.turns import holdouts_in_use, orders_each_row, supervised_features
from sqlenc.planner.untied import untied_codes

POOLING = ["min_frequency", "max_categories", "handle_unknown"]


def holdout_of(feature: Feature) -> Holdout:
    """The holdout of a feature that is known to be supervised."""
    return feature.holdout or Holdout(type="none", refits=True, key="none")


def sharing_groups(draft: Draft) -> list[list[Code]]:
    """The codes, in groups that can share their statistics and their join."""
    groups: dict[str, list[Code]] = {}
    for feature in supervised_features(draft):
        holdout = holdout_of(feature)
        shared = [*feature.columns, holdout.key if draft.job.step != "fit" or holdout.window > 0 else ""]
        if feature.pools:
            shared.extend([str(feature.options[name]) for name in POOLING])
        for code in draft.job.spec.codes[feature.name]:
            can_share = feature.recipe.additive and not feature.parents
            key = "\n".join(shared) if can_share else f"{feature.name} {code.outcome}"
            groups[key] = [*groups.get(key, []), code]
    return list(groups.values())


def row_code(draft: Draft, code: Code, statistics: list[dict[str, str]], is_fit: bool) -> str:
    """The code of a row of the outer SELECT."""
    return tiered_sql(draft.dialect, code, statistics, columns_sql(draft, code.feature.columns), is_fit)


def reading_of(draft: Draft, code: Code, sql: str, n: str) -> Reading:
    """A training row's level is never unknown. That of a row with no target is, if `n` counts no rows for it."""
    feature = code.feature
    return Reading(
        otherwise=f"{sql} * {noise_sql(draft, feature)}" if feature.options["sigma"] > 0 else sql,
        unknown=f"{lacks_target(draft)} AND {n} = 0" if feature.levels is None else is_unlisted(draft, feature),
    )


def without_own_row(draft: Draft, code: Code, holes: dict[str, str]) -> dict[str, str]:
    weight, own = draft.job.spec.weight, outcome_sql(draft, code.outcome)
    size = "1" if weight is None else number_sql(draft, weight)
    total = own if weight is None else f"{size} * {own}"
    return {**holes, "n": f"({holes['n']} - {size})", "total": f"({holes['total']} - {total})"}


def only_with_a_past(feature: Feature, holes: dict[str, str], sql: str) -> str:
    return sql if feature.recipe.neutral == "{prior}" else case([when(f"{holes['table_n']} > 0", sql)], "NULL")


def timed_readings(draft: Draft, training: Training, codes: list[Code], holdout: Holdout) -> dict[str, Reading]:
    outcomes, readings = outcomes_of(codes), {}
    overall = join_overall_past(draft, training, outcomes, holdout)
    groupings = [grouping_of(draft, training, tier.feature) for tier in tiers_of(codes[0])]
    tables = [join_earlier(draft, training, grouping, outcomes, holdout) for grouping in groupings]
    for code in codes:
        past = statistic_names(outcomes, code.outcome, overall)
        table = {
            "table_n": past["n"],
            "table_total": past["total"],
            "prior": f"({past['total']} / NULLIF({past['n']}, 0))",
        }
        statistics = [{**statistic_names(outcomes, code.outcome, each), **table} for each in tables]
        sql = only_with_a_past(code.feature, table, row_code(draft, code, statistics, False))
        readings[code.feature.name] = reading_of(draft, code, sql, statistics[0]["n"])
    return readings


def running_readings(draft: Draft, training: Training, codes: list[Code], holdout: Holdout) -> dict[str, Reading]:
    """Under `ordered` and `leave_one_out`, the fit of all rows gives the prior and encodes rows with no target."""
    uses = uses_of(codes)
    shown = ["n", "total", "prior", *[name for name in ["table_n", "table_total"] if name in uses]]
    tiers = [codes, *[[tier] for tier in codes[0].above]]
    fits, readings = [joined_fit(draft, training, each, holdout, shown) for each in tiers], {}
    tables = [fit.table for fit in fits]
    if holdout.type == "ordered":
        tables = [join_earlier(draft, training, fit.grouping, fit.outcomes, holdout) for fit in fits]
    for code in codes:
        whole = statistic_names(fits[0].outcomes, code.outcome, fits[0].table)
        own = [statistic_names(fits[0].outcomes, code.outcome, table) for table in tables]
        statistics = [{**whole, "n": each["n"], "total": each["total"]} for each in own]
        if holdout.type == "leave_one_out":
            statistics = [without_own_row(draft, code, each) for each in statistics]
        fitted = f"{fits[0].table}.{fits[0].columns[code.feature.name]}"
        sql = case([when(lacks_target(draft), fitted)], row_code(draft, code, statistics, False))
        readings[code.feature.name] = reading_of(draft, code, sql, whole["n"])
    return readings


def fitted_readings(
    draft: Draft, training: Training, codes: list[Code], holdout: Holdout, labelled: dict[str, str]
) -> dict[str, Reading]:
    """The codes of a fit. `labelled` has those that take their place in a row with a target."""
    minds_unknown = any(code.feature.options["handle_unknown"] not in ["value", "infrequent"] for code in codes)
    fit, readings = joined_fit(draft, training, codes, holdout, ["n"] if minds_unknown else []), {}
    for code in codes:
        name = code.feature.name
        sql = f"{fit.table}.{fit.columns[name]}"
        if name in labelled:
            sql = case([when(lacks_target(draft), sql)], labelled[name])
        readings[name] = reading_of(draft, code, sql, f"{fit.table}.n")
    return readings


def training_readings(draft: Draft) -> dict[str, Reading]:
    """By the name of each supervised output."""
    training, groups, readings = add_training(draft), sharing_groups(draft), {}
    for holdout in holdouts_in_use(draft):
        own = [codes for codes in groups if codes[0].feature.holdout == holdout]
        is_untied = orders_each_row(draft, holdout)
        labelled = untied_codes(draft, training, own, training.turns[holdout.key]) if is_untied else {}
        for codes in own:
            if holdout.refits or is_untied:
                readings.update(fitted_readings(draft, training, codes, holdout, labelled))
            elif holdout.type == "time":
                readings.update(timed_readings(draft, training, codes, holdout))
            else:
                readings.update(running_readings(draft, training, codes, holdout))
    return readings


def add_code(draft: Draft, code: Code, reading: Reading) -> None:
    feature, target = code.feature, draft.target
    about = f"{target.column} = {target.labels[code.outcome]}" if target.labels else target.column
    what = f"{feature.type} code" if code.quantile is None else f"{code.quantile} quantile code"
    add_policy_checks(draft, feature, reading)
    description = f"The {what} of {label_of(feature)}, learned from {about}."
    add_output(draft, replace(feature, name=code.owner), feature.name, description, reading)
