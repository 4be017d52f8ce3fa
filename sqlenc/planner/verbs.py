"""The planner's entry points. A host calls `prepare`, runs `levels_query` if there is one, and calls `build`."""

from sqlenc.planner.assembly import assembled
from sqlenc.planner.codes import tiers_of
from sqlenc.planner.draft import (
    Draft,
    add_guard,
    column_sql,
    finished,
    free_name,
    new_draft,
    refusal,
)
from sqlenc.planner.fitting import fit_sql
from sqlenc.planner.hashing import add_hashing
from sqlenc.planner.host import byte_length, fail
from sqlenc.planner.interface import FoundLevel, Output, Query
from sqlenc.planner.items import add_multi_hot
from sqlenc.planner.jobs import kept_columns, prepare
from sqlenc.planner.kept import every_column, kept_items
from sqlenc.planner.keys import is_among
from sqlenc.planner.layout import fill
from sqlenc.planner.lookup import found_by_feature, levels_query
from sqlenc.planner.parts import parts_of
from sqlenc.planner.policies import Reading
from sqlenc.planner.records import Job
from sqlenc.planner.scalars import add_scalar
from sqlenc.planner.stored import add_fitted, stored_reading
from sqlenc.planner.supervised import add_code, training_readings
from sqlenc.planner.text import identifier
from sqlenc.planner.turns import supervised_features
from sqlenc.planner.vectors import add_vector

__all__ = ["build", "levels_query", "prepare"]

CLASH = "a kept column has the name of an output. Leave it out of `keep`, or give the entry a `name`."
STORED_COLUMNS = [
    ["feature", "text", "The output, or group of outputs, that the row belongs to."],
    ["kind", "text", "level, infrequent (a pooled level), missing (NULL) or unknown (any level not seen at fit)."],
    ["level", "text", "The level as text. NULL in the rows for missing and unknown."],
    ["row_count", "double", "How many training rows had it, or their weight."],
    ["value", "double", "Its code or, for an encoder with several columns to a level, its position."],
    ["format_version", "integer", "The version of this table's format."],
    ["fingerprint", "text", "A hash of the options that the spec was fitted with."],
]


def add_features(draft: Draft, found: dict[str, list[FoundLevel]], readings: dict[str, Reading]) -> None:
    """Add every output, in the spec's order. Supervised codes that are not among `readings` are the stored ones."""
    for feature in draft.features:
        if feature.family == "scalar":
            add_scalar(draft, feature)
        elif feature.family == "vector":
            add_vector(draft, feature, found[feature.name])
        elif feature.family == "multi_hot":
            add_multi_hot(draft, feature, found[feature.name])
        elif feature.family == "hashing":
            add_hashing(draft, feature)
        else:
            for code in draft.job.spec.codes[feature.name]:
                if code.feature.name in readings:
                    add_code(draft, code, readings[code.feature.name])
                else:
                    add_code(draft, code, stored_reading(draft, [tier.feature for tier in tiers_of(code)]))


def refuse_clashes(draft: Draft, kept: list[str], keeps_unnamed: bool) -> None:
    dialect = draft.dialect
    for column in kept:
        if column.lower() in draft.output_paths:
            fail(f"{draft.output_paths[column.lower()]}: `{column}`: {CLASH}")
    if len(kept) + len(draft.outputs) > dialect.max_columns:
        fail(
            f"encoders: the output would have {len(kept) + len(draft.outputs)} columns, and the limit on {dialect.name}"
            f" is {dialect.max_columns}. Keep fewer with `keep`, or pool rare levels with `max_categories`."
        )
    if keeps_unnamed and dialect.column_names and draft.outputs:
        clashes = is_among(dialect, "LOWER(column_name)", list(draft.output_paths))
        rows = f"{fill(dialect.column_names, {'relation': draft.source})}\nWHERE {clashes}"
        refusals = [refusal(dialect, "COUNT(*) > 0", CLASH, "MIN(column_name)")]
        add_guard(draft, free_name(draft.taken, "name_check"), refusals, [], rows)


def add_outputs(draft: Draft, found: dict[str, list[FoundLevel]]) -> None:
    learns = draft.job.step == "fit-transform" and len(supervised_features(draft)) > 0
    add_features(draft, found, training_readings(draft) if learns else {})
    if draft.job.encodings.relation:
        add_fitted(draft)


def encoded_rows(draft: Draft, answer: list[FoundLevel]) -> str:
    """Give the draft its outputs, and say what it selects from."""
    found, parts = found_by_feature(draft.job, answer), parts_of(draft, draft.features)
    for part in parts:
        add_outputs(part, found)
    return draft.source if len(parts) == 1 else assembled(draft, parts)


def encode(draft: Draft, answer: list[FoundLevel]) -> Query:
    job, source, rows = draft.job, draft.job.source, encoded_rows(draft, answer)
    kept = source.columns if job.spec.keep is None else kept_columns(job.spec, job.step)
    keeps_unnamed = job.spec.keep is None and len(kept) == 0
    refuse_clashes(draft, kept, keeps_unnamed)
    if not source.position and job.spec.keep is None:
        items = [every_column(draft)]
    elif source.position and keeps_unnamed:
        items = [f"src.* EXCLUDE ({identifier(job.dialect, source.position)})"]
    else:
        items = kept_items(draft, kept)
    if rows == draft.source or not "".join(items).startswith("src.*"):
        items.extend([f"{output.sql} AS {identifier(job.dialect, output.name)}" for output in draft.outputs])
    order = f"ORDER BY {column_sql(draft, source.position)}" if source.keep_order else ""
    return Query(sql=finished(draft, items or ["1 AS no_columns"], rows, order), kept=kept, outputs=draft.outputs)


def fit_query(draft: Draft) -> Query:
    outputs = [Output(name=name, type=kind, description=doc, feature="", sql="") for name, kind, doc in STORED_COLUMNS]
    return Query(sql=fit_sql(draft), kept=[], outputs=outputs)


def build(job: Job, answer: list[FoundLevel]) -> Query:
    """The query of the job's step, given the answer to its `levels_query`."""
    query = fit_query(new_draft(job)) if job.step == "fit" else encode(new_draft(job), answer)
    size, limit = byte_length(query.sql), job.dialect.max_statement_bytes
    if size > limit:
        cure = "Read the encodings from a table" if job.encodings.rows else "Split the spec, or pool rare levels"
        fail(f"encoders: the query would have {size} bytes, and the limit on {job.dialect.name} is {limit}. {cure}.")
    return query
