"""Calling the planner: with no source, to check a spec, and with an open one, to get a query."""

from collections.abc import Callable

from sqlenc.catalog import catalog
from sqlenc.planner.draft import new_draft
from sqlenc.planner.interface import Encodings, FoundLevel, Query, Source
from sqlenc.planner.parts import parts_of
from sqlenc.planner.records import Job
from sqlenc.planner.verbs import build, levels_query, prepare
from sqlenc.runtime.dataset import Dataset, Needs
from sqlenc.runtime.engines.base import Row
from sqlenc.runtime.names import POSITION
from sqlenc.runtime.specs import LoadedSpec

UNNAMED_TARGET = "sqlenc_target"
"""The target of a spec that names none, because scikit-learn gives it as `y`."""


def with_target(spec: LoadedSpec) -> LoadedSpec:
    return spec.having(target=UNNAMED_TARGET) if spec.mapping.get("target") is None else spec


def prepared(spec: LoadedSpec, step: str, source: Source, encodings: Encodings, dialect: str) -> Job:
    # Transform reads no target, so it can take the spec that `SQLEncoder.fit(X, y)` took.
    mapping = (with_target(spec) if step == "transform" else spec).mapping
    known = catalog(dialect)
    with spec.located():
        return prepare(mapping, step, source, encodings, known)


def checked(spec: LoadedSpec, step: str, encodings: Encodings | None = None) -> Job:
    """Find what is wrong with a spec, and what it reads, before any data is touched."""
    encodings = encodings or Encodings(relation="encodings" if step == "transform" else "")
    return prepared(spec, step, Source(relation="source", position=POSITION), encodings, "duckdb")


def needs_of(job: Job) -> Needs:
    return Needs(
        columns=[name for name in job.columns if name != POSITION],
        only=job.step == "fit" or job.spec.keep is not None,
        encoded=[name for feature in job.spec.features for name in feature.columns + feature.parents],
        wants_key=job.step != "fit" and len(parts_of(new_draft(job), job.spec.features)) > 1,
    )


def built(spec: LoadedSpec, job: Job, fetch: Callable[[str], list[Row]]) -> Query:
    with spec.located():
        sql = levels_query(job)
    found = fetch(sql) if sql else []
    levels = [FoundLevel(feature=row[0], kind=row[1], level=row[2], position=int(row[3])) for row in found]
    with spec.located():
        return build(job, levels)


def plan(spec: LoadedSpec, step: str, data: Dataset, encodings: str = "") -> Query:
    """The query for one step. `encodings` is a relation in the data's engine."""
    job = prepared(spec, step, data.source, Encodings(relation=encodings), data.engine.dialect.name)
    query = built(spec, job, data.engine.rows)
    data.engine.expect_columns(len({*job.columns, *query.kept}), len(query.outputs))
    return query
