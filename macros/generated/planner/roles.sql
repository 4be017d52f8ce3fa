{# Generated from sqlenc/planner/roles.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro roles__moment_sql(draft,column) %}
  {{- draft.dialect.moment|replace("{x}",draft.prefix+sqlenc.text__identifier(draft.dialect,column)|replace("\n","\u0000")) }}
{%- endmacro %}

{%- macro roles__order_sql(draft,column) %}
  {{- draft.prefix+sqlenc.text__identifier(draft.dialect,column)|replace("\n","\u0000") }}
{%- endmacro %}

{%- macro roles__is_label_sql(draft,label) %}
  {%- set accepted,text=(sqlenc.keys__owned_spellings(draft.target.labels,1)[label],draft.dialect.text|replace("{x}",draft.target_sql)) %}
  {%- set branches=[sqlenc.layout__when(sqlenc.layout__one_of(draft.dialect.unpadded|replace("{x}",text),sqlenc.keys__literals_of(draft.dialect,accepted)),"1"),sqlenc.layout__when(draft.target_sql~" IS NOT NULL","0")] %}
  {{- sqlenc.keys__cast(draft.dialect,sqlenc.layout__case(branches,"NULL"),"double") }}
{%- endmacro %}

{%- macro roles__outcome_sql(draft,outcome) %}
  {%- set target=draft.target %}
  {{- sqlenc.roles__is_label_sql(draft,target.labels[outcome]) if target.labels else draft.dialect.number|replace("{x}",draft.prefix+sqlenc.text__identifier(draft.dialect,target.column)|replace("\n","\u0000")) }}
{%- endmacro %}

{%- macro roles__weight_sql(draft) %}
  {%- set column=draft.job.spec.weight %}
  {%- if column is none %}
    {{- "" }}
  {%- else %}
    {%- set number,value=(draft.dialect.number|replace("{x}",draft.prefix+sqlenc.text__identifier(draft.dialect,column)|replace("\n","\u0000")),draft.prefix+sqlenc.text__identifier(draft.dialect,column)|replace("\n","\u0000")) %}
    {%- set branches=[sqlenc.layout__when(number~" BETWEEN 0 AND 1e37",number)] %}
    {%- set _1=[] %}
    {%- for feature in draft.job.spec.features %}
      {%- if feature.holdout is not none %}
        {%- do _1.append(true) %}
      {%- endif %}
    {%- endfor %}
    {%- if _1!=[] %}
      {%- do branches.append(sqlenc.layout__when(value~" IS NULL AND "~(draft.target_sql~" IS NULL"),"0")) %}
    {%- endif %}
    {%- set message="the weight `"~column~"` must be a number of 0 or more. Mend the row or filter it out." %}
    {%- set always=value~" IS NULL OR "~value~" IS NOT NULL" %}
    {{- sqlenc.layout__case(branches|list+[sqlenc.draft__refusal(draft.dialect,always,message,draft.dialect.text|replace("{x}",value))],"NULL") }}
  {%- endif %}
{%- endmacro %}

{%- macro roles__null_refusal(draft,column,value,role) %}
  {%- set message="the "~role~" `"~column~"` is NULL in a training row. Fill it in or filter the row out." %}
  {{- sqlenc.draft__refusal(draft.dialect,value~" IS NULL",message) }}
{%- endmacro %}

{%- macro roles__stated_ids(draft) %}
  {%- set _1=[] %}
  {%- for column in draft.job.id %}
    {%- if column!="" %}
      {%- do _1.append(column) %}
    {%- endif %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}
