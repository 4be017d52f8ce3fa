{# Generated from sqlenc/planner/parts.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro parts__batches(draft,features,room) %}
  {%- set target,groups,costs=(draft.job.spec.target,[features[:0]],[0]) %}
  {%- for feature in features %}
    {%- set is_fitted=feature.holdout is not none and draft.job.step!="transform" %}
    {%- set classes=[target.labels|length,1]|sort(case_sensitive=true,reverse=true)|first if target is not none and not feature.recipe.additive else 1 %}
    {%- set cost=(4+feature.recipe.sequence|length)*classes if is_fitted else 4 %}
    {%- if costs[-1]>0 and costs[-1]+cost>room %}
      {%- do groups.append([]) %}
      {%- do costs.append(0) %}
    {%- endif %}
    {%- do groups[-1].append(feature) %}
    {%- do costs.append(costs[-1]+cost) %}
  {%- endfor %}
  {%- do return(groups) %}
{%- endmacro %}

{%- macro parts__parts_of(whole,features) %}
  {%- set job,dialect=(whole.job,whole.dialect) %}
  {%- set groups=sqlenc.parts__batches(whole,features,dialect.ctes_per_part) %}
  {%- if groups|length==1 %}
    {%- do return([dict(whole,features=features)]) %}
  {%- endif %}
  {%- set dialect=dict(dialect,prefers_joins=false) %}
  {%- set _1=[] %}
  {%- for each in groups %}
    {%- do _1.append(dict(whole,dialect=dialect,features=each,ctes=[],joins=[],filters=[],outputs=[],taken=dict(whole.taken),built={},spellings=[],fallbacks=[])) %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro parts__united(whole,parts,tables,wanted) %}
  {%- if parts|length==1 %}
    {{- tables[0] }}
  {%- else %}
    {%- set names=[] %}
    {%- for part,table in zip(parts,tables) %}
      {%- do names.append(sqlenc.draft__add_cte(whole,"part",sqlenc.draft__query_of(part,[table~".*"],table))) %}
    {%- endfor %}
    {%- set _1=[] %}
    {%- for name in names %}
      {%- do _1.append("SELECT * FROM "~name) %}
    {%- endfor %}
    {{- sqlenc.draft__add_cte(whole,wanted,_1|join("\nUNION ALL\n")) }}
  {%- endif %}
{%- endmacro %}
