{# Generated from sqlenc/planner/grouping.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro grouping__within_window(draft,training,holdout) %}
  {%- set moment,rows=(training.turns[holdout.key][0],training.table) %}
  {%- set sql="SELECT MAX("~moment~") AS latest\nFROM "~rows~"\nWHERE "~training.outcomes[0]~" IS NOT NULL" %}
  {{- rows~"\nCROSS JOIN "~sqlenc.draft__add_cte(draft,"last_moment",sql)~"\nWHERE "~moment~" >= latest - "~holdout.window }}
{%- endmacro %}

{%- macro grouping__pooled(draft,training,feature,plain) %}
  {%- set dialect,stem,keys,row_keys=(draft.dialect,plain.stem,plain["keys"],plain.row_keys) %}
  {%- set labelled=plain.rows~"\nWHERE "~training.outcomes[0]~" IS NOT NULL" %}
  {%- set levels=sqlenc.levels__level_table(draft,feature,{"stem":stem,"source":labelled,"keys":keys,"weight":training.weight,"ids":[]}) %}
  {%- if draft.job.step!="fit" %}
    {%- do sqlenc.draft__add_once(draft.joins,sqlenc.keys__level_join(dialect,levels,row_keys,{})) %}
  {%- endif %}
  {%- set pools=[levels~".position * (1 - "~levels~".pooled)",levels~".position * (1 - "~levels~".pooled)"] %}
  {%- if feature.options["handle_unknown"]=="infrequent" %}
    {%- set strays=[] %}
    {%- for each in [keys,row_keys] %}
      {%- do strays.append("CASE WHEN "~each[0]~" IS NOT NULL THEN 0 END" if each|length==1 else "0") %}
    {%- endfor %}
    {%- set pools=[] %}
    {%- for stray in strays %}
      {%- do pools.append("COALESCE("~(levels~".position * (1 - "~levels~".pooled)")~", "~stray~")") %}
    {%- endfor %}
  {%- endif %}
  {%- set join=sqlenc.keys__level_join(dialect,levels,keys,{}) %}
  {%- do return({"stem":stem~"_pooled","rows":plain.rows~"\n"~join,"keys":pools[:1],"row_keys":pools[1:],"levels":levels,"join":join}) %}
{%- endmacro %}

{%- macro grouping__grouping_of(draft,training,feature) %}
  {%- set columns,holdout,rows=(feature.columns+feature.parents,feature.holdout,training.table) %}
  {%- if draft.job.step=="fit" and holdout is not none and holdout.window>0 %}
    {%- set rows=sqlenc.grouping__within_window(draft,training,holdout) %}
  {%- endif %}
  {%- set _1=[] %}
  {%- for column in columns %}
    {%- do _1.append(training.aliases[column]) %}
  {%- endfor %}
  {%- set keys=sqlenc.keys__group_keys(draft.dialect,_1) %}
  {%- set row_keys=sqlenc.keys__group_keys(draft.dialect,sqlenc.draft__columns_sql(draft,columns)) %}
  {%- set plain={"stem":sqlenc.draft__stem_of(columns),"rows":rows,"keys":keys,"row_keys":row_keys,"levels":"","join":""} %}
  {%- do return(sqlenc.grouping__pooled(draft,training,feature,plain) if feature.pools else plain) %}
{%- endmacro %}

{%- macro grouping__outcomes_of(codes) %}
  {%- set _1={} %}
  {%- for code in codes %}
    {%- do _1.update({code.outcome:true}) %}
  {%- endfor %}
  {%- do return(_1|list|sort(case_sensitive=true)) %}
{%- endmacro %}

{%- macro grouping__uses_of(codes) %}
  {%- set _1=[] %}
  {%- for code in codes %}
    {%- do _1.extend(code.feature.recipe.uses) %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro grouping__numbered_suffixes(outcomes) %}
  {%- set _1=[] %}
  {%- for outcome in outcomes %}
    {%- do _1.append("_"~outcome) %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro grouping__sums(draft,training,outcomes,window="") %}
  {%- set after=" "~window if window else "" %}
  {%- set count=sqlenc.keys__cast(draft.dialect,"COUNT("~training.outcomes[0]~")"~after,"double") %}
  {%- set found={"n":"SUM(weight)"~after if training.weight else count} %}
  {%- for outcome,suffix in zip(outcomes,[""] if outcomes|length==1 else sqlenc.grouping__numbered_suffixes(outcomes)) %}
    {%- set term="weight * "~training.outcomes[outcome] if training.weight else training.outcomes[outcome] %}
    {%- do found.update({"total"~suffix:"COALESCE(SUM("~term~")"~after~", 0)"}) %}
  {%- endfor %}
  {%- do return(found) %}
{%- endmacro %}

{%- macro grouping__cells_table(draft,training,grouping,outcomes,by,has_spread=false) %}
  {%- set aggregates=sqlenc.grouping__sums(draft,training,outcomes) %}
  {%- if has_spread %}
    {%- set variance=draft.dialect.variance|replace("{x}",training.outcomes[outcomes[0]]) %}
    {%- do aggregates.update({"spread":"COALESCE("~variance~", 0) * "~aggregates["n"]}) %}
  {%- endif %}
  {%- set _1=dict(by) %}
  {%- do _1.update(aggregates) %}
  {%- set items=sqlenc.layout__aliased(_1) %}
  {%- set _2=[] %}
  {%- for sql in by.values() %}
    {%- if sql!="0" %}
      {%- do _2.append(sql) %}
    {%- endif %}
  {%- endfor %}
  {%- set keys=grouping["keys"]+_2 %}
  {%- set sql=sqlenc.layout__select(sqlenc.keys__as_levels(grouping["keys"])+items,"FROM "~grouping.rows~("\nGROUP BY "~keys|join(", ") if keys else "")) %}
  {{- sqlenc.draft__add_cte(draft,grouping.stem~"_sums",sql) }}
{%- endmacro %}
