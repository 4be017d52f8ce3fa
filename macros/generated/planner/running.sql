{# Generated from sqlenc/planner/running.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro running__running_sums(draft,rows,kept,order,frame,terms) %}
  {%- set levels=[] %}
  {%- for name in kept %}
    {%- if name.startswith("level") %}
      {%- do levels.append(name) %}
    {%- endif %}
  {%- endfor %}
  {%- set _2=sqlenc.layout__over(levels or ["block"],order,frame) %}
  {%- set _1={} %}
  {%- for name in terms %}
    {%- do _1.update({name:""}) %}
  {%- endfor %}
  {%- set window,starts=(_2,_1) %}
  {%- if not levels %}
    {%- set rows=sqlenc.totals__with_head_starts(draft,rows,[],sqlenc.layout__fill(draft.dialect.divide,{"a":"("~order[0]~")","b":"86400000000"}),terms) %}
    {%- set starts={} %}
    {%- for name in terms %}
      {%- do starts.update({name:name~"_before + "}) %}
    {%- endfor %}
  {%- endif %}
  {%- set items=[] %}
  {%- for name,term in terms.items() %}
    {%- do items.append(starts[name]~"COALESCE(SUM("~term~") "~window~", 0) AS "~name) %}
  {%- endfor %}
  {{- sqlenc.layout__select(kept+items,"FROM "~rows) }}
{%- endmacro %}

{%- macro running__delayed_sums(draft,stem,cells,levels,names,holdout) %}
  {%- set shifts=[["0","0"],["1",holdout.delay|string]] %}
  {%- do shifts.extend([["-1",(holdout.delay+holdout.window)|string]] if holdout.window>0 else []) %}
  {%- set events=sqlenc.maps__constant_table(draft,"events",{"direction":"integer","later_by":"bigint"},shifts) %}
  {%- set terms={} %}
  {%- for name in names %}
    {%- do terms.update({name:"direction * "~name}) %}
  {%- endfor %}
  {%- set size="n" %}
  {%- if holdout.window>0 and draft.job.spec.weight is not none %}
    {%- do terms.update({"moments":"CASE WHEN n > 0 THEN direction ELSE 0 END"}) %}
    {%- set size="CASE WHEN moments > 0 THEN n ELSE 0 END AS n" %}
  {%- endif %}
  {%- set order,kept=(["turn_1 + later_by","ABS(direction)"],levels|list+["turn_1","direction"]) %}
  {%- set sql=sqlenc.running__running_sums(draft,cells~"\nCROSS JOIN "~events,kept,order,"ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW",terms) %}
  {%- set timeline=sqlenc.draft__add_cte(draft,stem~"_timeline",sql) %}
  {{- sqlenc.layout__select(levels|list+["turn_1",size]+names[1:]|list,"FROM "~timeline~"\nWHERE direction = 0") }}
{%- endmacro %}

{%- macro running__join_earlier(draft,training,grouping,outcomes,holdout) %}
  {%- set by={} %}
  {%- for column in training.turns[holdout.key] %}
    {%- set index=loop.index0 %}
    {%- do by.update({"turn_"~(index+1):column}) %}
  {%- endfor %}
  {%- set cells=sqlenc.grouping__cells_table(draft,training,grouping,outcomes,by) %}
  {%- set levels,names=(["level"] if grouping["keys"]|length==1 else sqlenc.keys__numbered_levels(grouping["keys"]|length),sqlenc.statistics__summed_columns(outcomes)) %}
  {%- if holdout.delay+holdout.window>0 %}
    {%- set sql=sqlenc.running__delayed_sums(draft,grouping.stem,cells,levels,names,holdout) %}
  {%- else %}
    {%- set _2=levels+by|list %}
    {%- set _3=by|list %}
    {%- set _1={} %}
    {%- for name in names %}
      {%- do _1.update({name:name}) %}
    {%- endfor %}
    {%- set sql=sqlenc.running__running_sums(draft,cells,_2,_3,"ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING",_1) %}
  {%- endif %}
  {%- set table=sqlenc.draft__add_cte(draft,grouping.stem~"_earlier",sql) %}
  {%- set turns={} %}
  {%- for name,turn in zip(by|list,training.row_turns[holdout.key]) %}
    {%- do turns.update({name:turn}) %}
  {%- endfor %}
  {%- do sqlenc.draft__add_once(draft.joins,sqlenc.keys__level_join(draft.dialect,table,grouping.row_keys,turns)) %}
  {{- table }}
{%- endmacro %}

{%- macro running__join_overall_past(draft,training,outcomes,holdout) %}
  {%- set everything={"stem":"overall","rows":training.table,"keys":[],"row_keys":[],"levels":"","join":""} %}
  {{- sqlenc.running__join_earlier(draft,training,everything,outcomes,holdout) }}
{%- endmacro %}
