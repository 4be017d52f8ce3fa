{# Generated from sqlenc/planner/policies.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro policies__override(policy) %}
  {%- if policy is string %}
    {{- "NULL" if policy=="return_nan" else "" }}
  {%- else %}
    {{- "" if policy is none else policy|string }}
  {%- endif %}
{%- endmacro %}

{%- macro policies__is_missing(values) %}
  {%- set _1=[] %}
  {%- for value in values %}
    {%- do _1.append(value~" IS NULL") %}
  {%- endfor %}
  {%- set tests=_1|join(" OR ") %}
  {{- tests if values|length==1 else "("~tests~")" }}
{%- endmacro %}

{%- macro policies__output_type(options,recipe) %}
  {%- set numbers=[options.get("handle_unknown"),options.get("handle_missing")]+(options.get("mapping") or [])|list %}
  {%- for number in numbers %}
    {%- if (number is integer or number is boolean or number is float) and (number!=number|int or number|abs>2147483647) %}
      {%- do return("double") %}
    {%- endif %}
  {%- endfor %}
  {{- recipe.output_type }}
{%- endmacro %}

{%- macro policies__add_policy_checks(draft,feature,reading) %}
  {%- if "error" in [feature.options.get("handle_missing"),feature.options.get("handle_unknown")] %}
    {%- do sqlenc.policies__add_policy_errors(draft,feature,reading) %}
  {%- endif %}
{%- endmacro %}

{%- macro policies__add_policy_errors(draft,feature,reading) %}
  {%- set values,label,refusals=(sqlenc.draft__columns_sql(draft,feature.columns),feature.columns|join(", "),[]) %}
  {%- if feature.options.get("handle_missing")=="error" %}
    {%- set message="`"~label~"` is NULL, which `handle_missing: error` in "~feature.path~" forbids." %}
    {%- do refusals.append(sqlenc.draft__refusal(draft.dialect,sqlenc.policies__is_missing(values),message)) %}
  {%- endif %}
  {%- if feature.options.get("handle_unknown")=="error" and reading.unknown %}
    {%- set message="`"~label~"` has an unknown level, which `handle_unknown: error` in "~feature.path~" forbids." %}
    {%- set culprit=reading.culprit or sqlenc.keys__key_sql(draft.dialect,values) %}
    {%- do refusals.append(sqlenc.draft__refusal(draft.dialect,sqlenc.policies__is_unknown(feature,values,reading),message,culprit)) %}
  {%- endif %}
  {%- if refusals %}
    {%- do sqlenc.draft__add_once(draft.filters,sqlenc.layout__case(refusals,"1")~" <> 0") %}
  {%- endif %}
{%- endmacro %}

{%- macro policies__is_unknown(feature,values,reading) %}
  {%- if values|length>1 and feature.options["handle_missing"]=="value" %}
    {{- reading.unknown }}
  {%- else %}
    {%- set _1=[] %}
    {%- for value in values %}
      {%- do _1.append(value~" IS NOT NULL") %}
    {%- endfor %}
    {{- (_1+[reading.unknown])|join(" AND ") }}
  {%- endif %}
{%- endmacro %}

{%- macro policies__add_output(draft,feature,name,description,reading) %}
  {%- if name in draft.output_paths %}
    {%- do sqlenc.host__fail(feature.path~": its output `"~name~"` is also an output of "~draft.output_paths[name]~". Give one of them a `name`.") %}
  {%- endif %}
  {%- set for_missing,branches=(feature.overrides["missing"] or reading.missing,[]) %}
  {%- set for_unknown=feature.overrides["unknown"] if reading.unknown else "" %}
  {%- if for_missing or for_unknown %}
    {%- set values=sqlenc.draft__columns_sql(draft,feature.columns) %}
    {%- do branches.extend([sqlenc.layout__when(sqlenc.policies__is_missing(values),for_missing)] if for_missing else []) %}
    {%- do branches.extend([sqlenc.layout__when(sqlenc.policies__is_unknown(feature,values,reading),for_unknown)] if for_unknown else []) %}
  {%- endif %}
  {%- set branches=branches+reading.branches %}
  {%- set sql,type_name=(sqlenc.layout__case(branches,reading.otherwise) if branches else reading.otherwise,feature.output_type) %}
  {%- if type_name!=feature.recipe.output_type or not reading.is_typed %}
    {%- set sql=sqlenc.keys__cast(draft.dialect,sql,type_name) %}
  {%- endif %}
  {%- do draft.output_paths.update({name:feature.path}) %}
  {%- do draft.outputs.append({"name":name,"type":type_name,"description":description,"feature":feature.name,"sql":sql}) %}
{%- endmacro %}
