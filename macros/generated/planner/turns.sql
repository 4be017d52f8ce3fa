{# Generated from sqlenc/planner/turns.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro turns__supervised_features(draft) %}
  {%- set _1=[] %}
  {%- for feature in draft.features %}
    {%- if feature.holdout is not none %}
      {%- do _1.append(feature) %}
    {%- endif %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro turns__holdouts_in_use(draft) %}
  {%- set holdouts={} %}
  {%- for each in draft.features %}
    {%- if each.holdout is not none %}
      {%- do holdouts.update({each.holdout.key:each.holdout}) %}
    {%- endif %}
  {%- endfor %}
  {%- set _1=[] %}
  {%- for each in holdouts.values() %}
    {%- if draft.job.step!="fit" or each.window>0 %}
      {%- do _1.append(each) %}
    {%- endif %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro turns__orders_each_row(draft,holdout) %}
  {%- set ids=draft.job.id %}
  {%- set _2=holdout.type=="ordered" and ids|length>0 %}
  {%- if _2 %}
    {%- set _1=[] %}
    {%- for each in ids %}
      {%- if not (each in (holdout.columns or ids)) %}
        {%- do _1.append(true) %}
      {%- endif %}
    {%- endfor %}
    {%- set _2=not _1 %}
  {%- endif %}
  {%- do return(_2) %}
{%- endmacro %}

{%- macro turns__given_turns(draft,holdout) %}
  {%- if holdout.type=="kfold" %}
    {%- do return([sqlenc.chance__own_fold_sql(draft,holdout)]) %}
  {%- endif %}
  {%- if holdout.type=="time" %}
    {%- do return([sqlenc.roles__moment_sql(draft,holdout.columns[0])]) %}
  {%- endif %}
  {%- set _1=[] %}
  {%- for column in holdout.columns %}
    {%- do _1.append(sqlenc.roles__order_sql(draft,column)) %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro turns__turn_sql(draft,holdout) %}
  {%- set hashed=sqlenc.chance__hashed_columns(draft,holdout) %}
  {%- if hashed %}
    {%- do return(sqlenc.chance__hashed_turns(draft,holdout,sqlenc.chance__id_number_sql(draft,hashed),draft.target_sql~" IS NULL")) %}
  {%- endif %}
  {%- do return(sqlenc.turns__given_turns(draft,holdout)) %}
{%- endmacro %}

{%- macro turns__uses_id(draft) %}
  {%- for holdout in sqlenc.turns__holdouts_in_use(draft) %}
    {%- if holdout.hashes_id or sqlenc.turns__orders_each_row(draft,holdout) %}
      {%- do return(true) %}
    {%- endif %}
  {%- endfor %}
  {%- set _2=draft.job.step!="fit" %}
  {%- if _2 %}
    {%- set _1=[] %}
    {%- for each in sqlenc.turns__supervised_features(draft) %}
      {%- if each.options["sigma"]>0 %}
        {%- do _1.append(true) %}
      {%- endif %}
    {%- endfor %}
    {%- set _2=_1!=[] %}
  {%- endif %}
  {%- do return(_2) %}
{%- endmacro %}
