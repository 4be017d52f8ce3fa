{# Generated from sqlenc/planner/inline.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro inline__visible_sum(draft,term,keys,holdout) %}
  {%- set whole,turns=("SUM("~term~") "~sqlenc.layout__over(keys,[]),sqlenc.turns__turn_sql(draft,holdout)) %}
  {%- if holdout.type=="kfold" %}
    {{- "("~whole~"\n  - SUM("~term~") "~sqlenc.layout__over(keys+turns,[])~")" }}
  {%- elif holdout.type=="ordered" and not draft.dialect.has_range_frames %}
    {{- "COALESCE(SUM("~term~") "~sqlenc.layout__over(keys,turns,"ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING")~", 0)" }}
  {%- elif holdout.type=="ordered" %}
    {{- "(SUM("~term~") "~sqlenc.layout__over(keys,turns)~"\n  - SUM("~term~") "~sqlenc.layout__over(keys+turns,[])~")" }}
  {%- elif holdout.type=="time" %}
    {%- set start=(holdout.delay+holdout.window)|string if holdout.window>0 else "UNBOUNDED" %}
    {%- set frame="RANGE BETWEEN "~start~" PRECEDING AND "~(holdout.delay+1)~" PRECEDING" %}
    {{- "COALESCE(SUM("~term~") "~sqlenc.layout__over(keys,turns,frame)~", 0)" }}
  {%- else %}
    {{- whole }}
  {%- endif %}
{%- endmacro %}

{%- macro inline__window_statistics(draft,tier,holdout) %}
  {%- set weight,outcome=(sqlenc.roles__weight_sql(draft),sqlenc.roles__outcome_sql(draft,tier.outcome)) %}
  {%- set size=sqlenc.keys__cast(draft.dialect,sqlenc.layout__case([sqlenc.layout__when(draft.target_sql~" IS NOT NULL",weight or "1")],"0"),"double") %}
  {%- set total="COALESCE("~weight~" * "~outcome~", 0)" if weight else "COALESCE("~outcome~", 0)" %}
  {%- set keys=sqlenc.keys__group_keys(draft.dialect,sqlenc.draft__columns_sql(draft,tier.feature.columns+tier.feature.parents)) %}
  {%- set of_table=holdout if holdout.type in ["kfold","time"] else dict(holdout,type="none") %}
  {%- set table_n,table_total=(sqlenc.inline__visible_sum(draft,size,[],of_table),sqlenc.inline__visible_sum(draft,total,[],of_table)) %}
  {%- set n=sqlenc.inline__visible_sum(draft,size,keys,holdout) %}
  {%- if weight %}
    {%- set rows=sqlenc.layout__case([sqlenc.layout__when(draft.target_sql~" IS NOT NULL"~" AND "~weight~" > 0","1")],"0") %}
    {%- set n=sqlenc.layout__case([sqlenc.layout__when(sqlenc.inline__visible_sum(draft,rows,keys,holdout)~" > 0",n)],"0") %}
  {%- endif %}
  {%- set holes={"n":n,"total":sqlenc.inline__visible_sum(draft,total,keys,holdout),"table_n":table_n,"table_total":table_total,"prior":"("~table_total~" / NULLIF("~table_n~", 0))","level_count":"-1"} %}
  {%- do return(sqlenc.supervised__without_own_row(draft,tier,holes) if holdout.type=="leave_one_out" else holes) %}
{%- endmacro %}

{%- macro inline__window_reading(draft,code) %}
  {%- set holdout=code.feature.holdout or {"type":"none","refits":true,"key":"none","folds":0,"seed":0,"columns":[],"own_folds":false,"hashes_id":false,"delay":0,"window":0} %}
  {%- set statistics=[] %}
  {%- for tier in [code]+code.above|list %}
    {%- do statistics.append(sqlenc.inline__window_statistics(draft,tier,holdout)) %}
  {%- endfor %}
  {%- set sql=sqlenc.codes__tiered_sql(draft.dialect,code,statistics,sqlenc.draft__columns_sql(draft,code.feature.columns),holdout.refits) %}
  {%- if holdout.type=="time" %}
    {%- set sql=sqlenc.supervised__only_with_a_past(code.feature,statistics[0],sql) %}
  {%- elif not holdout.refits %}
    {%- set statistics=[] %}
    {%- for tier in [code]+code.above|list %}
      {%- do statistics.append(sqlenc.inline__window_statistics(draft,tier,dict(holdout,type="none"))) %}
    {%- endfor %}
    {%- set sql=sqlenc.layout__case([sqlenc.layout__when(draft.target_sql~" IS NULL",sqlenc.codes__tiered_sql(draft.dialect,code,statistics,sqlenc.draft__columns_sql(draft,code.feature.columns),true))],sql) %}
  {%- endif %}
  {%- do return(sqlenc.supervised__reading_of(draft,code,sql,statistics[0]["n"])) %}
{%- endmacro %}

{%- macro inline__refuse_unfit(feature) %}
  {%- set advice="Use sqlenc.fit_transform for this." %}
  {%- if not feature.recipe.additive %}
    {%- do sqlenc.host__fail(feature.path~": with these options, no expression can compute `"~feature.type~"`. "~advice) %}
  {%- endif %}
  {%- if feature.pools %}
    {%- do sqlenc.host__fail(feature.path~": no expression can pool rare levels. List the `levels` to keep. "~advice) %}
  {%- endif %}
  {%- if "order" in feature.options and feature.levels is none %}
    {%- do sqlenc.host__fail(feature.path~": add `levels=[...]`, so that the codes cannot drift between two models.") %}
  {%- endif %}
{%- endmacro %}

{%- macro inline__refuse_ties(draft,feature) %}
  {%- set holdout=feature.holdout or {"type":"none","refits":true,"key":"none","folds":0,"seed":0,"columns":[],"own_folds":false,"hashes_id":false,"delay":0,"window":0} %}
  {%- if sqlenc.turns__orders_each_row(draft,holdout) %}
    {%- set twins="COUNT("~draft.target_sql~") "~sqlenc.layout__over(sqlenc.draft__columns_sql(draft,draft.job.id),[]) %}
    {%- do sqlenc.draft__add_once(draft.filters,sqlenc.draft__passes([sqlenc.checks__repeated_id_refusal(draft,twins~" > 1")])) %}
  {%- elif holdout.type in ["ordered","time"] %}
    {%- do sqlenc.host__fail(feature.path~": on "~draft.dialect.name~", no window can compute `"~feature.type~"` under the holdout `"~holdout.type~"` where rows may tie. Use sqlenc.fit_transform for this.") %}
  {%- endif %}
{%- endmacro %}

{%- macro inline__inline(type_name,column,options,catalog) %}
  {%- set entry={} %}
  {%- for name,value in options.items() %}
    {%- if name not in ["target","weight","id"]|list+["relation_alias"] %}
      {%- do entry.update({name:value}) %}
    {%- endif %}
  {%- endfor %}
  {%- set given={} %}
  {%- for name in ["target","weight","id"] %}
    {%- do given.update({name:options.get(name)}) %}
  {%- endfor %}
  {%- set spec=sqlenc.spec__checked_spec(dict(given,encoders=[dict(entry,type=type_name,columns=column)]),catalog) %}
  {%- for feature in spec.features %}
    {%- do sqlenc.inline__refuse_unfit(feature) %}
  {%- endfor %}
  {%- set job,alias=(sqlenc.jobs__job_for(spec,"fit-transform",{"relation":"","query":"","columns":[],"position":"","row_key":"","spare_columns":0,"keep_order":false,"all_text":false},{"relation":"","rows":[]},catalog),options.get("relation_alias")) %}
  {%- set draft=dict(sqlenc.draft__new_draft(job,alias~"." if alias else ""),inline=true) %}
  {%- set codes=[] %}
  {%- for each in spec.codes.values() %}
    {%- do codes.extend(each) %}
  {%- endfor %}
  {%- if codes %}
    {%- set raw={} %}
    {%- for name in job.columns|list+job.id|list+[draft.target.column] %}
      {%- do raw.update({name:draft.prefix+sqlenc.text__identifier(draft.dialect,name)|replace("\n","\u0000")}) %}
    {%- endfor %}
    {%- set turns={} %}
    {%- for holdout in sqlenc.turns__holdouts_in_use(draft) %}
      {%- do turns.update({holdout.key:sqlenc.turns__turn_sql(draft,holdout)}) %}
    {%- endfor %}
    {%- set refusals=sqlenc.checks__row_refusals(draft,raw,sqlenc.roles__outcome_sql(draft,0),turns) %}
    {%- do draft.filters.extend([sqlenc.layout__case(refusals,"1")~" <> 0"] if refusals else []) %}
  {%- endif %}
  {%- for feature in ([] if draft.dialect.has_range_frames else spec.features) %}
    {%- do sqlenc.inline__refuse_ties(draft,feature) %}
  {%- endfor %}
  {%- set readings={} %}
  {%- for code in codes %}
    {%- do readings.update({code.feature.name:sqlenc.inline__window_reading(draft,code)}) %}
  {%- endfor %}
  {%- set _4={} %}
  {%- for feature in spec.features %}
    {%- do _4.update({feature.name:[]}) %}
  {%- endfor %}
  {%- do sqlenc.verbs__add_features(draft,_4,readings) %}
  {%- if not draft.outputs %}
    {%- do sqlenc.host__fail("encoders[0]: `"~type_name~"` gives no columns for these levels. List more, or remove the call.") %}
  {%- endif %}
  {%- set first=sqlenc.layout__case([sqlenc.layout__when(draft.filters|join(" AND "),draft.outputs[0].sql)],"NULL") if draft.filters else "" %}
  {%- set sqls=[first or draft.outputs[0].sql]+draft.outputs[1:]|map(attribute="sql")|list %}
  {%- set items=[] %}
  {%- for sql,output in zip(sqls,draft.outputs) %}
    {%- do items.append(sql~" AS "~sqlenc.text__identifier(catalog.dialect,output.name)) %}
  {%- endfor %}
  {{- items|join(",\n")|replace("\n","\n  ")|replace("\u0000","\n") }}
{%- endmacro %}
