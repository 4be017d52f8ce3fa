{# Generated from sqlenc/planner/stored.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro stored__add_fitted(draft) %}
  {%- set dialect,job=(draft.dialect,draft.job) %}
  {%- set prints="MIN(fingerprint) <> '"~job.fingerprint~"' OR MAX(fingerprint) <> '"~job.fingerprint~"'" %}
  {%- set refusals=[sqlenc.layout__when("COUNT(*) + (SELECT COUNT(*) FROM "~sqlenc.draft__add_cte(draft,"first_row","SELECT 1 AS present\nFROM "~draft.source~"\nLIMIT 1")~") = 0","1"),sqlenc.draft__refusal(dialect,"COUNT(*) = 0","the encodings are empty. Fit them on rows first."),sqlenc.draft__refusal(dialect,"MAX(format_version) > "~1,"the encodings have a newer format than this version can read. Upgrade sqlenc."),sqlenc.draft__refusal(dialect,prints,"the encodings were fitted for another spec. Fit them again, or use the spec that they were fitted with."),sqlenc.draft__refusal(dialect,"COUNT(*) <> "~2*sqlenc.codes__stored_names(job.spec)|length,"the encodings have rows missing or repeated. Fit them again.")] %}
  {%- set rows=draft.job.encodings.relation|replace("\n","\u0000")~" AS encodings"~"\nWHERE kind IN ('missing', 'unknown')" %}
  {%- do sqlenc.draft__add_guard(draft,draft.fitted,refusals,draft.fallbacks,rows) %}
{%- endmacro %}

{%- macro stored__join_stored(draft,subject,name) %}
  {%- set known=sqlenc.respelling__spelled_out(draft,draft.job.encodings.relation|replace("\n","\u0000")~" AS encodings",subject.stem,name,subject["values"]|length) %}
  {%- set alias=sqlenc.draft__free_name(draft.taken,subject.stem~"_fit") %}
  {%- set conditions=[alias~".feature = "~sqlenc.text__quoted(name,"'",draft.dialect.escapes),sqlenc.keys__same_text(draft.dialect,alias~".level",sqlenc.keys__key_sql(draft.dialect,subject["values"]))] %}
  {%- do subject.joins.append(sqlenc.layout__join(known~" AS "~alias,conditions)) %}
  {{- alias }}
{%- endmacro %}

{%- macro stored__match_stored(draft,subject,name,type_name,prefers_join=false) %}
  {%- set alias=sqlenc.stored__join_stored(draft,subject,name) %}
  {%- set value=alias~".value" %}
  {%- do return(sqlenc.maps__joined_match(alias,value if type_name=="double" else sqlenc.keys__cast(draft.dialect,value,type_name))) %}
{%- endmacro %}

{%- macro stored__fallback_sql(draft,stem,name,kind,type_name) %}
  {%- set dialect=draft.dialect %}
  {%- set value="MAX(CASE WHEN feature = "~sqlenc.text__quoted(name,"'",dialect.escapes)~" AND kind = '"~kind~"' THEN value END)" %}
  {%- set column=sqlenc.draft__free_name(draft.taken,stem~"_"~kind) %}
  {%- do draft.fallbacks.append((value if type_name=="double" else sqlenc.keys__cast(dialect,value,type_name))~" AS "~column) %}
  {{- draft.fitted~"."~column }}
{%- endmacro %}

{%- macro stored__orphan_branch(draft,top,subject) %}
  {{- sqlenc.layout__when(subject["values"][0]~" IS NULL",sqlenc.stored__fallback_sql(draft,subject.stem,top.name,"missing",top.output_type)) }}
{%- endmacro %}

{%- macro stored__stored_reading(draft,tiers) %}
  {%- set own,type_name=(tiers[0],tiers[0].output_type) %}
  {%- set subjects=[] %}
  {%- for tier in tiers %}
    {%- do subjects.append(sqlenc.draft__subject_of(draft,tier.columns+tier.parents)) %}
  {%- endfor %}
  {%- set matches=[] %}
  {%- for tier,subject in zip(tiers,subjects) %}
    {%- do matches.append(sqlenc.stored__match_stored(draft,subject,tier.name,type_name)) %}
  {%- endfor %}
  {%- set stem,is_single=(subjects[0].stem,subjects[0]["values"]|length==1) %}
  {%- set branches=[] %}
  {%- for match in matches %}
    {%- do branches.extend(match.branches) %}
  {%- endfor %}
  {%- if tiers|length>1 and subjects[-1]["values"]|length==1 %}
    {%- do branches.append(sqlenc.stored__orphan_branch(draft,tiers[-1],subjects[-1])) %}
  {%- endif %}
  {%- do return({"branches":branches,"otherwise":sqlenc.stored__fallback_sql(draft,stem,own.name,"unknown",type_name),"missing":sqlenc.stored__fallback_sql(draft,stem,own.name,"missing",type_name) if is_single else "","unknown":matches[0].absent if own.levels is none else sqlenc.maps__is_unlisted(draft,own),"is_typed":draft.job.encodings.relation!="" or type_name=="integer","culprit":""}) %}
{%- endmacro %}
