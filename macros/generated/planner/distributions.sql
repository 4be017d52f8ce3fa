{# Generated from sqlenc/planner/distributions.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro distributions__visible(draft,training,stem,table,fold,kept,hidden) %}
  {%- if not fold %}
    {{- table }}
  {%- else %}
    {%- set items=[] %}
    {%- for name,blank in hidden.items() %}
      {%- do items.append("CASE WHEN own.fold = folds.fold THEN "~blank~" ELSE "~name~" END AS "~name) %}
    {%- endfor %}
    {%- set rows="FROM "~table~" AS own\nCROSS JOIN "~sqlenc.draft__add_cte(draft,"folds","SELECT DISTINCT "~(fold if fold=="fold" else fold+" AS fold")~"\nFROM "~training.table)~" AS folds" %}
    {{- sqlenc.draft__add_cte(draft,stem~"_visible",sqlenc.layout__select(kept|list+["folds.fold AS fold"]+items|list,rows)) }}
  {%- endif %}
{%- endmacro %}

{%- macro distributions__spreads_table(draft,training,grouping,outcome,fold,has_spread) %}
  {%- set stem,levels=(grouping.stem,["level"] if grouping["keys"]|length==1 else sqlenc.keys__numbered_levels(grouping["keys"]|length)) %}
  {%- set by={"fold":fold or "0"} %}
  {%- do by.update({"weight":"weight"} if has_spread and training.weight else {}) %}
  {%- set cells=sqlenc.grouping__cells_table(draft,training,grouping,[outcome],by,has_spread) %}
  {%- if not fold and by|length==1 %}
    {{- cells }}
  {%- else %}
    {%- set hidden={} %}
    {%- for name in (["n","total","spread"] if has_spread else ["n","total"]) %}
      {%- do hidden.update({name:"0"}) %}
    {%- endfor %}
    {%- set cells,fit=(sqlenc.distributions__visible(draft,training,stem,cells,fold,levels,hidden),levels|list+["fold"]) %}
    {%- set items=fit|list+["SUM(n) AS n","SUM(total) AS total"] %}
    {%- if has_spread %}
      {%- set mean="SUM(total) "~sqlenc.layout__over(fit,[])~" / NULLIF(SUM(n) "~sqlenc.layout__over(fit,[])~", 0) AS level_mean" %}
      {%- set cells=sqlenc.draft__add_cte(draft,stem~"_centred",sqlenc.layout__select(["*",mean],"FROM "~cells)) %}
      {%- do items.append("COALESCE(SUM(spread + n * POWER(total / NULLIF(n, 0) - level_mean, 2)), 0) AS spread") %}
    {%- endif %}
    {{- sqlenc.draft__add_cte(draft,stem~"_merged",sqlenc.layout__select(items,"FROM "~cells~("\nGROUP BY "~fit|join(", ") if fit else ""))) }}
  {%- endif %}
{%- endmacro %}

{%- macro distributions__quantile_sql(quantile) %}
  {%- set start=quantile~" * (level_n - 1)" %}
  {%- set overlap="GREATEST(LEAST(passed, "~start~" + 1) - GREATEST(passed - n, "~start~"), 0)" %}
  {{- "SUM(y * "~overlap~")\n  / NULLIF(SUM("~overlap~"), 0)" }}
{%- endmacro %}

{%- macro distributions__quantiles_table(draft,training,grouping,outcome,fold,quantiles) %}
  {%- set dialect,stem,levels,y=(draft.dialect,grouping.stem,["level"] if grouping["keys"]|length==1 else sqlenc.keys__numbered_levels(grouping["keys"]|length),training.outcomes[outcome]) %}
  {%- set fit=levels|list+["fold"] %}
  {%- if dialect.quantile and not training.weight %}
    {%- set items=sqlenc.keys__as_levels(grouping["keys"])|list+[(fold or "0")~" AS fold",y~" AS y"] %}
    {%- set rows=sqlenc.draft__add_cte(draft,stem~"_targets",sqlenc.layout__select(items,"FROM "~grouping.rows)) %}
    {%- set rows=sqlenc.distributions__visible(draft,training,stem,rows,fold,levels,{"y":"NULL"}) %}
    {%- set items=fit|list+[sqlenc.keys__cast(dialect,"COUNT(y)","double")~" AS n","SUM(y) AS total"] %}
    {%- for name,q in quantiles.items() %}
      {%- do items.append(sqlenc.layout__fill(dialect.quantile,{"x":"y","q":q|string})~" AS "~name) %}
    {%- endfor %}
    {{- sqlenc.draft__add_cte(draft,stem~"_quantiles",sqlenc.layout__select(items,"FROM "~rows~("\nGROUP BY "~fit|join(", ") if fit else ""))) }}
  {%- else %}
    {%- set cells=sqlenc.grouping__cells_table(draft,training,grouping,[outcome],{"fold":fold or "0","y":y}) %}
    {%- set cells=sqlenc.distributions__visible(draft,training,stem,cells,fold,levels|list+["y"],{"n":"0","total":"0"}) %}
    {%- set items=["*","SUM(n) "~sqlenc.layout__over(fit,[])~" AS level_n","SUM(n) "~sqlenc.layout__over(fit,["y"],"ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW")~" AS passed"] %}
    {%- if not levels %}
      {%- set cells=sqlenc.totals__with_head_starts(draft,cells,fit,sqlenc.layout__fill("CAST(FLOOR(SIGN(y) * LN(1 + ABS(y)) * 200) AS {bigint})",dialect.types),{"n":"n"}) %}
      {%- set passed="n_before + SUM(n) "~sqlenc.layout__over(fit|list+["block"],["y"],"ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW")~" AS passed" %}
      {%- set items=["fold","y","n","total","n_overall AS level_n",passed] %}
    {%- endif %}
    {%- set lined_up=sqlenc.draft__add_cte(draft,stem~"_lined_up",sqlenc.layout__select(items,"FROM "~cells)) %}
    {%- set _1=[] %}
    {%- for name,q in quantiles.items() %}
      {%- do _1.append(sqlenc.distributions__quantile_sql(q)~" AS "~name) %}
    {%- endfor %}
    {%- set items=fit|list+["SUM(n) AS n","SUM(total) AS total"]+_1 %}
    {{- sqlenc.draft__add_cte(draft,stem~"_quantiles",sqlenc.layout__select(items,"FROM "~lined_up~("\nGROUP BY "~fit|join(", ") if fit else ""))) }}
  {%- endif %}
{%- endmacro %}

{%- macro distributions__full_statistics(draft,training,grouping,outcome,uses,fold,quantiles) %}
  {%- if not quantiles %}
    {%- set table=sqlenc.distributions__spreads_table(draft,training,grouping,outcome,fold,"spread" in uses or "table_spread" in uses) %}
    {{- sqlenc.statistics__with_table_statistics(draft,grouping.stem,table,[outcome],uses,["fold"]) }}
  {%- else %}
    {%- set named={} %}
    {%- for quantile in quantiles %}
      {%- set index=loop.index0 %}
      {%- do named.update({"level_quantile_"~(index+1):quantile}) %}
    {%- endfor %}
    {%- set table=sqlenc.distributions__quantiles_table(draft,training,grouping,outcome,fold,named) %}
    {%- set stats=sqlenc.statistics__with_table_statistics(draft,grouping.stem,table,[outcome],uses,["fold"]) %}
    {%- set named={} %}
    {%- for quantile in quantiles %}
      {%- set index=loop.index0 %}
      {%- do named.update({"table_quantile_"~(index+1):quantile}) %}
    {%- endfor %}
    {%- set overall=sqlenc.distributions__quantiles_table(draft,training,dict(grouping,stem="overall",keys=[]),outcome,fold,named) %}
    {%- set _1=[] %}
    {%- for name in named %}
      {%- do _1.append("overall."~name~" AS "~name) %}
    {%- endfor %}
    {%- set items=["stats.*"]+_1 %}
    {%- set rows="FROM "~stats~" AS stats\nLEFT JOIN "~overall~" AS overall ON overall.fold = stats.fold" %}
    {{- sqlenc.draft__add_cte(draft,grouping.stem~"_against_overall",sqlenc.layout__select(items,rows)) }}
  {%- endif %}
{%- endmacro %}
