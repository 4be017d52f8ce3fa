{# Generated from sqlenc/planner/supervised.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro supervised__sharing_groups(draft) %}
  {%- set groups={} %}
  {%- for feature in sqlenc.turns__supervised_features(draft) %}
    {%- set holdout=feature.holdout or {"type":"none","refits":true,"key":"none","folds":0,"seed":0,"columns":[],"own_folds":false,"hashes_id":false,"delay":0,"window":0} %}
    {%- set shared=feature.columns|list+[holdout.key if draft.job.step!="fit" or holdout.window>0 else ""] %}
    {%- if feature.pools %}
      {%- for name in ["min_frequency","max_categories","handle_unknown"] %}
        {%- do shared.append(feature.options[name]|string) %}
      {%- endfor %}
    {%- endif %}
    {%- for code in draft.job.spec.codes[feature.name] %}
      {%- set can_share=feature.recipe.additive and not feature.parents %}
      {%- set key=shared|join("\n") if can_share else feature.name~" "~code.outcome %}
      {%- do groups.update({key:groups.get(key,[])|list+[code]}) %}
    {%- endfor %}
  {%- endfor %}
  {%- do return(groups.values()|list) %}
{%- endmacro %}

{%- macro supervised__reading_of(draft,code,sql,n) %}
  {%- set feature=code.feature %}
  {%- do return({"otherwise":sql~" * "~sqlenc.chance__noise_sql(draft,feature) if feature.options["sigma"]>0 else sql,"unknown":draft.target_sql~" IS NULL"~" AND "~n~" = 0" if feature.levels is none else sqlenc.maps__is_unlisted(draft,feature),"branches":[],"missing":"","culprit":"","is_typed":true}) %}
{%- endmacro %}

{%- macro supervised__without_own_row(draft,code,holes) %}
  {%- set weight,own=(draft.job.spec.weight,sqlenc.roles__outcome_sql(draft,code.outcome)) %}
  {%- set size="1" if weight is none else draft.dialect.number|replace("{x}",draft.prefix+sqlenc.text__identifier(draft.dialect,weight)|replace("\n","\u0000")) %}
  {%- set total=own if weight is none else size~" * "~own %}
  {%- do return(dict(holes,n="("~holes["n"]~" - "~size~")",total="("~holes["total"]~" - "~total~")")) %}
{%- endmacro %}

{%- macro supervised__only_with_a_past(feature,holes,sql) %}
  {{- sql if feature.recipe.neutral=="{prior}" else sqlenc.layout__case([sqlenc.layout__when(holes["table_n"]~" > 0",sql)],"NULL") }}
{%- endmacro %}

{%- macro supervised__timed_readings(draft,training,codes,holdout) %}
  {%- set outcomes,readings=(sqlenc.grouping__outcomes_of(codes),{}) %}
  {%- set overall=sqlenc.running__join_overall_past(draft,training,outcomes,holdout) %}
  {%- set groupings=[] %}
  {%- for tier in sqlenc.codes__tiers_of(codes[0]) %}
    {%- do groupings.append(sqlenc.grouping__grouping_of(draft,training,tier.feature)) %}
  {%- endfor %}
  {%- set tables=[] %}
  {%- for grouping in groupings %}
    {%- do tables.append(sqlenc.running__join_earlier(draft,training,grouping,outcomes,holdout)) %}
  {%- endfor %}
  {%- for code in codes %}
    {%- set past=sqlenc.refits__statistic_names(outcomes,code.outcome,overall) %}
    {%- set table={"table_n":past["n"],"table_total":past["total"],"prior":"("~past["total"]~" / NULLIF("~past["n"]~", 0))"} %}
    {%- set statistics=[] %}
    {%- for each in tables %}
      {%- set _1=dict(sqlenc.refits__statistic_names(outcomes,code.outcome,each)) %}
      {%- do _1.update(table) %}
      {%- do statistics.append(_1) %}
    {%- endfor %}
    {%- set sql=sqlenc.supervised__only_with_a_past(code.feature,table,sqlenc.codes__tiered_sql(draft.dialect,code,statistics,sqlenc.draft__columns_sql(draft,code.feature.columns),false)) %}
    {%- do readings.update({code.feature.name:sqlenc.supervised__reading_of(draft,code,sql,statistics[0]["n"])}) %}
  {%- endfor %}
  {%- do return(readings) %}
{%- endmacro %}

{%- macro supervised__running_readings(draft,training,codes,holdout) %}
  {%- set uses=sqlenc.grouping__uses_of(codes) %}
  {%- set _1=[] %}
  {%- for name in ["table_n","table_total"] %}
    {%- if name in uses %}
      {%- do _1.append(name) %}
    {%- endif %}
  {%- endfor %}
  {%- set shown=["n","total","prior"]+_1 %}
  {%- set _2=[] %}
  {%- for tier in codes[0].above %}
    {%- do _2.append([tier]) %}
  {%- endfor %}
  {%- set tiers=[codes]+_2 %}
  {%- set _3=[] %}
  {%- for each in tiers %}
    {%- do _3.append(sqlenc.refits__joined_fit(draft,training,each,holdout,shown)) %}
  {%- endfor %}
  {%- set fits,readings=(_3,{}) %}
  {%- set tables=fits|map(attribute="table")|list %}
  {%- if holdout.type=="ordered" %}
    {%- set tables=[] %}
    {%- for fit in fits %}
      {%- do tables.append(sqlenc.running__join_earlier(draft,training,fit.grouping,fit.outcomes,holdout)) %}
    {%- endfor %}
  {%- endif %}
  {%- for code in codes %}
    {%- set whole=sqlenc.refits__statistic_names(fits[0].outcomes,code.outcome,fits[0].table) %}
    {%- set own=[] %}
    {%- for table in tables %}
      {%- do own.append(sqlenc.refits__statistic_names(fits[0].outcomes,code.outcome,table)) %}
    {%- endfor %}
    {%- set statistics=[] %}
    {%- for each in own %}
      {%- do statistics.append(dict(whole,n=each["n"],total=each["total"])) %}
    {%- endfor %}
    {%- if holdout.type=="leave_one_out" %}
      {%- set _4=[] %}
      {%- for each in statistics %}
        {%- do _4.append(sqlenc.supervised__without_own_row(draft,code,each)) %}
      {%- endfor %}
      {%- set statistics=_4 %}
    {%- endif %}
    {%- set fitted=fits[0].table~"."~fits[0].columns[code.feature.name] %}
    {%- set sql=sqlenc.layout__case([sqlenc.layout__when(draft.target_sql~" IS NULL",fitted)],sqlenc.codes__tiered_sql(draft.dialect,code,statistics,sqlenc.draft__columns_sql(draft,code.feature.columns),false)) %}
    {%- do readings.update({code.feature.name:sqlenc.supervised__reading_of(draft,code,sql,whole["n"])}) %}
  {%- endfor %}
  {%- do return(readings) %}
{%- endmacro %}

{%- macro supervised__fitted_readings(draft,training,codes,holdout,labelled) %}
  {%- set _1=[] %}
  {%- for code in codes %}
    {%- if code.feature.options["handle_unknown"] not in ["value","infrequent"] %}
      {%- do _1.append(true) %}
    {%- endif %}
  {%- endfor %}
  {%- set minds_unknown=_1!=[] %}
  {%- set fit,readings=(sqlenc.refits__joined_fit(draft,training,codes,holdout,["n"] if minds_unknown else []),{}) %}
  {%- for code in codes %}
    {%- set name=code.feature.name %}
    {%- set sql=fit.table~"."~fit.columns[name] %}
    {%- if name in labelled %}
      {%- set sql=sqlenc.layout__case([sqlenc.layout__when(draft.target_sql~" IS NULL",sql)],labelled[name]) %}
    {%- endif %}
    {%- do readings.update({name:sqlenc.supervised__reading_of(draft,code,sql,fit.table~".n")}) %}
  {%- endfor %}
  {%- do return(readings) %}
{%- endmacro %}

{%- macro supervised__training_readings(draft) %}
  {%- set training,groups,readings=(sqlenc.training__add_training(draft),sqlenc.supervised__sharing_groups(draft),{}) %}
  {%- for holdout in sqlenc.turns__holdouts_in_use(draft) %}
    {%- set own=[] %}
    {%- for codes in groups %}
      {%- if codes[0].feature.holdout==holdout %}
        {%- do own.append(codes) %}
      {%- endif %}
    {%- endfor %}
    {%- set is_untied=sqlenc.turns__orders_each_row(draft,holdout) %}
    {%- set labelled=sqlenc.untied__untied_codes(draft,training,own,training.turns[holdout.key]) if is_untied else {} %}
    {%- for codes in own %}
      {%- if holdout.refits or is_untied %}
        {%- do readings.update(sqlenc.supervised__fitted_readings(draft,training,codes,holdout,labelled)) %}
      {%- elif holdout.type=="time" %}
        {%- do readings.update(sqlenc.supervised__timed_readings(draft,training,codes,holdout)) %}
      {%- else %}
        {%- do readings.update(sqlenc.supervised__running_readings(draft,training,codes,holdout)) %}
      {%- endif %}
    {%- endfor %}
  {%- endfor %}
  {%- do return(readings) %}
{%- endmacro %}

{%- macro supervised__add_code(draft,code,reading) %}
  {%- set feature,target=(code.feature,draft.target) %}
  {%- set about=target.column~" = "~target.labels[code.outcome] if target.labels else target.column %}
  {%- set what=feature.type~" code" if code.quantile is none else code.quantile~" quantile code" %}
  {%- do sqlenc.policies__add_policy_checks(draft,feature,reading) %}
  {%- set description="The "~what~" of "~feature.columns|join(", ")~", learned from "~about~"." %}
  {%- do sqlenc.policies__add_output(draft,dict(feature,name=code.owner),feature.name,description,reading) %}
{%- endmacro %}
