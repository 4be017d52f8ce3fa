"""Ordinals and counts: one number for a level, with no look at the target."""

from dataclasses import dataclass

from sqlenc.planner.draft import Draft, add_cte, add_once, subject_of
from sqlenc.planner.keys import cast, group_keys, level_columns, level_join
from sqlenc.planner.layout import case, fill, over, select, when
from sqlenc.planner.levels import counts_table, level_table, source_rows
from sqlenc.planner.maps import is_listed, is_unlisted, match_listed, number_literal
from sqlenc.planner.policies import Reading, add_output, add_policy_checks, label_of
from sqlenc.planner.records import Feature
from sqlenc.planner.roles import weight_sql
from sqlenc.planner.slots import listed_slots
from sqlenc.planner.stored import stored_reading


@dataclass(frozen=True, kw_only=True)
class ListedCodes:
    """The codes of an ordinal whose levels the spec lists."""

    codes: dict[str, float]
    missing: float
    unknown: float


def needs_no_fit(feature: Feature) -> bool:
    return feature.family == "hashing" or (feature.levels is not None and "order" in feature.options)


def listed_codes(feature: Feature, levels: list[str | None]) -> ListedCodes:
    options, recipe, slots = feature.options, feature.recipe, listed_slots(feature, levels)
    if options["mapping"] is None:
        shift = options["index_start"] - 1
        codes = {key: position + shift for position, key in slots.keys.items()}
        special = {kind: position + shift for kind, position in slots.special.items()}
    else:
        codes = {key: code for key, code in zip(levels, options["mapping"]) if key is not None}
        special = {"missing": options["mapping"][levels.index(None)]} if None in levels else {}
    missing, unknown = int(recipe.neutral_missing), int(recipe.neutral)
    return ListedCodes(codes=codes, missing=special.get("missing", missing), unknown=special.get("infrequent", unknown))


def listed_reading(draft: Draft, feature: Feature, levels: list[str | None]) -> Reading:
    listed, type_name, subject = listed_codes(feature, levels), feature.output_type, subject_of(draft, feature.columns)
    values = [number_literal(draft.dialect, code, type_name) for code in listed.codes.values()]
    match = match_listed(draft, subject, list(listed.codes), values, type_name)
    return Reading(
        branches=match.branches,
        otherwise=str(listed.unknown),
        missing=str(listed.missing) if len(subject.values) == 1 else "",
        unknown=match.absent,
    )


def scalar_sql(draft: Draft, feature: Feature, holes: dict[str, str], values: list[str]) -> str:
    code = fill(feature.recipe.formula, {**feature.holes, **holes})
    if feature.levels is None:
        return code
    return case([when(is_listed(draft.dialect, feature.levels, values), code)], feature.recipe.neutral)


def scalar_table(draft: Draft, feature: Feature) -> str:
    """Each level with `n` and its `code`."""
    rows = source_rows(draft, feature)
    is_sorted = feature.pools or "position" in feature.recipe.uses
    table = level_table(draft, feature, rows) if is_sorted else counts_table(draft, rows)
    shift = feature.options.get("index_start", 1) - 1
    holes = {
        "position": "position" if shift == 0 else f"position {'+' if shift > 0 else '-'} {abs(shift)}",
        "n": "pool_n" if feature.pools else "n",
        "table_n": "SUM(n) OVER ()",
    }
    levels = level_columns(len(rows.keys))
    code = cast(draft.dialect, scalar_sql(draft, feature, holes, levels), feature.recipe.output_type)
    items = [*levels, "n", *(["pooled"] if feature.pools else []), f"{code} AS code"]
    return add_cte(draft, f"{rows.stem}_{feature.type}_codes", select(items, f"FROM {table}"))


def learned_reading(draft: Draft, feature: Feature) -> Reading:
    subject = subject_of(draft, feature.columns)
    keys = group_keys(draft.dialect, subject.values)
    unknown = is_unlisted(draft, feature)
    if draft.inline:
        weight = weight_sql(draft)
        size = f"SUM({weight})" if weight else "COUNT(*)"
        holes = {"n": f"{size} {over(keys, [])}", "table_n": f"{size} OVER ()"}
        return Reading(otherwise=scalar_sql(draft, feature, holes, subject.values), unknown=unknown)
    table = scalar_table(draft, feature)
    add_once(draft.joins, level_join(draft.dialect, table, keys, {}))
    return Reading(otherwise=f"{table}.code", unknown=unknown)


def add_scalar(draft: Draft, feature: Feature) -> None:
    if feature.levels is not None and needs_no_fit(feature):
        reading = listed_reading(draft, feature, feature.levels)
    elif draft.job.reads_encodings:
        reading = stored_reading(draft, [feature])
    else:
        reading = learned_reading(draft, feature)
    add_policy_checks(draft, feature, reading)
    add_output(draft, feature, feature.name, f"The {feature.type} code of {label_of(feature)}.", reading)
