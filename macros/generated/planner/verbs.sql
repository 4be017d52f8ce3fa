{# Generated from sqlenc/planner/verbs.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro verbs__add_features(draft,found,readings) %}
  {%- for feature in draft.features %}
    {%- if feature.family=="scalar" %}
      {%- do sqlenc.scalars__add_scalar(draft,feature) %}
    {%- elif feature.family=="vector" %}
      {%- do sqlenc.vectors__add_vector(draft,feature,found[feature.name]) %}
    {%- elif feature.family=="multi_hot" %}
      {%- do sqlenc.items__add_multi_hot(draft,feature,found[feature.name]) %}
    {%- elif feature.family=="hashing" %}
      {%- do sqlenc.hashing__add_hashing(draft,feature) %}
    {%- else %}
      {%- for code in draft.job.spec.codes[feature.name] %}
        {%- if code.feature.name in readings %}
          {%- do sqlenc.supervised__add_code(draft,code,readings[code.feature.name]) %}
        {%- else %}
          {%- do sqlenc.supervised__add_code(draft,code,sqlenc.stored__stored_reading(draft,([code]+code.above|list)|map(attribute="feature")|list)) %}
        {%- endif %}
      {%- endfor %}
    {%- endif %}
  {%- endfor %}
{%- endmacro %}

{%- macro verbs__refuse_clashes(draft,kept,keeps_unnamed) %}
  {%- set dialect=draft.dialect %}
  {%- for column in kept %}
    {%- if column|lower in draft.output_paths %}
      {%- do sqlenc.host__fail(draft.output_paths[column|lower]~": `"~column~"`: a kept column has the name of an output. Leave it out of `keep`, or give the entry a `name`.") %}
    {%- endif %}
  {%- endfor %}
  {%- if kept|length+draft.outputs|length>dialect.max_columns %}
    {%- do sqlenc.host__fail("encoders: the output would have "~(kept|length+draft.outputs|length)~" columns, and the limit on "~dialect.name~" is "~dialect.max_columns~". Keep fewer with `keep`, or pool rare levels with `max_categories`.") %}
  {%- endif %}
  {%- if keeps_unnamed and dialect.column_names and draft.outputs %}
    {%- set clashes=sqlenc.keys__is_among(dialect,"LOWER(column_name)",draft.output_paths|list) %}
    {%- set rows=sqlenc.layout__fill(dialect.column_names,{"relation":draft.source})~"\nWHERE "~clashes %}
    {%- set refusals=[sqlenc.draft__refusal(dialect,"COUNT(*) > 0","a kept column has the name of an output. Leave it out of `keep`, or give the entry a `name`.","MIN(column_name)")] %}
    {%- do sqlenc.draft__add_guard(draft,sqlenc.draft__free_name(draft.taken,"name_check"),refusals,[],rows) %}
  {%- endif %}
{%- endmacro %}

{%- macro verbs__add_outputs(draft,found) %}
  {%- set learns=draft.job.step=="fit-transform" and sqlenc.turns__supervised_features(draft)|length>0 %}
  {%- do sqlenc.verbs__add_features(draft,found,sqlenc.supervised__training_readings(draft) if learns else {}) %}
  {%- if draft.job.encodings.relation %}
    {%- do sqlenc.stored__add_fitted(draft) %}
  {%- endif %}
{%- endmacro %}

{%- macro verbs__encoded_rows(draft,answer) %}
  {%- set found,parts=(sqlenc.lookup__found_by_feature(draft.job,answer),sqlenc.parts__parts_of(draft,draft.features)) %}
  {%- for part in parts %}
    {%- do sqlenc.verbs__add_outputs(part,found) %}
  {%- endfor %}
  {{- draft.source if parts|length==1 else sqlenc.assembly__assembled(draft,parts) }}
{%- endmacro %}

{%- macro verbs__encode(draft,answer) %}
  {%- set job,source,rows=(draft.job,draft.job.source,sqlenc.verbs__encoded_rows(draft,answer)) %}
  {%- set kept=[] if job.spec.keep is none else sqlenc.jobs__kept_columns(job.spec,job.step) %}
  {%- set keeps_unnamed=job.spec.keep is none and not kept %}
  {%- do sqlenc.verbs__refuse_clashes(draft,kept,keeps_unnamed) %}
  {%- if job.spec.keep is none %}
    {%- set items=[sqlenc.kept__with_own_names(draft) if draft.dialect.qualifies_shared_names and draft.joins|length>1 else "src.*"] %}
  {%- else %}
    {%- set items=sqlenc.kept__kept_items(draft,kept) %}
  {%- endif %}
  {%- if rows==draft.source or not (items|join("")).startswith("src.*") %}
    {%- for output in draft.outputs %}
      {%- do items.append(output.sql~" AS "~sqlenc.text__identifier(job.dialect,output.name)) %}
    {%- endfor %}
  {%- endif %}
  {%- set order="" %}
  {%- do return({"sql":sqlenc.draft__finished(draft,items or ["1 AS no_columns"],rows,order),"kept":kept,"outputs":draft.outputs}) %}
{%- endmacro %}

{%- macro verbs__fit_query(draft) %}
  {%- set outputs=[] %}
  {%- for name,kind,doc in [["feature","text","The output, or group of outputs, that the row belongs to."],["kind","text","level, infrequent (a pooled level), missing (NULL) or unknown (any level not seen at fit)."],["level","text","The level as text. NULL in the rows for missing and unknown."],["row_count","double","How many training rows had it, or their weight."],["value","double","Its code or, for an encoder with several columns to a level, its position."],["format_version","integer","The version of this table's format."],["fingerprint","text","A hash of the options that the spec was fitted with."]] %}
    {%- do outputs.append({"name":name,"type":kind,"description":doc,"feature":"","sql":""}) %}
  {%- endfor %}
  {%- do return({"sql":sqlenc.fitting__fit_sql(draft),"kept":[],"outputs":outputs}) %}
{%- endmacro %}

{%- macro verbs__build(job,answer) %}
  {%- set query=sqlenc.verbs__fit_query(sqlenc.draft__new_draft(job)) if job.step=="fit" else sqlenc.verbs__encode(sqlenc.draft__new_draft(job),answer) %}
  {%- set size,limit=(modules.re.sub("[^\\x00-\\x7f]","..",modules.re.sub("[^\\x00-\\u07ff]","...",modules.re.sub("[^\\x00-\\uffff]","....",query.sql)))|length,job.dialect.max_statement_bytes) %}
  {%- if size>limit %}
    {%- set cure="Split the spec, or pool rare levels" %}
    {%- do sqlenc.host__fail("encoders: the query would have "~size~" bytes, and the limit on "~job.dialect.name~" is "~limit~". "~cure~".") %}
  {%- endif %}
  {%- do return(query) %}
{%- endmacro %}
