{# Generated from sqlenc/planner/lookup.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro lookup__shaped_by_data(job) %}
  {%- set features=[] if job.step=="fit" else job.spec.features %}
  {%- set _1=[] %}
  {%- for feature in features %}
    {%- if feature.family in ["vector","multi_hot"] and feature.levels is none %}
      {%- do _1.append(feature) %}
    {%- endif %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro lookup__stored_levels(draft,features) %}
  {%- set names=sqlenc.keys__is_among(draft.dialect,"feature",features|map(attribute="name")|list) %}
  {%- set level,position=(draft.dialect.text|replace("{x}","level"),sqlenc.keys__cast(draft.dialect,"value","integer")) %}
  {%- set items=["feature","kind",level~" AS level",position~" AS position"] %}
  {%- set rows="FROM "~(draft.job.encodings.relation|replace("\n","\u0000")~" AS encodings")~"\nWHERE "~names~" AND kind <> 'unknown' AND value IS NOT NULL" %}
  {{- sqlenc.draft__add_cte(draft,"found_levels",sqlenc.layout__select(items,rows)) }}
{%- endmacro %}

{%- macro lookup__learned_levels(draft) %}
  {%- set selects=[] %}
  {%- for feature in draft.features %}
    {%- set table,levels=(sqlenc.levels__level_table(draft,feature,sqlenc.items__item_rows(draft,feature) if feature.family=="multi_hot" else sqlenc.levels__source_rows(draft,feature)),["level"] if feature.columns|length==1 else sqlenc.keys__numbered_levels(feature.columns|length)) %}
    {%- set kind=sqlenc.fitting__kind_sql("pooled" if feature.pools else "") %}
    {%- set items=[sqlenc.keys__cast(draft.dialect,sqlenc.text__quoted(feature.name,"'",draft.dialect.escapes),"text")~" AS feature",sqlenc.layout__case([sqlenc.layout__when("level IS NULL","'missing'")] if levels|length==1 else [],kind)+" AS kind",sqlenc.keys__key_sql(draft.dialect,levels)~" AS level","position"] %}
    {%- do selects.append(sqlenc.layout__select(items,"FROM "~table)) %}
  {%- endfor %}
  {{- sqlenc.draft__add_cte(draft,"found_levels",selects|join("\nUNION ALL\n")) }}
{%- endmacro %}

{%- macro lookup__levels_query(job) %}
  {%- set features=sqlenc.lookup__shaped_by_data(job) %}
  {%- if not features %}
    {{- "" }}
  {%- else %}
    {%- set draft,dialect=(sqlenc.draft__new_draft(job),job.dialect) %}
    {%- if job.reads_encodings %}
      {%- set found=sqlenc.lookup__stored_levels(draft,features) %}
    {%- else %}
      {%- set parts=sqlenc.parts__parts_of(draft,features) %}
      {%- set _1=[] %}
      {%- for part in parts %}
        {%- do _1.append(sqlenc.lookup__learned_levels(part)) %}
      {%- endfor %}
      {%- set found=sqlenc.parts__united(draft,parts,_1,"found_levels") %}
    {%- endif %}
    {%- set _2=[] %}
    {%- for feature in features %}
      {%- if feature.recipe.layout=="levels" %}
        {%- do _2.append(feature.name) %}
      {%- endif %}
    {%- endfor %}
    {%- set is_named=sqlenc.keys__is_among(dialect,"feature",_2) %}
    {%- set most=sqlenc.layout__case([sqlenc.layout__when(is_named,dialect.max_columns|string)],12|string) %}
    {%- set level=sqlenc.layout__case([sqlenc.layout__when("kind = 'level' AND position <= "~most,"level")],"NULL") %}
    {%- set named=sqlenc.draft__add_cte(draft,"named_levels",sqlenc.layout__select(["feature","kind",level~" AS level","position"],"FROM "~found)) %}
    {%- set by="GROUP BY feature, kind, "~("level" if dialect.unpadded=="{x}" else "level, "~dialect.unpadded|replace("{x}","level")) %}
    {{- sqlenc.draft__finished(draft,["feature","kind","level","MAX(position) AS position"],named,by) }}
  {%- endif %}
{%- endmacro %}

{%- macro lookup__found_by_feature(job,answer) %}
  {%- set found={} %}
  {%- for feature in job.spec.features %}
    {%- do found.update({feature.name:[]}) %}
  {%- endfor %}
  {%- for level in answer %}
    {%- if level.feature in found %}
      {%- do found[level.feature].append(level) %}
    {%- endif %}
  {%- endfor %}
  {%- do return(found) %}
{%- endmacro %}
