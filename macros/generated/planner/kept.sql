{# Generated from sqlenc/planner/kept.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro kept__kept_items(draft,names) %}
  {%- set items=sqlenc.draft__columns_sql(draft,names) %}
  {%- if not draft.dialect.qualifies_shared_names %}
    {%- do return(items) %}
  {%- endif %}
  {%- set _1=[] %}
  {%- for item,name in zip(items,names) %}
    {%- do _1.append(item~" AS "~sqlenc.text__identifier(draft.dialect,name)|replace("\n","\u0000")) %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro kept__with_own_names(draft) %}
  {%- set aliases=modules.re.sub("(?s).*?(?: AS ([a-z][a-z0-9_]*)\\b|\\b(degree_[0-9]+))|.+","\\1\\2 ",draft.ctes|join(" ")) %}
  {%- set names={} %}
  {%- for name in ("feature level code position row_count value "~aliases).split() %}
    {%- if name!="src" %}
      {%- do names.update({name:true}) %}
    {%- endif %}
  {%- endfor %}
  {{- sqlenc.layout__call("src.* REPLACE ",sqlenc.kept__kept_items(draft,names|list)) }}
{%- endmacro %}
