"""Read fitted values back: from the encodings' table, or from its rows when they are at hand."""

from sqlenc.planner.codes import stored_names
from sqlenc.planner.draft import Draft, Subject, add_guard, first_row, free_name, refusal, subject_of
from sqlenc.planner.host import fail
from sqlenc.planner.interface import FORMAT_VERSION
from sqlenc.planner.keys import cast, key_sql, same_text
from sqlenc.planner.layout import join, when
from sqlenc.planner.maps import Match, is_unlisted, joined_match, match_listed, number_literal
from sqlenc.planner.policies import Reading
from sqlenc.planner.records import Feature, Job
from sqlenc.planner.respelling import spelled_out
from sqlenc.planner.text import held, literal

EMPTY = "the encodings are empty. Fit them on rows first."
NEWER = "the encodings have a newer format than this version can read. Upgrade sqlenc."
OTHER_SPEC = "the encodings were fitted for another spec. Fit them again, or use the spec that they were fitted with."
DAMAGED = "the encodings have rows missing or repeated. Fit them again."


def check_rows(job: Job) -> None:
    rows = job.encodings.rows
    if any(row.format_version > FORMAT_VERSION for row in rows):
        fail(f"encodings: {NEWER}")
    if any(row.fingerprint != job.fingerprint for row in rows):
        fail(f"encodings: {OTHER_SPEC}")
    fallbacks = sorted([row.feature for row in rows if row.kind in ["missing", "unknown"]])
    if fallbacks != sorted(stored_names(job.spec) * 2):
        fail(f"encodings: {DAMAGED}")


def add_fitted(draft: Draft) -> None:
    """Check the encodings, and bring the codes of NULL and of unknown levels to every row."""
    dialect, job = draft.dialect, draft.job
    prints = f"MIN(fingerprint) <> '{job.fingerprint}' OR MAX(fingerprint) <> '{job.fingerprint}'"
    refusals = [
        # A dry run, such as dbt's --empty, has neither encodings nor rows to encode.
        when(f"COUNT(*) + (SELECT COUNT(*) FROM {first_row(draft)}) = 0", "1"),
        refusal(dialect, "COUNT(*) = 0", EMPTY),
        refusal(dialect, f"MAX(format_version) > {FORMAT_VERSION}", NEWER),
        refusal(dialect, prints, OTHER_SPEC),
        refusal(dialect, f"COUNT(*) <> {2 * len(stored_names(job.spec))}", DAMAGED),
    ]
    rows = f"{stored_table(draft)}\nWHERE kind IN ('missing', 'unknown')"
    add_guard(draft, draft.fitted, refusals, draft.fallbacks, rows)


def stored_table(draft: Draft) -> str:
    return f"{held(draft.job.encodings.relation)} AS encodings"


def join_stored(draft: Draft, subject: Subject, name: str) -> str:
    """Join one feature's stored levels, and give the alias that they have."""
    known = spelled_out(draft, stored_table(draft), subject.stem, name, len(subject.values))
    alias = free_name(draft.taken, f"{subject.stem}_fit")
    conditions = [
        f"{alias}.feature = {literal(draft.dialect, name)}",
        same_text(draft.dialect, f"{alias}.level", key_sql(draft.dialect, subject.values)),
    ]
    subject.joins.append(join(f"{known} AS {alias}", conditions))
    return alias


def match_at_hand(draft: Draft, subject: Subject, name: str, type_name: str, prefers_join: bool) -> Match:
    rows = [row for row in draft.job.encodings.rows if row.feature == name and row.level is not None]
    values = [number_literal(draft.dialect, row.value, type_name) for row in rows]
    return match_listed(draft, subject, [str(row.level) for row in rows], values, type_name, prefers_join)


def match_stored(draft: Draft, subject: Subject, name: str, type_name: str, prefers_join: bool = False) -> Match:
    if draft.job.encodings.rows:
        return match_at_hand(draft, subject, name, type_name, prefers_join)
    alias = join_stored(draft, subject, name)
    value = f"{alias}.value"
    return joined_match(alias, value if type_name == "double" else cast(draft.dialect, value, type_name))


def fallback_at_hand(draft: Draft, name: str, kind: str, type_name: str) -> str:
    rows = [row for row in draft.job.encodings.rows if row.feature == name and row.kind == kind]
    return number_literal(draft.dialect, rows[0].value, type_name)


def fallback_sql(draft: Draft, stem: str, name: str, kind: str, type_name: str) -> str:
    """The stored code of NULL or of unknown levels."""
    dialect = draft.dialect
    if draft.job.encodings.rows:
        return fallback_at_hand(draft, name, kind, type_name)
    value = f"MAX(CASE WHEN feature = {literal(dialect, name)} AND kind = '{kind}' THEN value END)"
    column = free_name(draft.taken, f"{stem}_{kind}")
    draft.fallbacks.append(f"{value if type_name == 'double' else cast(dialect, value, type_name)} AS {column}")
    return f"{draft.fitted}.{column}"


def orphan_branch(draft: Draft, top: Feature, subject: Subject) -> str:
    """The branch for a row whose line of parents ends in NULL."""
    return when(f"{subject.values[0]} IS NULL", fallback_sql(draft, subject.stem, top.name, "missing", top.output_type))


def stored_reading(draft: Draft, tiers: list[Feature]) -> Reading:
    """The stored code of a row's level or, failing that, of its nearest parent. A tier's `name` is its stored one."""
    own, type_name = tiers[0], tiers[0].output_type
    subjects = [subject_of(draft, tier.columns + tier.parents) for tier in tiers]
    matches = [match_stored(draft, subject, tier.name, type_name) for tier, subject in zip(tiers, subjects)]
    stem, is_single = subjects[0].stem, len(subjects[0].values) == 1
    branches = [branch for match in matches for branch in match.branches]
    if len(tiers) > 1 and len(subjects[-1].values) == 1:
        branches.append(orphan_branch(draft, tiers[-1], subjects[-1]))
    return Reading(
        branches=branches,
        otherwise=fallback_sql(draft, stem, own.name, "unknown", type_name),
        missing=fallback_sql(draft, stem, own.name, "missing", type_name) if is_single else "",
        unknown=matches[0].absent if own.levels is None else is_unlisted(draft, own),
        is_typed=draft.job.encodings.relation != "" or type_name == "integer",
    )
