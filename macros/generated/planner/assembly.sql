{# Generated from sqlenc/planner/assembly.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro assembly__chained(whole, parts) %}
  {%- set job, rows = (whole.job, [whole.source]) %}
  {%- for part in parts %}
    {%- set items = [sqlenc.kept__with_own_names(part) if part.dialect.qualifies_shared_names and part.joins | length > 1 else "src.*"] if job.spec.keep is none or rows | length > 1 else sqlenc.kept__kept_items(part, job.columns) %}
    {%- for output in part.outputs %}
      {%- set name = output.name if job.spec.keep is none else "sqlenc_output_" ~ (whole.outputs | length + 1) %}
      {%- set alias = sqlenc.text__identifier(job.dialect, name) %}
      {%- do items.append(output.sql ~ " AS " ~ alias) %}
      {%- do whole.outputs.append(dict(output, sql="src." ~ alias)) %}
    {%- endfor %}
    {%- set table = sqlenc.draft__add_cte(whole, "part", sqlenc.draft__query_of(part, items, rows[-1])) %}
    {%- do rows.append((job.dialect.fenced | replace("{x}", table) if rows | length < parts | length else table) ~ " AS src") %}
  {%- endfor %}
  {{- rows[-1] }}
{%- endmacro %}

{%- macro assembly__side_by_side(whole, parts) %}
  {%- set source = whole.job.source %}
  {%- set key = sqlenc.draft__column_sql(whole, source.position or source.row_key) %}
  {%- if source.row_key %}
    {%- set repeats = sqlenc.draft__refusal(whole.dialect, "COUNT(DISTINCT " ~ key ~ ") < COUNT(*)", "the source has changed, and its rows can no longer be told apart. Render this query again.") %}
    {%- do sqlenc.draft__add_guard(whole, sqlenc.draft__free_name(whole.taken, "key_check"), [repeats], [], whole.source) %}
  {%- endif %}
  {%- for part in parts %}
    {%- set columns = {} %}
    {%- for output in part.outputs %}
      {%- do columns.update({sqlenc.text__identifier(whole.dialect, output.name): output.sql}) %}
    {%- endfor %}
    {%- set _1 = {"_row_key": key} %}
    {%- do _1.update(columns) %}
    {%- set table = sqlenc.draft__add_cte(whole, "part", sqlenc.draft__query_of(part, sqlenc.layout__aliased(_1), part.source)) %}
    {%- do whole.joins.append(sqlenc.layout__join(table, [table ~ "._row_key = " ~ key])) %}
    {%- set _2 = [] %}
    {%- for output, name in zip(part.outputs, columns) %}
      {%- do _2.append(dict(output, sql=table ~ "." ~ name)) %}
    {%- endfor %}
    {%- do whole.outputs.extend(_2) %}
  {%- endfor %}
  {{- whole.source }}
{%- endmacro %}

{%- macro assembly__assembled(whole, parts) %}
  {%- set source = whole.job.source %}
  {%- set has_room = source.row_key and whole.output_paths | length <= source.spare_columns %}
  {{- sqlenc.assembly__side_by_side(whole, parts) if source.position or has_room else sqlenc.assembly__chained(whole, parts) }}
{%- endmacro %}
