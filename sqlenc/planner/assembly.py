"""The two ways to bring the outputs of a wide spec's parts into one row."""

from dataclasses import replace

from sqlenc.planner.draft import Draft, add_cte, add_guard, column_sql, free_name, query_of, refusal
from sqlenc.planner.kept import every_column, kept_items
from sqlenc.planner.layout import aliased, join, of
from sqlenc.planner.text import identifier

ROW_KEY = "_row_key"
"""No output can have this name."""
KEY_IS_LOST = "the source has changed, and its rows can no longer be told apart. Render this query again."


def chained(whole: Draft, parts: list[Draft]) -> str:
    """Each part adds its outputs to the rows of the last. They stream, but each join passes on every column."""
    job, rows = whole.job, [whole.source]
    for part in parts:
        items = [every_column(part)] if job.spec.keep is None or len(rows) > 1 else kept_items(part, job.columns)
        for output in part.outputs:
            # A column that is read but not kept may have the name of an output.
            name = output.name if job.spec.keep is None else f"sqlenc_output_{len(whole.outputs) + 1}"
            alias = identifier(job.dialect, name)
            items.append(f"{output.sql} AS {alias}")
            whole.outputs.append(replace(output, sql=f"src.{alias}"))
        table = add_cte(whole, "part", query_of(part, items, rows[-1]))
        rows.append(f"{of(job.dialect.fenced, table) if len(rows) < len(parts) else table} AS src")
    return rows[-1]


def side_by_side(whole: Draft, parts: list[Draft]) -> str:
    """Each part is joined back by the rows' key. That is nearly linear in the columns, but holds all the outputs."""
    source = whole.job.source
    key = column_sql(whole, source.position or source.row_key)
    if source.row_key:
        repeats = refusal(whole.dialect, f"COUNT(DISTINCT {key}) < COUNT(*)", KEY_IS_LOST)
        add_guard(whole, free_name(whole.taken, "key_check"), [repeats], [], whole.source)
    for part in parts:
        columns = {identifier(whole.dialect, output.name): output.sql for output in part.outputs}
        table = add_cte(whole, "part", query_of(part, aliased({ROW_KEY: key, **columns}), part.source))
        whole.joins.append(join(table, [f"{table}.{ROW_KEY} = {key}"]))
        whole.outputs.extend([replace(output, sql=f"{table}.{name}") for output, name in zip(part.outputs, columns)])
    return whole.source


def assembled(whole: Draft, parts: list[Draft]) -> str:
    """Give the whole its parts' outputs, and say what it selects from."""
    source = whole.job.source
    if source.position or (source.row_key and len(whole.output_paths) <= source.spare_columns):
        return side_by_side(whole, parts)
    return chained(whole, parts)
