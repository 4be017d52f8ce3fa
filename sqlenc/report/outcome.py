"""The target as both `init` and the report see it: one number for each labelled row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlenc.errors import RunError
from sqlenc.planner.draft import Draft, add_cte, columns_sql, finished, new_draft
from sqlenc.planner.interface import Encodings
from sqlenc.planner.keys import as_levels, cast, group_keys
from sqlenc.planner.layout import aliased, of, select
from sqlenc.planner.records import Feature, Job
from sqlenc.planner.roles import outcome_sql, weight_sql
from sqlenc.planner.training import add_training
from sqlenc.runtime.dataset import Dataset
from sqlenc.runtime.planning import prepared
from sqlenc.runtime.specs import LoadedSpec


@dataclass(frozen=True)
class Outcome:
    """A numeric target, or whether a text target has one of its labels."""

    index: int
    label: str | None
    rows: float
    """The rows that have a target, or their weight."""
    total: float
    is_binary: bool

    @property
    def mean(self) -> float:
        return self.total / self.rows


def probe(data: Dataset, roles: dict[str, Any], *entries: dict[str, Any]) -> Job:
    """A fit of other encoders than the user's, with the user's `target` and `weight`."""
    spec = LoadedSpec({"target": roles.get("target"), "weight": roles.get("weight"), "encoders": list(entries)})
    return prepared(spec, "fit", data.source, Encodings(), data.engine.dialect.name)


def only(job: Job, features: list[Feature], **changes: Any) -> Job:
    """The same job for a few of its features, so that no query grows with the spec."""
    return replace(job, spec=replace(job.spec, features=features, **changes))


def observed(draft: Draft, outcome: Outcome | None) -> dict[str, str]:
    """SQL for a source row's outcome `y` and its weight `w`."""
    y = outcome_sql(draft, outcome.index) if outcome else cast(draft.dialect, "NULL", "double")
    return {"y": y, "w": cast(draft.dialect, weight_sql(draft) or "1", "double")}


def observed_table(draft: Draft, key: Sequence[str], outcome: Outcome | None) -> str:
    """Each row's level, `y` and `w`."""
    items = as_levels(group_keys(draft.dialect, columns_sql(draft, list(key))))
    items += aliased(observed(draft, outcome))
    return add_cte(draft, "observed", select(items, f"FROM {draft.source}"))


def read_outcomes(data: Dataset, roles: dict[str, Any], any_column: str) -> list[Outcome]:
    """It reads the target as a fit would, and so refuses what a fit would refuse."""
    draft = new_draft(probe(data, roles, {"type": "m_estimate", "columns": [any_column]}))
    training, target = add_training(draft), draft.job.spec.target
    assert target is not None
    weight = training.weight or "1"
    items = []
    for y in training.outcomes:
        items += [
            f"SUM(CASE WHEN {y} IS NOT NULL THEN {weight} END)",
            f"SUM({y} * {weight})",
            f"COUNT(CASE WHEN {y} NOT IN (0, 1) THEN 1 END)",
            of(draft.dialect.variance, f"CASE WHEN {weight} > 0 THEN {y} END"),
        ]
    [row] = data.engine.rows(finished(draft, items, training.table))
    outcomes = []
    for index, label in enumerate(target.labels or [None]):
        rows, total, others, variance = row[4 * index : 4 * index + 4]
        if not rows:
            raise RunError("the source has no rows.")
        if not variance:
            raise RunError(f"the target `{target.column}` is the same in every row, so there is nothing to learn.")
        outcomes.append(Outcome(index, label, float(rows), float(total), is_binary=not others))
    return outcomes
