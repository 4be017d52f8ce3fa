"""Check that a spec suits the step, the source and the encodings that it is used with."""

from typing import Any

from sqlenc.planner.catalog import Catalog
from sqlenc.planner.entries import entry_columns
from sqlenc.planner.hints import hint
from sqlenc.planner.host import fail
from sqlenc.planner.interface import Encodings, Source
from sqlenc.planner.records import CheckedSpec, Feature, Job
from sqlenc.planner.scalars import needs_no_fit
from sqlenc.planner.spec import checked_spec, fingerprint_of
from sqlenc.planner.stored import check_rows

STEPS = ["fit-transform", "fit", "transform"]


def id_user(feature: Feature, step: str, reads_encodings: bool) -> str:
    """What about the feature needs `id` in this step, or ""."""
    if feature.options.get("order") == "appearance" and not reads_encodings:
        return "order: appearance"
    if feature.holdout is None or step != "fit-transform":
        return ""
    return feature.holdout.type if feature.holdout.hashes_id else "sigma" if feature.options["sigma"] > 0 else ""


def kept_columns(spec: CheckedSpec, step: str) -> list[str]:
    """The columns that `keep` lists. New rows have no target and no weight."""
    absent = [spec.weight, None if spec.target is None else spec.target.column] if step == "transform" else []
    return [] if step == "fit" else [column for column in spec.keep or [] if column not in absent]


def columns_in_use(spec: CheckedSpec, step: str, reads_encodings: bool) -> dict[str, str]:
    """The source's columns that the step needs, each with the place in the spec that names it."""
    places = {column: "keep" for column in kept_columns(spec, step)}
    for feature in spec.entries:
        places.update({column: f"{feature.path}.parents" for column in feature.parents})
        places.update({column: f"{feature.path}.columns" for column in entry_columns(feature)})
        holdout, learns = feature.holdout, step != "transform" and (feature.holdout is not None or not reads_encodings)
        if id_user(feature, step, reads_encodings):
            places.update({column: "id" for column in spec.id})
        if learns and spec.weight is not None:
            places[spec.weight] = "weight"
        if learns and holdout is not None and spec.target is not None:
            places[spec.target.column] = "target"
            if step != "fit" or holdout.window > 0:
                places.update({column: f"{feature.path}.holdout" for column in holdout.columns})
    return places


def refuse_absent_columns(places: dict[str, str], source: Source) -> None:
    present = {name: True for column in [*source.columns, source.position] for name in [column, column.lower()]}
    for column, place in places.items():
        if column not in present:
            fail(f"{place}: the source has no column `{column}`. {hint(column, source.columns)}")


def job_for(spec: CheckedSpec, step: str, source: Source, encodings: Encodings, catalog: Catalog) -> Job:
    if step not in STEPS:
        fail(f"There is no step `{step}`. {hint(step, STEPS)}")
    reads_encodings = step != "fit" and bool(encodings.rows or encodings.relation)
    ids = spec.id or ([source.position] if source.position else [])
    for feature in spec.entries:
        if step == "transform" and not reads_encodings and not needs_no_fit(feature):
            fail(
                f"{feature.path}: transform takes the codes of `{feature.type}` from the encodings. Fit, and pass them."
            )
        user = id_user(feature, step, reads_encodings)
        if user and len(ids) == 0:
            fail(
                f"{feature.path}: `{user}` needs to tell rows apart, and a table's rows have no order."
                " Add `id: <column>` at the top of the spec."
            )
    places = columns_in_use(spec, step, reads_encodings)
    if source.columns:
        refuse_absent_columns(places, source)
    job = Job(
        step=step,
        spec=spec,
        source=source,
        encodings=encodings,
        dialect=catalog.dialect,
        id=ids,
        columns=list(places),
        fingerprint=fingerprint_of(spec),
        reads_encodings=reads_encodings,
    )
    if encodings.rows:
        check_rows(job)
    return job


def prepare(spec: Any, step: str, source: Source, encodings: Encodings, catalog: Catalog) -> Job:
    return job_for(checked_spec(spec, catalog), step, source, encodings, catalog)
