{#- Finding the levels that decide a model's columns, where the spec does not list them. -#}

{% macro levels(relation, sql) %}
  {%- set name = sqlenc.host__whole(relation, "the first argument") %}
  {%- set is_cte = modules.re.fullmatch("\\w+", name) if relation is string else relation.is_cte %}
  {%- if is_cte %}
    {%- do sqlenc.host__fail(
      "the output's columns depend on the levels in `" ~ name ~ "`, and no query can reach a CTE, an ephemeral model or"
      ~ " a unit test's input. List them under `levels`, pass `encodings` that are a table, or make this one a table or"
      ~ " a view. In a unit test, override the macro `sqlenc.levels`."
    ) %}
  {%- endif %}
  {%- set runs_nothing = flags.WHICH in ["compile", "generate"] %}
  {%- if runs_nothing and (flags.INTROSPECT is false or (relation is not string and load_relation(relation) is none)) %}
    {%- do return([]) %}
  {%- endif %}
  {%- do sqlenc.host__make_room(sqlenc.host__dialect(), sql) %}
  {%- set found = [] %}
  {%- for row in run_query(sql).rows %}
    {%- do found.append({"feature": row[0], "kind": row[1], "level": row[2], "position": row[3] | int}) %}
  {%- endfor %}
  {%- if not found and not runs_nothing and not flags.EMPTY %}
    {%- do sqlenc.host__fail(
      "found no levels to make columns of: " ~ name ~ " is empty, or holds encodings that were fitted for another spec."
      ~ " Build it again from rows, or list the `levels`."
    ) %}
  {%- endif %}
  {%- do return(found) %}
{% endmacro %}


{% macro finding__levels(job, holder) %}
  {#- Asked of the whole table, so that --empty and --sample give a real run's columns. #}
  {%- set rows = job.source if job.reads_encodings else {"relation": sqlenc.host__whole(holder, "")} %}
  {%- set found = sqlenc.levels(holder, sqlenc.lookup__levels_query(dict(job, source=rows))) %}
  {%- if found is not mapping %}
    {%- do return(found) %}
  {%- endif %}

  {#- A unit test's override lists each feature's levels. #}
  {%- set listed = [] %}
  {%- for feature in sqlenc.lookup__shaped_by_data(job) %}
    {%- if feature.name not in found %}
      {%- do sqlenc.host__fail("the override of `sqlenc.levels` lacks `" ~ feature.name ~ "`. Add a list of its levels.") %}
    {%- endif %}
    {%- for level in sqlenc.entries__checked_levels(found[feature.name], feature.columns | length, feature.name) %}
      {%- set kind = "missing" if level is none else "level" %}
      {%- do listed.append({"feature": feature.name, "kind": kind, "level": level, "position": loop.index}) %}
    {%- endfor %}
  {%- endfor %}
  {%- do return(listed) %}
{% endmacro %}


{#- Left to itself, dbt inserts into an incremental table only the columns that the table already has. -#}
{% macro finding__refuse_dropped_columns(outputs) %}
  {%- set is_ignored = (config.get("on_schema_change") or "ignore") == "ignore" %}
  {%- if is_ignored and flags.WHICH not in ["compile", "generate"] and model.resource_type == "model" and is_incremental() %}
    {%- set present = adapter.get_columns_in_relation(this) | map(attribute="name") | map("lower") | list %}
    {%- for output in outputs if output.name not in present %}
      {%- do sqlenc.host__fail(
        this ~ " has no column `" ~ output.name ~ "`, and an incremental run would drop it silently. Run this model"
        ~ " with --full-refresh. To keep its columns fixed, freeze the fit or list the `levels`. If the column is left"
        ~ " out on purpose, set on_schema_change='fail'."
      ) %}
    {%- endfor %}
  {%- endif %}
{% endmacro %}


{% macro finding__query(job, holder) %}
  {%- set found = sqlenc.finding__levels(job, holder) %}
  {%- set query = sqlenc.verbs__build(job, found) %}
  {%- if not found %}
    {%- do return("/* sqlenc could read no levels yet, so this query lacks their columns. */\n" ~ query.sql) %}
  {%- endif %}
  {%- do sqlenc.finding__refuse_dropped_columns(query.outputs) %}
  {%- do return(sqlenc.host__with_room(job.dialect, query.sql)) %}
{% endmacro %}
