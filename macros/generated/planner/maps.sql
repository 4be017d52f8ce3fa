{# Generated from sqlenc/planner/maps.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro maps__number_literal(dialect,value,type_name) %}
  {%- if value is none %}
    {{- "CAST(NULL AS "~dialect.types[type_name]~")" }}
  {%- elif type_name!="double" %}
    {{- value|int|string }}
  {%- else %}
    {%- set digits=value|string %}
    {{- dialect.exact_double|replace("{x}",digits if "e" in digits else digits~"e0") }}
  {%- endif %}
{%- endmacro %}

{%- macro maps__named_cells(dialect,types,rows) %}
  {%- set _1=[] %}
  {%- for cell,name in zip(rows[0],types|list) %}
    {%- do _1.append(sqlenc.keys__cast(dialect,cell,types[name])~" AS "~name) %}
  {%- endfor %}
  {%- do return([_1]+rows[1:]|list) %}
{%- endmacro %}

{%- macro maps__constant_table(draft,wanted,types,rows) %}
  {%- set dialect,columns=(draft.dialect,types|list) %}
  {%- set hole="{named_cells}" if "{named_cells}" in dialect.values_row else "{cells}" %}
  {%- set around,cells=(dialect.values_row.split(hole),rows if hole=="{cells}" else sqlenc.maps__named_cells(dialect,types,rows)) %}
  {%- set _2=[] %}
  {%- for row in cells %}
    {%- do _2.append(around[0]+row|join(", ")+around[1]) %}
  {%- endfor %}
  {%- set _4=_2|join(dialect.values_separator) %}
  {%- set _5=columns|join(", ") %}
  {%- set _3=[] %}
  {%- for name,kind in types.items() %}
    {%- do _3.append(name~" "~dialect.types[kind]) %}
  {%- endfor %}
  {%- set holes={"rows":_4,"columns":_5,"typed_columns":_3|join(", ")} %}
  {{- sqlenc.draft__add_cte(draft,wanted,sqlenc.layout__fill(dialect["values"],holes)) }}
{%- endmacro %}

{%- macro maps__join_constants(draft,subject,table,column,key,form="{x}") %}
  {%- set own=sqlenc.layout__join(table,[form|replace("{x}",table~"."~column)~" = "~form|replace("{x}",key)]) %}
  {%- set _2=own in subject.joins %}
  {%- if not _2 %}
    {%- set _1=[] %}
    {%- for each in subject.joins %}
      {%- if not _1 %}
        {%- if each.split()[2]==table %}
          {%- do _1.append(true) %}
        {%- endif %}
      {%- endif %}
    {%- endfor %}
    {%- set _2=not (_1!=[]) %}
  {%- endif %}
  {%- if _2 %}
    {%- do sqlenc.draft__add_once(subject.joins,own) %}
    {{- table }}
  {%- else %}
    {%- set alias=sqlenc.draft__free_name(draft.taken,subject.stem~"_map") %}
    {%- do subject.joins.append(sqlenc.layout__join(table~" AS "~alias,[form|replace("{x}",alias~"."~column)~" = "~form|replace("{x}",key)])) %}
    {{- alias }}
  {%- endif %}
{%- endmacro %}

{%- macro maps__joined_match(table,value) %}
  {%- do return({"branches":[sqlenc.layout__when(table~".level IS NOT NULL",value)],"absent":table~".level IS NULL","value":value,"tests":[]}) %}
{%- endmacro %}

{%- macro maps__match_joined(draft,subject,owned,values,type_name) %}
  {%- set dialect=draft.dialect %}
  {%- set rows=[] %}
  {%- for spelled,value in zip(owned.values(),values) %}
    {%- for each in spelled %}
      {%- do rows.append([sqlenc.text__quoted(each,"'",dialect.escapes),value]) %}
    {%- endfor %}
  {%- endfor %}
  {%- set table=sqlenc.maps__constant_table(draft,subject.stem~"_map",{"level":"text","code":type_name},rows) %}
  {%- set alias=sqlenc.maps__join_constants(draft,subject,table,"level",sqlenc.keys__key_sql(dialect,subject["values"]),dialect.unpadded) %}
  {%- do return(sqlenc.maps__joined_match(alias,alias~".code")) %}
{%- endmacro %}

{%- macro maps__match_listed(draft,subject,keys,values,type_name,prefers_join=false) %}
  {%- set dialect,width=(draft.dialect,subject["values"]|length) %}
  {%- set owned=sqlenc.keys__owned_spellings(keys,width) %}
  {%- if keys and not draft.inline and (keys|length>12 or width>1 or prefers_join) %}
    {%- do return(sqlenc.maps__match_joined(draft,subject,owned,values,type_name)) %}
  {%- endif %}
  {%- set text=dialect.unpadded|replace("{x}",sqlenc.keys__key_sql(dialect,subject["values"])) %}
  {%- set literals=[] %}
  {%- for key in keys %}
    {%- do literals.append(sqlenc.keys__literals_of(dialect,owned[key])) %}
  {%- endfor %}
  {%- set tests=[] %}
  {%- for each in literals %}
    {%- do tests.append(sqlenc.layout__one_of(text,each)) %}
  {%- endfor %}
  {%- set _1=[] %}
  {%- for each in literals %}
    {%- do _1.extend(each) %}
  {%- endfor %}
  {%- set absent="NOT ("~sqlenc.layout__one_of(text,_1)~")" %}
  {%- set _2=[] %}
  {%- for test,value in zip(tests,values) %}
    {%- do _2.append(sqlenc.layout__when(test,value)) %}
  {%- endfor %}
  {%- do return({"branches":_2,"absent":absent,"tests":tests,"value":""}) %}
{%- endmacro %}

{%- macro maps__is_listed(dialect,levels,values) %}
  {%- set _1=[] %}
  {%- for key in levels %}
    {%- if key is not none %}
      {%- do _1.append(key) %}
    {%- endif %}
  {%- endfor %}
  {%- set owned=sqlenc.keys__owned_spellings(_1,values|length) %}
  {%- set _3=sqlenc.keys__key_sql(dialect,values) %}
  {%- set _2=[] %}
  {%- for key in owned.values() %}
    {%- do _2.extend(key) %}
  {%- endfor %}
  {%- set among=sqlenc.keys__is_among(dialect,_3,_2) %}
  {{- "("~among~" OR "~values[0]~" IS NULL)" if none in levels else among }}
{%- endmacro %}

{%- macro maps__is_unlisted(draft,feature) %}
  {%- if feature.levels is none %}
    {{- "" }}
  {%- else %}
    {{- "NOT ("~sqlenc.maps__is_listed(draft.dialect,feature.levels,sqlenc.draft__columns_sql(draft,feature.columns))~")" }}
  {%- endif %}
{%- endmacro %}
