{# Generated from sqlenc/planner/assembly.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro assembly__chained(whole,parts) %}
  {%- set job,rows=(whole.job,[whole.source]) %}
  {%- for part in parts %}
    {%- set items=[sqlenc.kept__with_own_names(part) if part.dialect.qualifies_shared_names and part.joins|length>1 else "src.*"] if job.spec.keep is none or rows|length>1 else sqlenc.kept__kept_items(part,job.columns) %}
    {%- for output in part.outputs %}
      {%- set name=output.name if job.spec.keep is none else "sqlenc_output_"~(whole.outputs|length+1) %}
      {%- set alias=sqlenc.text__identifier(job.dialect,name) %}
      {%- do items.append(output.sql~" AS "~alias) %}
      {%- do whole.outputs.append(dict(output,sql="src."~alias)) %}
    {%- endfor %}
    {%- set table=sqlenc.draft__add_cte(whole,"part",sqlenc.draft__query_of(part,items,rows[-1])) %}
    {%- do rows.append((job.dialect.fenced|replace("{x}",table) if rows|length<parts|length else table)~" AS src") %}
  {%- endfor %}
  {{- rows[-1] }}
{%- endmacro %}

{%- macro assembly__assembled(whole,parts) %}
  {%- set source=whole.job.source %}
  {{- sqlenc.assembly__chained(whole,parts) }}
{%- endmacro %}
