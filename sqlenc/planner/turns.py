"""Which holdouts a query uses, and each row's turn under them: its fold, its moment or its place in an order."""

from sqlenc.planner.chance import hashed_columns, hashed_turns, id_number_sql, own_fold_sql
from sqlenc.planner.draft import Draft
from sqlenc.planner.records import Feature, Holdout
from sqlenc.planner.roles import lacks_target, moment_sql, order_sql


def supervised_features(draft: Draft) -> list[Feature]:
    return [feature for feature in draft.features if feature.holdout is not None]


def holdouts_in_use(draft: Draft) -> list[Holdout]:
    """A fit has no use for a holdout, but for the window of `time`."""
    holdouts = {each.holdout.key: each.holdout for each in draft.features if each.holdout is not None}
    return [each for each in holdouts.values() if draft.job.step != "fit" or each.window > 0]


def orders_each_row(draft: Draft, holdout: Holdout) -> bool:
    """Whether the order has no ties, because it is a shuffle of the id or includes it."""
    ids = draft.job.id
    return holdout.type == "ordered" and len(ids) > 0 and all(each in (holdout.columns or ids) for each in ids)


def given_turns(draft: Draft, holdout: Holdout) -> list[str]:
    """The turns that the holdout's own columns give."""
    if holdout.type == "kfold":
        return [own_fold_sql(draft, holdout)]
    if holdout.type == "time":
        return [moment_sql(draft, holdout.columns[0])]
    return [order_sql(draft, column) for column in holdout.columns]


def turn_sql(draft: Draft, holdout: Holdout) -> list[str]:
    """A source row's fold, its moment, or its keys in the order."""
    hashed = hashed_columns(draft, holdout)
    if hashed:
        return hashed_turns(draft, holdout, id_number_sql(draft, hashed), lacks_target(draft))
    return given_turns(draft, holdout)


def uses_id(draft: Draft) -> bool:
    for holdout in holdouts_in_use(draft):
        if holdout.hashes_id or orders_each_row(draft, holdout):
            return True
    return draft.job.step != "fit" and any(each.options["sigma"] > 0 for each in supervised_features(draft))
