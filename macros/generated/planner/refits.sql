{# Generated from sqlenc/planner/refits.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro refits__statistic_names(outcomes,outcome,table="") %}
  {%- set prefix,suffix=(table~"." if table else "","" if outcomes|length==1 else "_"~outcome) %}
  {%- do return({"n":prefix~"n","total":prefix~"total"~suffix,"spread":prefix~"spread","table_n":prefix~"table_n","table_total":prefix~"table_total"~suffix,"table_spread":prefix~"table_spread","level_count":prefix~"level_count","prior":prefix~"prior_mean"~suffix}) %}
{%- endmacro %}

{%- macro refits__refitted_statistics(draft,training,grouping,codes,uses,fold) %}
  {%- set _1=[] %}
  {%- for each in codes %}
    {%- if each.quantile is not none %}
      {%- do _1.append(each.quantile) %}
    {%- endif %}
  {%- endfor %}
  {%- set code,quantiles=(codes[0],_1) %}
  {%- set recipe,stats=(code.feature.recipe,sqlenc.distributions__full_statistics(draft,training,grouping,code.outcome,uses,fold,quantiles)) %}
  {%- set holes=dict(code.feature.holes) %}
  {%- do holes.update(sqlenc.refits__statistic_names([code.outcome],code.outcome)) %}
  {%- do holes.update({"stats":stats,"previous":stats}) %}
  {%- for name in recipe.sequence %}
    {%- set table=sqlenc.draft__add_cte(draft,grouping.stem~"_"~name,sqlenc.layout__fill(recipe.steps[name],holes)) %}
    {%- do holes.update({name:table,"previous":table}) %}
  {%- endfor %}
  {{- holes["previous"] }}
{%- endmacro %}

{%- macro refits__with_parent(draft,training,code,stem,stats,fold) %}
  {%- set parent=sqlenc.refits__fit_of(draft,training,[code.above[0]],fold,[]) %}
  {%- set levels=sqlenc.keys__level_columns(code.feature.columns|length+code.feature.parents|length)[code.feature.columns|length:] %}
  {%- set _1=[] %}
  {%- for level in levels %}
    {%- do _1.append("stats."~level) %}
  {%- endfor %}
  {%- set keys,others=(_1,{"fold":"stats.fold"} if fold else {}) %}
  {%- set rows="FROM "~stats~" AS stats\n"~sqlenc.keys__level_join(draft.dialect,parent.table,keys,others,"parent") %}
  {{- sqlenc.draft__add_cte(draft,stem~"_inherited",sqlenc.layout__select(["stats.*","parent.code AS inherited"],rows)) }}
{%- endmacro %}

{%- macro refits__fit_of(draft,training,codes,fold,shown) %}
  {%- set first,grouping=(codes[0],sqlenc.grouping__grouping_of(draft,training,codes[0].feature)) %}
  {%- set outcomes=sqlenc.grouping__outcomes_of(codes) %}
  {%- set uses=shown+sqlenc.grouping__uses_of(codes) %}
  {%- if first.feature.recipe.additive %}
    {%- set stats=sqlenc.statistics__additive_statistics(draft,training,grouping,outcomes,uses,fold) %}
  {%- else %}
    {%- set stats=sqlenc.refits__refitted_statistics(draft,training,grouping,codes,uses,fold) %}
  {%- endif %}
  {%- if first.feature.parents %}
    {%- set stats=sqlenc.refits__with_parent(draft,training,first,grouping.stem,stats,fold) %}
  {%- endif %}
  {%- set levels=["level"] if grouping["keys"]|length==1 else sqlenc.keys__numbered_levels(grouping["keys"]|length) %}
  {%- set passed={} %}
  {%- for name in shown %}
    {%- for outcome in outcomes %}
      {%- do passed.update({sqlenc.refits__statistic_names(outcomes,outcome)[name]:true}) %}
    {%- endfor %}
  {%- endfor %}
  {%- set items,columns=(levels|list+(["fold"] if fold else [])+passed|list,{}) %}
  {%- for code in codes %}
    {%- set index=loop.index0 %}
    {%- set quantiles={"level_quantile":"level_quantile_"~(index+1),"table_quantile":"table_quantile_"~(index+1)} %}
    {%- set _2=dict(sqlenc.refits__statistic_names(outcomes,code.outcome)) %}
    {%- do _2.update(quantiles) %}
    {%- set feature,own=(code.feature,_2) %}
    {%- set column="code" if codes|length==1 else feature.type~"_"~(index+1) %}
    {%- do columns.update({feature.name:column}) %}
    {%- set holes=dict(own,prior="inherited") if feature.parents else own %}
    {%- do items.append(sqlenc.codes__code_sql(draft.dialect,feature,holes,levels,true)~" AS "~column) %}
    {%- if draft.job.step=="fit" %}
      {%- set _3=dict(feature.holes) %}
      {%- do _3.update(own) %}
      {%- do items.append(sqlenc.layout__fill(feature.recipe.neutral,_3)~" AS "~column~"_neutral") %}
    {%- endif %}
  {%- endfor %}
  {%- set table=sqlenc.draft__add_cte(draft,grouping.stem~"_codes",sqlenc.layout__select(items,"FROM "~stats)) %}
  {%- do return({"table":table,"grouping":grouping,"outcomes":outcomes,"columns":columns}) %}
{%- endmacro %}

{%- macro refits__joined_fit(draft,training,codes,holdout,shown) %}
  {%- set fold=training.turns[holdout.key][0] if holdout.type=="kfold" else "" %}
  {%- set others={"fold":training.row_turns[holdout.key][0]} if fold else {} %}
  {%- if fold and training.is_stored %}
    {%- set folds=sqlenc.draft__add_cte(draft,"folds","SELECT DISTINCT "~(fold if fold=="fold" else fold+" AS fold")~"\nFROM "~training.table) %}
    {%- do sqlenc.draft__add_once(draft.joins,sqlenc.layout__join(folds,[folds~".fold = "~others["fold"]])) %}
    {%- do others.update({"fold":folds~".fold"}) %}
  {%- endif %}
  {%- set fit=sqlenc.refits__fit_of(draft,training,codes,fold,shown) %}
  {%- do sqlenc.draft__add_once(draft.joins,sqlenc.keys__level_join(draft.dialect,fit.table,fit.grouping.row_keys,others)) %}
  {%- do return(fit) %}
{%- endmacro %}
