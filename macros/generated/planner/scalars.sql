{# Generated from sqlenc/planner/scalars.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro scalars__listed_codes(feature,levels) %}
  {%- set options,recipe,slots=(feature.options,feature.recipe,sqlenc.slots__listed_slots(feature,levels)) %}
  {%- if options["mapping"] is none %}
    {%- set shift=options["index_start"]-1 %}
    {%- set codes={} %}
    {%- for position,key in slots["keys"].items() %}
      {%- do codes.update({key:position+shift}) %}
    {%- endfor %}
    {%- set special={} %}
    {%- for kind,position in slots.special.items() %}
      {%- do special.update({kind:position+shift}) %}
    {%- endfor %}
  {%- else %}
    {%- set codes={} %}
    {%- for key,code in zip(levels,options["mapping"]) %}
      {%- if key is not none %}
        {%- do codes.update({key:code}) %}
      {%- endif %}
    {%- endfor %}
    {%- set special={"missing":options["mapping"][levels.index(none)]} if none in levels else {} %}
  {%- endif %}
  {%- set missing,unknown=(recipe.neutral_missing|int,recipe.neutral|int) %}
  {%- do return({"codes":codes,"missing":special.get("missing",missing),"unknown":special.get("infrequent",unknown)}) %}
{%- endmacro %}

{%- macro scalars__listed_reading(draft,feature,levels) %}
  {%- set listed,type_name,subject=(sqlenc.scalars__listed_codes(feature,levels),feature.output_type,{"stem":sqlenc.draft__stem_of(feature.columns),"values":sqlenc.draft__columns_sql(draft,feature.columns),"joins":draft.joins}) %}
  {%- set values=[] %}
  {%- for code in listed.codes.values() %}
    {%- do values.append(sqlenc.maps__number_literal(draft.dialect,code,type_name)) %}
  {%- endfor %}
  {%- set match=sqlenc.maps__match_listed(draft,subject,listed.codes|list,values,type_name) %}
  {%- do return({"branches":match.branches,"otherwise":listed.unknown|string,"missing":listed.missing|string if subject["values"]|length==1 else "","unknown":match.absent,"culprit":"","is_typed":true}) %}
{%- endmacro %}

{%- macro scalars__scalar_sql(draft,feature,holes,values) %}
  {%- set _1=dict(feature.holes) %}
  {%- do _1.update(holes) %}
  {%- set code=sqlenc.layout__fill(feature.recipe.formula,_1) %}
  {%- if feature.levels is none %}
    {{- code }}
  {%- else %}
    {{- sqlenc.layout__case([sqlenc.layout__when(sqlenc.maps__is_listed(draft.dialect,feature.levels,values),code)],feature.recipe.neutral) }}
  {%- endif %}
{%- endmacro %}

{%- macro scalars__scalar_table(draft,feature) %}
  {%- set rows=sqlenc.levels__source_rows(draft,feature) %}
  {%- set is_sorted=feature.pools or "position" in feature.recipe.uses %}
  {%- set table=sqlenc.levels__level_table(draft,feature,rows) if is_sorted else sqlenc.levels__counts_table(draft,rows) %}
  {%- set shift=feature.options.get("index_start",1)-1 %}
  {%- set holes={"position":"position" if shift==0 else "position "~("+" if shift>0 else "-")~" "~shift|abs,"n":"pool_n" if feature.pools else "n","table_n":"SUM(n) OVER ()"} %}
  {%- set levels=["level"] if rows["keys"]|length==1 else sqlenc.keys__numbered_levels(rows["keys"]|length) %}
  {%- set code=sqlenc.keys__cast(draft.dialect,sqlenc.scalars__scalar_sql(draft,feature,holes,levels),feature.recipe.output_type) %}
  {%- set items=levels|list+["n"]+(["pooled"] if feature.pools else [])+[code~" AS code"] %}
  {{- sqlenc.draft__add_cte(draft,rows.stem~"_"~feature.type~"_codes",sqlenc.layout__select(items,"FROM "~table)) }}
{%- endmacro %}

{%- macro scalars__learned_reading(draft,feature) %}
  {%- set subject={"stem":sqlenc.draft__stem_of(feature.columns),"values":sqlenc.draft__columns_sql(draft,feature.columns),"joins":draft.joins} %}
  {%- set keys=sqlenc.keys__group_keys(draft.dialect,subject["values"]) %}
  {%- set unknown=sqlenc.maps__is_unlisted(draft,feature) %}
  {%- if draft.inline %}
    {%- set weight=sqlenc.roles__weight_sql(draft) %}
    {%- set size="SUM("~weight~")" if weight else "COUNT(*)" %}
    {%- set holes={"n":size~" "~sqlenc.layout__over(keys,[]),"table_n":size~" OVER ()"} %}
    {%- do return({"otherwise":sqlenc.scalars__scalar_sql(draft,feature,holes,subject["values"]),"unknown":unknown,"branches":[],"missing":"","culprit":"","is_typed":true}) %}
  {%- endif %}
  {%- set table=sqlenc.scalars__scalar_table(draft,feature) %}
  {%- do sqlenc.draft__add_once(draft.joins,sqlenc.keys__level_join(draft.dialect,table,keys,{})) %}
  {%- do return({"otherwise":table~".code","unknown":unknown,"branches":[],"missing":"","culprit":"","is_typed":true}) %}
{%- endmacro %}

{%- macro scalars__add_scalar(draft,feature) %}
  {%- if feature.levels is not none and (feature.family=="hashing" or feature.levels is not none and "order" in feature.options) %}
    {%- set reading=sqlenc.scalars__listed_reading(draft,feature,feature.levels) %}
  {%- elif draft.job.reads_encodings %}
    {%- set reading=sqlenc.stored__stored_reading(draft,[feature]) %}
  {%- else %}
    {%- set reading=sqlenc.scalars__learned_reading(draft,feature) %}
  {%- endif %}
  {%- do sqlenc.policies__add_policy_checks(draft,feature,reading) %}
  {%- do sqlenc.policies__add_output(draft,feature,feature.name,"The "~feature.type~" code of "~feature.columns|join(", ")~".",reading) %}
{%- endmacro %}
