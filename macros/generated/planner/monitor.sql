{# Generated from sqlenc/planner/monitor.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro monitor__new_counts(draft,feature) %}
  {%- set name=draft.job.spec.codes[feature.name][0].feature.name if feature.family=="supervised" else feature.name %}
  {%- set dialect,subject=(draft.dialect,sqlenc.draft__subject_of(draft,feature.columns+feature.parents)) %}
  {%- set rows={"stem":subject.stem,"source":draft.source,"keys":sqlenc.keys__group_keys(dialect,subject["values"]),"weight":"","ids":[]} %}
  {%- set _2=sqlenc.levels__counts_table(draft,rows) %}
  {%- set _1=[] %}
  {%- for level in (["level"] if rows["keys"]|length==1 else sqlenc.keys__numbered_levels(rows["keys"]|length)) %}
    {%- do _1.append("counts."~level) %}
  {%- endfor %}
  {%- set table,values=(_2,_1) %}
  {%- if feature.family=="multi_hot" %}
    {%- set table,values=(sqlenc.items__items_table(draft,feature,rows),["counts.item"]) %}
  {%- endif %}
  {%- set counted={"stem":subject.stem,"values":values,"joins":[]} %}
  {%- set fit=sqlenc.stored__join_stored(draft,counted,name) %}
  {%- set known=fit~".level IS NOT NULL" %}
  {%- if feature.levels is not none %}
    {%- set known=sqlenc.maps__is_listed(dialect,feature.levels,values[:feature.columns|length]) %}
  {%- endif %}
  {%- set nulls=[sqlenc.layout__when(values[0]~" IS NULL","'missing'")] if values|length==1 else [] %}
  {%- set items=[sqlenc.keys__cast(dialect,sqlenc.text__quoted(name,"'",dialect.escapes),"text")~" AS feature",sqlenc.layout__case(nulls|list+[sqlenc.layout__when(known,"'level'")],"'unknown'")+" AS kind",fit~".own_level AS level",sqlenc.keys__cast(dialect,"0","double")~" AS old_n",sqlenc.keys__cast(dialect,"counts.n","double")~" AS new_n"] %}
  {%- set where=["WHERE NOT "~sqlenc.policies__is_missing(values)] if feature.columns|length>1 and feature.options["handle_missing"]!="value" and "order" in feature.options else [] %}
  {{- sqlenc.layout__select(items,(["FROM "~table~" AS counts"]+counted.joins|list+where|list)|join("\n")) }}
{%- endmacro %}

{%- macro monitor__monitor_sql(job) %}
  {%- set features=[] %}
  {%- for feature in job.spec.features %}
    {%- if feature.family!="hashing" %}
      {%- do features.append(feature) %}
    {%- endif %}
  {%- endfor %}
  {%- if not features or not job.encodings.relation %}
    {%- do sqlenc.host__fail("encoders: there are no levels to compare. This needs encodings in a table, and not only `hashing`.") %}
  {%- endif %}
  {%- set draft,dialect=(sqlenc.draft__new_draft(job),job.dialect) %}
  {%- set kind="CASE WHEN kind = 'infrequent' THEN 'level' ELSE kind END" %}
  {%- set parts=sqlenc.parts__parts_of(draft,features) %}
  {%- set selects=[] %}
  {%- for part in parts %}
    {%- set _1=[] %}
    {%- for feature in part.features %}
      {%- do _1.append(sqlenc.monitor__new_counts(part,feature)) %}
    {%- endfor %}
    {%- do selects.append(_1) %}
  {%- endfor %}
  {%- set tables=[] %}
  {%- for part,each in zip(parts,selects) %}
    {%- do tables.append(sqlenc.draft__add_cte(part,"new_counts",each|join("\nUNION ALL\n"))) %}
  {%- endfor %}
  {%- set old=sqlenc.layout__select(["feature",kind,dialect.text|replace("{x}","level"),"row_count","0"],"FROM "~(draft.job.encodings.relation|replace("\n","\u0000")~" AS encodings")) %}
  {%- set both=sqlenc.draft__add_cte(draft,"both_counts","SELECT * FROM "~sqlenc.parts__united(draft,parts,tables,"new_counts")~"\nUNION ALL\n"~old) %}
  {%- set items=["feature","kind","level","SUM(old_n) AS old_n","SUM(new_n) AS new_n"] %}
  {%- set paired=sqlenc.draft__add_cte(draft,"paired",sqlenc.layout__select(items,"FROM "~both~"\nGROUP BY feature, kind, "~("level" if dialect.unpadded=="{x}" else "level, "~dialect.unpadded|replace("{x}","level")))) %}
  {%- set _2=[] %}
  {%- for each in ["old","new"] %}
    {%- do _2.append(each~"_n / NULLIF(SUM("~each~"_n) OVER (PARTITION BY feature), 0) AS "~each~"_share") %}
  {%- endfor %}
  {%- set items=["*"]+_2 %}
  {%- set shares=sqlenc.draft__add_cte(draft,"shares",sqlenc.layout__select(items,"FROM "~paired)) %}
  {%- set is_large="kind = 'level' AND old_share >= "~0.01 %}
  {%- set group="CASE WHEN kind = 'missing' THEN kind WHEN "~is_large~" THEN level || '.' ELSE 'other' END" %}
  {%- set _3=[] %}
  {%- for each in ["old","new"] %}
    {%- do _3.append("GREATEST(COALESCE(SUM("~each~"_share), 0), "~0.0001~") AS "~each~"_share") %}
  {%- endfor %}
  {%- set items=["feature","SUM(new_n) AS new_n","SUM(CASE WHEN kind = 'unknown' THEN new_n ELSE 0 END) AS unknown_n"]+_3 %}
  {%- set bins=sqlenc.draft__add_cte(draft,"bins",sqlenc.layout__select(items,"FROM "~shares~"\nGROUP BY feature, "~group)) %}
  {%- do sqlenc.stored__add_fitted(draft) %}
  {%- set labels=[] %}
  {%- for each in features %}
    {%- do labels.append(sqlenc.layout__when("feature = "~sqlenc.text__quoted(job.spec.codes[each.name][0].feature.name if each.family=="supervised" else each.name,"'",dialect.escapes),sqlenc.text__quoted(each.columns|join(", "),"'",dialect.escapes))) %}
  {%- endfor %}
  {%- set items=["feature",sqlenc.layout__case(labels,"NULL")~" AS source_columns","SUM(new_n) AS row_count","SUM(unknown_n) / SUM(new_n) AS unknown_share","SUM((new_share - old_share) * LN(new_share / old_share)) AS psi"] %}
  {{- sqlenc.draft__finished(draft,items,bins,"GROUP BY feature\nHAVING SUM(new_n) > 0") }}
{%- endmacro %}
