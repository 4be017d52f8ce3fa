"""The one query that finds the levels which decide the output's columns."""

from sqlenc.planner.draft import Draft, add_cte, finished, new_draft
from sqlenc.planner.fitting import kind_sql
from sqlenc.planner.interface import FoundLevel
from sqlenc.planner.items import level_rows
from sqlenc.planner.keys import by_text, cast, is_among, key_sql, level_columns, text_constant, text_sql
from sqlenc.planner.layout import case, select, when
from sqlenc.planner.levels import level_table
from sqlenc.planner.maps import FEW
from sqlenc.planner.parts import parts_of, united
from sqlenc.planner.records import Feature, Job
from sqlenc.planner.stored import stored_table


def shaped_by_data(job: Job) -> list[Feature]:
    features = [] if job.step == "fit" else job.spec.features
    return [feature for feature in features if feature.family in ["vector", "multi_hot"] and feature.levels is None]


def stored_levels(draft: Draft, features: list[Feature]) -> str:
    names = is_among(draft.dialect, "feature", [feature.name for feature in features])
    level, position = text_sql(draft.dialect, "level"), cast(draft.dialect, "value", "integer")
    items = ["feature", "kind", f"{level} AS level", f"{position} AS position"]
    rows = f"FROM {stored_table(draft)}\nWHERE {names} AND kind <> 'unknown' AND value IS NOT NULL"
    return add_cte(draft, "found_levels", select(items, rows))


def learned_levels(draft: Draft) -> str:
    selects = []
    for feature in draft.features:
        table, levels = level_table(draft, feature, level_rows(draft, feature)), level_columns(len(feature.columns))
        kind = kind_sql("pooled" if feature.pools else "")
        items = [
            f"{text_constant(draft.dialect, feature.name)} AS feature",
            case([when("level IS NULL", "'missing'")] if len(levels) == 1 else [], kind) + " AS kind",
            f"{key_sql(draft.dialect, levels)} AS level",
            "position",
        ]
        selects.append(select(items, f"FROM {table}"))
    return add_cte(draft, "found_levels", "\nUNION ALL\n".join(selects))


def levels_query(job: Job) -> str:
    """Rows of `FoundLevel`, or "" if none are needed. Levels that could not all become columns are only counted."""
    features = shaped_by_data(job)
    if job.encodings.rows or len(features) == 0:
        return ""
    draft, dialect = new_draft(job), job.dialect
    if job.reads_encodings:
        found = stored_levels(draft, features)
    else:
        parts = parts_of(draft, features)
        found = united(draft, parts, [learned_levels(part) for part in parts], "found_levels")
    is_named = is_among(dialect, "feature", [feature.name for feature in features if feature.recipe.layout == "levels"])
    most = case([when(is_named, str(dialect.max_columns))], str(FEW))
    level = case([when(f"kind = 'level' AND position <= {most}", "level")], "NULL")
    named = add_cte(
        draft, "named_levels", select(["feature", "kind", f"{level} AS level", "position"], f"FROM {found}")
    )
    by = f"GROUP BY feature, kind, {by_text(dialect, 'level')}"
    return finished(draft, ["feature", "kind", "level", "MAX(position) AS position"], named, by)


def levels_at_hand(job: Job) -> list[FoundLevel]:
    return [
        FoundLevel(feature=row.feature, kind=row.kind, level=row.level, position=int(row.value))
        for row in job.encodings.rows
        if row.value is not None and row.kind != "unknown"
    ]


def found_by_feature(job: Job, answer: list[FoundLevel]) -> dict[str, list[FoundLevel]]:
    found: dict[str, list[FoundLevel]] = {feature.name: [] for feature in job.spec.features}
    for level in levels_at_hand(job) if job.encodings.rows else answer:
        if level.feature in found:
            found[level.feature].append(level)
    return found
