{# Generated from sqlenc/planner/codes.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro codes__percent(quantile) %}
  {%- set whole=(100*quantile)|int %}
  {%- set rest=100*quantile-whole %}
  {%- do return(whole+1 if rest>0.5 or rest==0.5 and whole%2==1 else whole) %}
{%- endmacro %}

{%- macro codes__outcome_stems(feature,classes) %}
  {%- if classes==2 and feature.recipe.first_class_is_implied %}
    {%- do return({1:feature.name}) %}
  {%- endif %}
  {%- set _1={} %}
  {%- for outcome in range(classes) %}
    {%- do _1.update({outcome:sqlenc.names__numbered(feature.name,outcome)}) %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro codes__by_quantile(code) %}
  {%- set feature=code.feature %}
  {%- set quantiles={} %}
  {%- for quantile in feature.options["quantiles"] %}
    {%- do quantiles.update({sqlenc.codes__percent(quantile):quantile}) %}
  {%- endfor %}
  {%- if quantiles|length<feature.options["quantiles"]|length %}
    {%- do sqlenc.host__fail(feature.path~".quantiles: two round to the same percent, which names their columns. Remove one.") %}
  {%- endif %}
  {%- set _1=[] %}
  {%- for number,quantile in quantiles.items() %}
    {%- do _1.append(dict(code,feature=dict(feature,name=sqlenc.names__numbered(feature.name,number)),quantile=quantile)) %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro codes__with_parents(code,name) %}
  {%- set feature=code.feature %}
  {%- if not feature.parents %}
    {%- do return(code) %}
  {%- endif %}
  {%- set parent=dict(feature,name=name~":"~sqlenc.names__slug(feature.parents[0]),columns=feature.parents[:1],parents=feature.parents[1:],levels=none,options=dict(feature.options,handle_missing="value",handle_unknown="value"),overrides={"missing":"","unknown":""}) %}
  {%- set nearest=sqlenc.codes__with_parents(dict(code,feature=parent),name) %}
  {%- do return(dict(code,above=[nearest]+nearest.above|list)) %}
{%- endmacro %}

{%- macro codes__branched(feature,codes) %}
  {%- if feature.recipe.layout!="single" %}
    {%- set _1=[] %}
    {%- for code in codes %}
      {%- do _1.extend(sqlenc.codes__by_quantile(code)) %}
    {%- endfor %}
    {%- set codes=_1 %}
  {%- endif %}
  {%- set _2=[] %}
  {%- for code in codes %}
    {%- do _2.append(sqlenc.codes__with_parents(code,code.feature.name)) %}
  {%- endfor %}
  {%- do return(_2) %}
{%- endmacro %}

{%- macro codes__codes_of(feature,target) %}
  {%- set stems=sqlenc.codes__outcome_stems(feature,target.labels|length) if target.has_classes else {0:feature.name} %}
  {%- set quantile=feature.options.get("quantile") %}
  {%- set codes=[] %}
  {%- for outcome,stem in stems.items() %}
    {%- do codes.append({"feature":dict(feature,name=stem),"owner":feature.name,"outcome":outcome,"quantile":quantile,"above":[]}) %}
  {%- endfor %}
  {%- do return(codes if feature.recipe.layout=="single" and not feature.parents else sqlenc.codes__branched(feature,codes)) %}
{%- endmacro %}

{%- macro codes__tiers_of(code) %}
  {%- do return([code]+code.above|list) %}
{%- endmacro %}

{%- macro codes__stored_names(spec) %}
  {%- set names=[] %}
  {%- for feature in spec.features %}
    {%- if feature.name in spec.codes %}
      {%- for code in spec.codes[feature.name] %}
        {%- for tier in [code]+code.above|list %}
          {%- do names.append(tier.feature.name) %}
        {%- endfor %}
      {%- endfor %}
    {%- else %}
      {%- do names.append(feature.name) %}
    {%- endif %}
  {%- endfor %}
  {%- do return(names) %}
{%- endmacro %}

{%- macro codes__code_sql(dialect,feature,statistics,values,is_fit) %}
  {%- set _1=dict(feature.holes) %}
  {%- do _1.update(statistics) %}
  {%- set recipe,holes=(feature.recipe,_1) %}
  {%- set rule=recipe.trusted_if if is_fit else "" %}
  {%- set conditions=[rule] if rule.startswith("{n} >") else ["{n} > 0",rule]|select|list %}
  {%- set known=sqlenc.layout__fill(conditions|join(" AND "),holes) %}
  {%- if feature.levels is not none %}
    {%- set known=known~" AND "~sqlenc.maps__is_listed(dialect,feature.levels,values[:feature.columns|length]) %}
  {%- endif %}
  {{- sqlenc.layout__case([sqlenc.layout__when(known,sqlenc.layout__fill(recipe.formula,holes))],sqlenc.layout__fill(recipe.neutral,holes)) }}
{%- endmacro %}

{%- macro codes__tiered_sql(dialect,code,statistics,values,is_fit) %}
  {%- set codes=[] %}
  {%- for tier,holes in (zip([code]+code.above|list,statistics)|list)[::-1] %}
    {%- do codes.append(sqlenc.codes__code_sql(dialect,tier.feature,dict(holes,prior=codes[-1]) if codes else holes,values,is_fit)) %}
  {%- endfor %}
  {{- codes[-1] }}
{%- endmacro %}
