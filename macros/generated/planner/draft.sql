{# Generated from sqlenc/planner/draft.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro draft__new_draft(job,prefix="src.") %}
  {%- set outside=modules.re.sub("\\W+"," ",(job.source.relation~"  "~job.encodings.relation)|lower) %}
  {%- set taken={} %}
  {%- for word in outside.split(" ") %}
    {%- do taken.update({word:1}) %}
  {%- endfor %}
  {%- set name=job.source.relation|replace("\n","\u0000") %}
  {%- set ctes=[] %}
  {%- set target=job.spec.target or {"column":"","labels":[],"has_classes":false} %}
  {%- do return({"job":job,"dialect":job.dialect,"features":job.spec.features,"source":name~" AS src","prefix":prefix,"target":target,"target_sql":prefix+sqlenc.text__identifier(job.dialect,target.column)|replace("\n","\u0000"),"fitted":sqlenc.draft__free_name(taken,"fitted"),"ctes":ctes,"taken":taken,"inline":false,"joins":[],"filters":[],"outputs":[],"output_paths":{},"built":{},"spellings":[],"fallbacks":[]}) %}
{%- endmacro %}

{%- macro draft__free_name(taken,wanted) %}
  {%- if wanted in taken %}
    {%- do taken.update({wanted:taken[wanted]+1}) %}
    {{- sqlenc.draft__free_name(taken,wanted~"_"~taken[wanted]) }}
  {%- else %}
    {%- do taken.update({wanted:1}) %}
    {{- wanted }}
  {%- endif %}
{%- endmacro %}

{%- macro draft__stem_of(columns) %}
  {%- set stem=modules.re.sub("[^a-z0-9]+","_",columns|join("_")|lower)[:36].strip("_") %}
  {{- modules.re.sub("^([0-9]|$)","column\\1",stem) }}
{%- endmacro %}

{%- macro draft__add_cte(draft,wanted,sql,hint="") %}
  {%- if sql not in draft.built %}
    {%- set name=sqlenc.draft__free_name(draft.taken,wanted) %}
    {%- do draft.built.update({sql:name}) %}
    {%- do draft.ctes.append(name~" AS "~hint~"(\n"~("  "+sql|replace("\n","\n  "))~"\n)") %}
  {%- endif %}
  {{- draft.built[sql] }}
{%- endmacro %}

{%- macro draft__add_once(items,item) %}
  {%- if item not in items %}
    {%- do items.append(item) %}
  {%- endif %}
{%- endmacro %}

{%- macro draft__column_sql(draft,name) %}
  {{- draft.prefix+sqlenc.text__identifier(draft.dialect,name)|replace("\n","\u0000") }}
{%- endmacro %}

{%- macro draft__columns_sql(draft,names) %}
  {%- set _1=[] %}
  {%- for name in names %}
    {%- do _1.append(draft.prefix+sqlenc.text__identifier(draft.dialect,name)|replace("\n","\u0000")) %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro draft__subject_of(draft,columns) %}
  {%- do return({"stem":sqlenc.draft__stem_of(columns),"values":sqlenc.draft__columns_sql(draft,columns),"joins":draft.joins}) %}
{%- endmacro %}

{%- macro draft__refusal(dialect,condition,message,detail="") %}
  {%- set headline="sqlenc: "~message~(" Found: " if detail else "") %}
  {%- set sentences=headline.split(". ") if headline|length>88 else [headline] %}
  {%- set _2=[] %}
  {%- for sentence in sentences[:-1] %}
    {%- do _2.append(sqlenc.text__quoted(sentence~". ","'",dialect.escapes)) %}
  {%- endfor %}
  {%- set lines=_2+[sqlenc.text__quoted(sentences[-1],"'",dialect.escapes)] %}
  {%- set text=(lines|list+["COALESCE("~detail~", 'NULL')"] if detail else lines)|join("\n  || ") %}
  {%- set holes={"message":text,"condition":condition,"headline":sqlenc.text__quoted(headline,"'",dialect.escapes)} %}
  {{- sqlenc.layout__when(condition,sqlenc.layout__fill(dialect.error,holes)) }}
{%- endmacro %}

{%- macro draft__passes(refusals) %}
  {{- sqlenc.layout__case(refusals,"1")~" <> 0" }}
{%- endmacro %}

{%- macro draft__add_guard(draft,name,refusals,items,rows) %}
  {%- set sql=sqlenc.layout__select([sqlenc.layout__case(refusals,"1")~" AS ok"]+items|list,"FROM "~rows) %}
  {%- do draft.ctes.append(name~" AS (\n"~("  "+sql|replace("\n","\n  "))~"\n)") %}
  {%- do draft.joins.append("CROSS JOIN "~name) %}
  {%- do draft.filters.append(name~".ok <> 0") %}
{%- endmacro %}

{%- macro draft__query_of(draft,items,rows,tail="") %}
  {%- set where=["WHERE "+draft.filters|join("\nAND ")|replace("\n","\n  ")] if draft.filters else [] %}
  {%- set clauses=["FROM "~rows]+draft.joins|list+where|list+[tail] %}
  {%- set head="WITH "+draft.ctes|join(",\n\n")+"\n\n" if draft.ctes else "" %}
  {{- head+sqlenc.layout__select(items,clauses|select|list|join("\n")) }}
{%- endmacro %}

{%- macro draft__setting_for(dialect,sql) %}
  {%- set steps=sql.count(" AS (\n")+sql.count(" JOIN ")+sql.count("UNION ALL") %}
  {{- dialect.more_room if steps>dialect.room else "" }}
{%- endmacro %}

{%- macro draft__finished(draft,items,rows,tail="") %}
  {%- set epilogue="\n"~draft.dialect.epilogue if draft.dialect.epilogue else "" %}
  {%- set sql=sqlenc.draft__query_of(draft,items,rows,tail)|replace("\u0000","\n")+epilogue %}
  {%- set setting=draft.dialect.more_room and sqlenc.draft__setting_for(draft.dialect,sql) %}
  {{- "-- A query of this size may need: "~setting~"\n"~sql if setting else sql }}
{%- endmacro %}
