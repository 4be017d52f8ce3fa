{# Generated from sqlenc/planner/totals.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro totals__with_head_starts(draft,rows,partition,block,terms) %}
  {%- set owners=[] %}
  {%- for name in partition %}
    {%- do owners.append("block_"~name) %}
  {%- endfor %}
  {%- set items=[] %}
  {%- for name,owner in zip(partition,owners) %}
    {%- do items.append(name~" AS "~owner) %}
  {%- endfor %}
  {%- set _1=[] %}
  {%- for name,term in terms.items() %}
    {%- do _1.append("SUM("~term~") AS "~name) %}
  {%- endfor %}
  {%- do items.extend([block~" AS block"]+_1) %}
  {%- set blocks=sqlenc.draft__add_cte(draft,"overall_blocks",sqlenc.layout__select(items,"FROM "~rows~sqlenc.layout__group_by(partition|list+[block]))) %}
  {%- set items=owners|list+["block"] %}
  {%- for name in terms %}
    {%- do items.append("COALESCE(SUM("~name~") "~sqlenc.layout__over(owners,["block"],"ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING")~", 0) AS "~name~"_before") %}
    {%- do items.append("SUM("~name~") "~sqlenc.layout__over(owners,[])~" AS "~name~"_overall") %}
  {%- endfor %}
  {%- set starts=sqlenc.draft__add_cte(draft,"overall_starts",sqlenc.layout__select(items,"FROM "~blocks)) %}
  {%- set _2=[] %}
  {%- for name,owner in zip(partition,owners) %}
    {%- do _2.append(owner~" = "~name) %}
  {%- endfor %}
  {%- set conditions=["block = "~block]+_2 %}
  {{- rows~"\nINNER JOIN "~starts~" ON "~conditions|join(" AND ") }}
{%- endmacro %}
