{#- What stands between dbt and the generated planner. At parse time nothing is planned, so that parsing stays quick. -#}

{% macro host__fail(message) %}
  {%- do exceptions.raise_compiler_error("sqlenc: " ~ message) %}
{% endmacro %}


{% macro host__dialect() %}
  {%- set dialects = sqlenc.catalog__dialects() %}
  {%- set name = var("sqlenc_dialect", adapter.type()) %}
  {%- if name not in dialects %}
    {%- do sqlenc.host__fail(
      "there is no dialect `" ~ name ~ "`. If this warehouse speaks one of " ~ dialects | join(", ")
      ~ ", name it in the var `sqlenc_dialect`."
    ) %}
  {%- endif %}
  {%- do return(dialects[name]) %}
{% endmacro %}


{% macro host__catalog() %}
  {%- do return(dict(sqlenc.catalog__rest(), dialect=sqlenc.host__dialect(), encoders=sqlenc.catalog__encoders())) %}
{% endmacro %}


{#- The relation as SQL, without the filters of --empty, --sample and microbatch. -#}
{% macro host__whole(relation, role) %}
  {%- if relation is string and relation != "" %}
    {%- do return(relation) %}
  {%- elif relation is undefined or relation is none or relation.render is undefined %}
    {%- do sqlenc.host__fail(role ~ " must be a ref(), a source() or the name of a CTE.") %}
  {%- endif %}
  {%- do return(relation.render()) %}
{% endmacro %}


{#- The relation with those filters. dbt may give such a subquery an alias, and the planner adds its own. -#}
{% macro host__filtered(relation) %}
  {%- do sqlenc.host__whole(relation, "the first argument") %}
  {%- set sql = relation | string %}
  {%- do return("(SELECT * FROM " ~ sql ~ ")" if sql.startswith("(") and not sql.endswith(")") else sql) %}
{% endmacro %}


{% macro host__job(step, relation, spec, encodings) %}
  {%- set rows = {"relation": sqlenc.host__filtered(relation)} %}
  {%- set fitted = {"relation": "" if encodings is none else sqlenc.host__whole(encodings, "`encodings`")} %}
  {%- do return(sqlenc.jobs__prepare(spec, step, rows, fitted, sqlenc.host__catalog())) %}
{% endmacro %}


{#- A model is compiled and run on one connection, so a setting of the session lasts for as long as it is needed. -#}
{% macro host__make_room(dialect, sql) %}
  {%- if var("sqlenc_raise_limits", true) and sqlenc.draft__setting_for(dialect, sql) %}
    {%- do run_query(dialect.more_room) %}
  {%- endif %}
{% endmacro %}


{% macro host__with_room(dialect, sql) %}
  {%- if dialect.more_room and flags.WHICH not in ["compile", "generate"] %}
    {%- do sqlenc.host__make_room(dialect, sql) %}
  {%- endif %}
  {%- do return(sql) %}
{% endmacro %}


{#-
  Python 3.11 maps a block of memory when a call passes the end of its frame stack, and unmaps it on return. dbt starts a
  model just short of such an end, which planning would pass thousands of times. A few calls down, it has a whole block.
-#}
{% macro host__query(step, relation, spec, encodings, descent=5) %}
  {%- if execute and descent %}
    {%- do return(sqlenc.host__query(step, relation, spec, encodings, descent - 1)) %}
  {%- endif %}
  {%- do return(sqlenc.host__planned(step, relation, spec, encodings) if execute else "SELECT 1") %}
{% endmacro %}


{% macro host__planned(step, relation, spec, encodings) %}
  {%- if step != "transform" and model.batch %}
    {%- do sqlenc.host__fail(
      "a microbatch model would learn from each batch alone. Fit in a model of its own, and call sqlenc.transform here."
    ) %}
  {%- endif %}
  {%- set job = sqlenc.host__job(step, relation, spec, encodings) %}
  {%- if sqlenc.lookup__shaped_by_data(job) %}
    {%- do return(sqlenc.finding__query(job, relation if encodings is none else encodings)) %}
  {%- endif %}
  {%- do return(sqlenc.host__with_room(job.dialect, sqlenc.verbs__build(job, []).sql)) %}
{% endmacro %}


{% macro host__inline(type, column, options) %}
  {%- do return(sqlenc.inline__inline(type, column, options, sqlenc.host__catalog()) if execute else "1") %}
{% endmacro %}
