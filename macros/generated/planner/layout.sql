{# Generated from sqlenc/planner/layout.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro layout__fill(fragment,holes) %}
  {%- set parts=fragment.split("{") %}
  {%- set filled=[parts[0]] %}
  {%- for part in parts[1:] %}
    {%- set pieces=part.split("}",1) %}
    {%- do filled.append(holes[pieces[0]]+pieces[1] if pieces[0] in holes else "{"+part) %}
  {%- endfor %}
  {{- filled|join("") }}
{%- endmacro %}

{%- macro layout__aliased(columns) %}
  {%- set _1=[] %}
  {%- for name,sql in columns.items() %}
    {%- do _1.append(name if sql==name else sql~" AS "~name) %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro layout__select(items,rest) %}
  {%- set line=items|join(", ") %}
  {%- if line|length<=88 and "\n" not in line %}
    {{- "SELECT "~line~"\n"~rest }}
  {%- else %}
    {%- set lines="  "+items|join(",\n")|replace("\n","\n  ") %}
    {{- "SELECT\n"~lines~"\n"~rest }}
  {%- endif %}
{%- endmacro %}

{%- macro layout__call(function,arguments) %}
  {%- set line=function~"("~arguments|join(", ")~")" %}
  {%- if line|length<=88 and "\n" not in line %}
    {{- line }}
  {%- else %}
    {%- set lines="  "+arguments|join(",\n")|replace("\n","\n  ") %}
    {{- function~"(\n"~lines~"\n)" }}
  {%- endif %}
{%- endmacro %}

{%- macro layout__one_of(sql,members) %}
  {%- if not members %}
    {{- "1 = 0" }}
  {%- elif members|length==1 %}
    {{- sql~" = "~members[0] }}
  {%- else %}
    {%- set lines=[] %}
    {%- for start in range(0,members|length,6) %}
      {%- do lines.append(members[start:start+6]|join(", ")) %}
    {%- endfor %}
    {{- sqlenc.layout__call(sql~" IN ",lines) }}
  {%- endif %}
{%- endmacro %}

{%- macro layout__when(condition,value) %}
  {%- set branch="WHEN "~condition~" THEN "~value %}
  {{- branch if branch|length<=88 and "\n" not in branch or value|length<8 else "WHEN "~condition~" THEN\n"~("  "+value|replace("\n","\n  ")) }}
{%- endmacro %}

{%- macro layout__case(branches,otherwise) %}
  {%- if not branches %}
    {{- otherwise }}
  {%- else %}
    {%- set arms=branches if otherwise=="NULL" else branches|list+["ELSE "~otherwise] %}
    {%- set line="CASE "~arms|join(" ")~" END" %}
    {%- if line|length<=88 and "\n" not in line %}
      {{- line }}
    {%- else %}
      {%- set lines="  "+arms|join("\n")|replace("\n","\n  ") %}
      {{- "CASE\n"~lines~"\nEND" }}
    {%- endif %}
  {%- endif %}
{%- endmacro %}

{%- macro layout__join(table,conditions) %}
  {%- if not conditions %}
    {{- "CROSS JOIN "~table }}
  {%- else %}
    {%- set line="LEFT JOIN "~table~" ON "~conditions|join(" AND ") %}
    {%- if line|length<=88 and "\n" not in line %}
      {{- line }}
    {%- else %}
      {{- "LEFT JOIN "~table~"\n"+("  "+("ON "+conditions|join("\nAND "))|replace("\n","\n  ")) }}
    {%- endif %}
  {%- endif %}
{%- endmacro %}

{%- macro layout__over(partition,order,frame="") %}
  {%- set clauses=["PARTITION BY "~partition|join(", ") if partition else "","ORDER BY "~order|join(", ") if order else "",frame] %}
  {%- set stated=clauses|select|list %}
  {%- set line="OVER ("~stated|join(" ")~")" %}
  {%- if line|length<=88-30 %}
    {{- line }}
  {%- else %}
    {%- set lines="  "+stated|join("\n")|replace("\n","\n  ") %}
    {{- "OVER (\n"~lines~"\n)" }}
  {%- endif %}
{%- endmacro %}

{%- macro layout__group_by(keys) %}
  {{- "\nGROUP BY "~keys|join(", ") if keys else "" }}
{%- endmacro %}
