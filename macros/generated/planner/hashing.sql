{# Generated from sqlenc/planner/hashing.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro hashing__bucket_of(dialect,digest,buckets) %}
  {%- set _1=[] %}
  {%- for each in [1,2,4,8] %}
    {%- if buckets<=2**(63-4*each) %}
      {%- do _1.append(each) %}
    {%- endif %}
  {%- endfor %}
  {%- set width=_1|sort(case_sensitive=true,reverse=true)|first %}
  {%- set starts=[25] if 2**32%buckets==0 and width==8 else range(1,33,width)|list %}
  {%- set words=[] %}
  {%- for start in starts %}
    {%- do words.append(dialect.from_hex|replace("{x}","SUBSTRING("~digest~", "~start~", "~width~")")) %}
  {%- endfor %}
  {%- set rest=[] %}
  {%- for word in words[1:] %}
    {%- do rest.append("\n  * "~16**width~" + "~word~", "~buckets~")") %}
  {%- endfor %}
  {{- "MOD("*words|length~words[0]~", "~buckets~")"~rest|join("") }}
{%- endmacro %}

{%- macro hashing__bucket_sql(draft,feature) %}
  {%- set dialect,buckets,subject=(draft.dialect,feature.options["n_components"],{"stem":sqlenc.draft__stem_of(feature.columns),"values":sqlenc.draft__columns_sql(draft,feature.columns),"joins":draft.joins}) %}
  {%- if draft.inline %}
    {{- sqlenc.hashing__bucket_of(dialect,sqlenc.keys__digest_sql(dialect,subject["values"]),buckets) }}
  {%- else %}
    {%- set keys,levels=(sqlenc.keys__group_keys(dialect,subject["values"]),["level"] if subject["values"]|length==1 else sqlenc.keys__numbered_levels(subject["values"]|length)) %}
    {%- set counts=sqlenc.levels__counts_table(draft,{"stem":subject.stem,"source":draft.source,"keys":keys,"weight":"","ids":[]}) %}
    {%- set items=levels|list+[sqlenc.keys__digest_sql(dialect,levels)~" AS digest"] %}
    {%- set digests=sqlenc.draft__add_cte(draft,subject.stem~"_digests",sqlenc.layout__select(items,"FROM "~counts)) %}
    {%- set items=levels|list+[sqlenc.hashing__bucket_of(dialect,"digest",buckets)~" AS bucket"] %}
    {%- set table=sqlenc.draft__add_cte(draft,subject.stem~"_buckets",sqlenc.layout__select(items,"FROM "~digests)) %}
    {%- do sqlenc.draft__add_once(draft.joins,sqlenc.keys__level_join(dialect,table,keys,{})) %}
    {{- table~".bucket" }}
  {%- endif %}
{%- endmacro %}

{%- macro hashing__add_hashing(draft,feature) %}
  {%- set formula,options=(feature.recipe.formula,feature.options) %}
  {%- if feature.recipe.layout=="single" %}
    {%- set reading={"otherwise":sqlenc.layout__fill(formula,{"bucket":sqlenc.hashing__bucket_sql(draft,feature)}),"branches":[],"missing":"","unknown":"","culprit":"","is_typed":true} %}
    {%- do sqlenc.policies__add_output(draft,feature,feature.name,"The hash bucket of "~feature.columns|join(", ")~".",reading) %}
    {%- do return(none) %}
  {%- endif %}
  {%- set block=[] %}
  {%- for each in draft.job.spec.features %}
    {%- if each.entry==feature.entry %}
      {%- do block.append(each) %}
    {%- endif %}
  {%- endfor %}
  {%- if feature.name!=block[0].name %}
    {%- do return(none) %}
  {%- endif %}
  {%- if draft.output_paths|length+options["n_components"]>draft.dialect.max_columns %}
    {%- do sqlenc.host__fail(feature.path~".n_components: the limit on "~draft.dialect.name~" is "~draft.dialect.max_columns~" columns in all. Use fewer components, or `output: index`.") %}
  {%- endif %}
  {%- set columns=[] %}
  {%- for each in block %}
    {%- do columns.extend(each.columns) %}
  {%- endfor %}
  {%- set stem=sqlenc.entries__feature_name(sqlenc.names__slug(columns|join("_")),"hashing",options["name"],true) %}
  {%- set buckets=[] %}
  {%- for each in block %}
    {%- do buckets.append(sqlenc.hashing__bucket_sql(draft,each)) %}
  {%- endfor %}
  {%- for index in range(options["n_components"]) %}
    {%- set _1=[] %}
    {%- for bucket in buckets %}
      {%- do _1.append(sqlenc.layout__fill(formula,{"bucket":bucket,"j":index|string})) %}
    {%- endfor %}
    {%- set sql=_1|join("\n  + ") %}
    {%- set description="How many of "~columns|join(", ")~" hash to bucket "~index~"." %}
    {%- do sqlenc.policies__add_output(draft,feature,sqlenc.names__numbered(stem,index),description,{"otherwise":sql,"branches":[],"missing":"","unknown":"","culprit":"","is_typed":true}) %}
  {%- endfor %}
{%- endmacro %}
