"""The hashing trick. Each distinct value is hashed once, and its bucket is joined back."""

from sqlenc.planner.catalog import Dialect
from sqlenc.planner.draft import Draft, add_cte, add_once, subject_of
from sqlenc.planner.entries import feature_name
from sqlenc.planner.host import fail
from sqlenc.planner.keys import digest_sql, group_keys, level_columns, level_join
from sqlenc.planner.layout import fill, of, select
from sqlenc.planner.levels import Rows, counts_table
from sqlenc.planner.names import numbered, slug
from sqlenc.planner.policies import Reading, add_output, label_of
from sqlenc.planner.records import Feature


def bucket_of(dialect: Dialect, digest: str, buckets: int) -> str:
    """The whole digest modulo the buckets, taken in words small enough that no step leaves 64 bits."""
    width = max([each for each in [1, 2, 4, 8] if buckets <= 2 ** (63 - 4 * each)])
    starts = [25] if 2**32 % buckets == 0 and width == 8 else list(range(1, 33, width))
    words = [of(dialect.from_hex, f"SUBSTRING({digest}, {start}, {width})") for start in starts]
    rest = [f"\n  * {16**width} + {word}, {buckets})" for word in words[1:]]
    return f"{'MOD(' * len(words)}{words[0]}, {buckets}){''.join(rest)}"


def bucket_sql(draft: Draft, feature: Feature) -> str:
    dialect, buckets, subject = draft.dialect, feature.options["n_components"], subject_of(draft, feature.columns)
    if draft.inline:
        return bucket_of(dialect, digest_sql(dialect, subject.values), buckets)
    keys, levels = group_keys(dialect, subject.values), level_columns(len(subject.values))
    counts = counts_table(draft, Rows(stem=subject.stem, source=draft.source, keys=keys, weight=""))
    items = [*levels, f"{digest_sql(dialect, levels)} AS digest"]
    digests = add_cte(draft, f"{subject.stem}_digests", select(items, f"FROM {counts}"))
    items = [*levels, f"{bucket_of(dialect, 'digest', buckets)} AS bucket"]
    table = add_cte(draft, f"{subject.stem}_buckets", select(items, f"FROM {digests}"))
    add_once(draft.joins, level_join(dialect, table, keys, {}))
    return f"{table}.bucket"


def add_hashing(draft: Draft, feature: Feature) -> None:
    formula, options = feature.recipe.formula, feature.options
    if feature.recipe.layout == "single":
        reading = Reading(otherwise=fill(formula, {"bucket": bucket_sql(draft, feature)}))
        add_output(draft, feature, feature.name, f"The hash bucket of {label_of(feature)}.", reading)
        return
    block = [each for each in draft.job.spec.features if each.entry == feature.entry]
    if feature.name != block[0].name:
        return
    if len(draft.output_paths) + options["n_components"] > draft.dialect.max_columns:
        fail(
            f"{feature.path}.n_components: the limit on {draft.dialect.name} is {draft.dialect.max_columns} columns in"
            " all. Use fewer components, or `output: index`."
        )
    columns = [column for each in block for column in each.columns]
    stem = feature_name(slug("_".join(columns)), "hashing", options["name"], True)
    buckets = [bucket_sql(draft, each) for each in block]
    for index in range(options["n_components"]):
        sql = "\n  + ".join([fill(formula, {"bucket": bucket, "j": str(index)}) for bucket in buckets])
        description = f"How many of {', '.join(columns)} hash to bucket {index}."
        add_output(draft, feature, numbered(stem, index), description, Reading(otherwise=sql))
