"""A wide spec is built in parts, each a CTE with a WITH of its own.

An engine's planning time grows much faster than the number of CTEs and joins in one scope, and DuckDB refuses a
thousand of them.
"""

from dataclasses import replace

from sqlenc.planner.catalog import Dialect
from sqlenc.planner.draft import Draft, add_cte, query_of
from sqlenc.planner.records import Feature, Job

CTES_OF_A_FEATURE = 4


def batches(draft: Draft, features: list[Feature], room: int) -> list[list[Feature]]:
    target, groups, costs = draft.job.spec.target, [features[:0]], [0]
    for feature in features:
        is_fitted = feature.holdout is not None and draft.job.step != "transform"
        classes = max(len(target.labels), 1) if target is not None and not feature.recipe.additive else 1
        cost = (CTES_OF_A_FEATURE + len(feature.recipe.sequence)) * classes if is_fitted else CTES_OF_A_FEATURE
        if costs[-1] > 0 and costs[-1] + cost > room:
            groups.append([])
            costs.append(0)
        groups[-1].append(feature)
        costs.append(costs[-1] + cost)
    return groups


def new_part(whole: Draft, features: list[Feature], dialect: Dialect) -> Draft:
    """A query of its own, which sees the whole's CTEs and shares its output names."""
    return replace(
        whole,
        dialect=dialect,
        features=features,
        ctes=[],
        joins=[],
        filters=[],
        outputs=[],
        taken=dict(whole.taken),
        built={},
        spellings=[],
        fallbacks=[],
    )


def has_large_tables(job: Job) -> bool:
    """Whether a code depends on more than the level. Smaller parts then make better use of the processor's cache."""
    holdouts = [entry.holdout.type for entry in job.spec.entries if entry.holdout is not None]
    return job.step == "fit-transform" and ("kfold" in holdouts or "ordered" in holdouts)


def parts_of(whole: Draft, features: list[Feature]) -> list[Draft]:
    """Where to build the features: in the whole's own scope if they are few, else in parts."""
    job, dialect = whole.job, whole.dialect
    groups = batches(whole, features, dialect.ctes_per_part)
    if len(groups) == 1:
        return [replace(whole, features=features)]
    if not (job.source.position or (job.source.row_key and len(features) <= job.source.spare_columns)):
        # In a chain of parts, further joins take longer to plan and to run than they save.
        dialect = replace(dialect, prefers_joins=False)
    elif has_large_tables(job):
        groups = batches(whole, features, dialect.ctes_per_part // 2)
    return [new_part(whole, each, dialect) for each in groups]


def united(whole: Draft, parts: list[Draft], tables: list[str], wanted: str) -> str:
    """A CTE of the whole with the rows of each part's table."""
    if len(parts) == 1:
        return tables[0]
    names = [add_cte(whole, "part", query_of(part, [f"{table}.*"], table)) for part, table in zip(parts, tables)]
    return add_cte(whole, wanted, "\nUNION ALL\n".join([f"SELECT * FROM {name}" for name in names]))
