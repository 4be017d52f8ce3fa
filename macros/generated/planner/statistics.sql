{# Generated from sqlenc/planner/statistics.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro statistics__table_items(outcomes,uses,totals) %}
  {%- set items=[totals["n"]~" AS table_n"] if "table_n" in uses else [] %}
  {%- for suffix in ([""] if outcomes|length==1 else sqlenc.grouping__numbered_suffixes(outcomes)) %}
    {%- set total=totals["total"~suffix] %}
    {%- do items.extend([total~" AS table_total"~suffix] if "table_total" in uses else []) %}
    {%- set divided="("~total~")\n  /" if " - " in total else total~" /" %}
    {%- do items.append(divided~" NULLIF("~totals["n"]~", 0) AS prior_mean"~suffix) %}
  {%- endfor %}
  {%- do return(items) %}
{%- endmacro %}

{%- macro statistics__summed_columns(outcomes) %}
  {%- set _1=[] %}
  {%- for suffix in ([""] if outcomes|length==1 else sqlenc.grouping__numbered_suffixes(outcomes)) %}
    {%- do _1.append("total"~suffix) %}
  {%- endfor %}
  {%- do return(["n"]+_1) %}
{%- endmacro %}

{%- macro statistics__with_table_statistics(draft,stem,table,outcomes,uses,fit) %}
  {%- set window=sqlenc.layout__over(fit,[]) %}
  {%- set _1={} %}
  {%- for name in sqlenc.statistics__summed_columns(outcomes) %}
    {%- do _1.update({name:"SUM("~name~") "~window}) %}
  {%- endfor %}
  {%- set items=["*"]+sqlenc.statistics__table_items(outcomes,uses,_1)|list %}
  {%- if "level_count" in uses %}
    {%- set count="SUM(CASE WHEN n > 0 THEN 1 ELSE 0 END) "~window %}
    {%- do items.append("CAST("~count~" AS "~draft.dialect.types["double"]~") AS level_count") %}
  {%- endif %}
  {%- set stats=sqlenc.draft__add_cte(draft,stem~"_stats",sqlenc.layout__select(items,"FROM "~table)) %}
  {{- sqlenc.statistics__with_table_spread(draft,stem,stats,window) if "table_spread" in uses else stats }}
{%- endmacro %}

{%- macro statistics__with_table_spread(draft,stem,stats,window) %}
  {%- set items=["*","SUM(spread + n * POWER(total / NULLIF(n, 0) - prior_mean, 2)) "~window~" AS table_spread"] %}
  {{- sqlenc.draft__add_cte(draft,stem~"_spreads",sqlenc.layout__select(items,"FROM "~stats)) }}
{%- endmacro %}

{%- macro statistics__with_level_count(draft,stem,items,cells) %}
  {%- set stats=sqlenc.draft__add_cte(draft,stem~"_stats","-- Each fold gets the sums of the other folds.\n"+sqlenc.layout__select(items|list+["n AS own_n"],"FROM "~cells)) %}
  {%- set count="FLOOR(SUM(own_n / NULLIF(own_n + n, 0)) OVER () + 0.5)\n  - SUM(CASE WHEN own_n > 0 AND n = 0 THEN 1 ELSE 0 END) OVER (PARTITION BY fold)" %}
  {{- sqlenc.draft__add_cte(draft,stem~"_counted",sqlenc.layout__select(["*",count~" AS level_count"],"FROM "~stats)) }}
{%- endmacro %}

{%- macro statistics__others_by_windows(levels,outcomes,uses) %}
  {%- set window,names=(sqlenc.layout__over(levels,[]),sqlenc.statistics__summed_columns(outcomes)) %}
  {%- set _1=[] %}
  {%- for name in names %}
    {%- do _1.append("SUM("~name~") "~window~" - "~name~" AS "~name) %}
  {%- endfor %}
  {%- set items=levels|list+["fold"]+_1 %}
  {%- set totals={} %}
  {%- for name in names %}
    {%- do totals.update({name:"SUM("~name~") OVER () - SUM("~name~") OVER (PARTITION BY fold)"}) %}
  {%- endfor %}
  {%- do return(items+sqlenc.statistics__table_items(outcomes,uses,totals)) %}
{%- endmacro %}

{%- macro statistics__others_by_joins(draft,training,grouping,cells,outcomes,uses,fold) %}
  {%- set levels,names=(["level"] if grouping["keys"]|length==1 else sqlenc.keys__numbered_levels(grouping["keys"]|length),sqlenc.statistics__summed_columns(outcomes)) %}
  {%- set _1=[] %}
  {%- for name in names %}
    {%- do _1.append("SUM("~name~") AS "~name) %}
  {%- endfor %}
  {%- set items=levels|list+_1 %}
  {%- set whole=sqlenc.draft__add_cte(draft,grouping.stem~"_totals",sqlenc.layout__select(items,"FROM "~cells~("\nGROUP BY "~levels|join(", ") if levels else ""))) %}
  {%- set ungrouped={"stem":"fold","rows":training.table,"keys":[],"row_keys":[],"levels":"","join":""} %}
  {%- set folds=sqlenc.grouping__cells_table(draft,training,ungrouped,outcomes,{"fold":fold}) %}
  {%- set _2={} %}
  {%- for name in names %}
    {%- do _2.update({name:"SUM("~name~") OVER () - "~name}) %}
  {%- endfor %}
  {%- set items=["fold"]+sqlenc.statistics__table_items(outcomes,uses,_2)|list %}
  {%- set table=sqlenc.draft__add_cte(draft,"other_folds",sqlenc.layout__select(items,"FROM "~folds)) %}
  {%- set keys=[] %}
  {%- for level in levels %}
    {%- do keys.append("own."~level) %}
  {%- endfor %}
  {%- set joins=[sqlenc.keys__level_join(draft.dialect,whole,keys,{},"whole"),sqlenc.layout__join(table,[table~".fold = own.fold"])] %}
  {%- set _3=[] %}
  {%- for name in names %}
    {%- do _3.append("whole."~name~" - own."~name~" AS "~name) %}
  {%- endfor %}
  {%- set items=keys|list+_3+[table~".*"] %}
  {{- sqlenc.layout__select(items,(["FROM "~cells~" AS own"]+joins|list)|join("\n")) }}
{%- endmacro %}

{%- macro statistics__additive_statistics(draft,training,grouping,outcomes,uses,fold) %}
  {%- set stem,levels=(grouping.stem,["level"] if grouping["keys"]|length==1 else sqlenc.keys__numbered_levels(grouping["keys"]|length)) %}
  {%- if not fold %}
    {{- sqlenc.statistics__with_table_statistics(draft,stem,sqlenc.grouping__cells_table(draft,training,grouping,outcomes,{}),outcomes,uses,[]) }}
  {%- else %}
    {%- set cells=sqlenc.grouping__cells_table(draft,training,grouping,outcomes,{"fold":fold}) %}
    {%- if "level_count" in uses %}
      {{- sqlenc.statistics__with_level_count(draft,stem,sqlenc.statistics__others_by_windows(levels,outcomes,uses),cells) }}
    {%- else %}
      {%- if draft.dialect.prefers_joins and training.is_stored %}
        {%- set sql=sqlenc.statistics__others_by_joins(draft,training,grouping,cells,outcomes,uses,fold) %}
      {%- else %}
        {%- set sql=sqlenc.layout__select(sqlenc.statistics__others_by_windows(levels,outcomes,uses),"FROM "~cells) %}
      {%- endif %}
      {{- sqlenc.draft__add_cte(draft,stem~"_stats","-- Each fold gets the sums of the other folds.\n"+sql) }}
    {%- endif %}
  {%- endif %}
{%- endmacro %}
