{# Generated from sqlenc/planner/jobs.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro jobs__id_user(feature,step,reads_encodings) %}
  {%- if feature.options.get("order")=="appearance" and not reads_encodings %}
    {{- "order: appearance" }}
  {%- elif feature.holdout is none or step!="fit-transform" %}
    {{- "" }}
  {%- else %}
    {{- feature.holdout.type if feature.holdout.hashes_id else "sigma" if feature.options["sigma"]>0 else "" }}
  {%- endif %}
{%- endmacro %}

{%- macro jobs__kept_columns(spec,step) %}
  {%- set absent=[spec.weight,none if spec.target is none else spec.target.column] if step=="transform" else [] %}
  {%- if step=="fit" %}
    {%- set _2=[] %}
  {%- else %}
    {%- set _2=[] %}
    {%- for column in spec.keep or [] %}
      {%- if column not in absent %}
        {%- do _2.append(column) %}
      {%- endif %}
    {%- endfor %}
  {%- endif %}
  {%- do return(_2) %}
{%- endmacro %}

{%- macro jobs__columns_in_use(spec,step,reads_encodings) %}
  {%- set places={} %}
  {%- for column in sqlenc.jobs__kept_columns(spec,step) %}
    {%- do places.update({column:"keep"}) %}
  {%- endfor %}
  {%- for feature in spec.entries %}
    {%- for column in feature.parents %}
      {%- do places.update({column:feature.path~".parents"}) %}
    {%- endfor %}
    {%- for column in sqlenc.entries__entry_columns(feature) %}
      {%- do places.update({column:feature.path~".columns"}) %}
    {%- endfor %}
    {%- set holdout,learns=(feature.holdout,step!="transform" and (feature.holdout is not none or not reads_encodings)) %}
    {%- if sqlenc.jobs__id_user(feature,step,reads_encodings) %}
      {%- for column in spec.id %}
        {%- do places.update({column:"id"}) %}
      {%- endfor %}
    {%- endif %}
    {%- if learns and spec.weight is not none %}
      {%- do places.update({spec.weight:"weight"}) %}
    {%- endif %}
    {%- if learns and holdout is not none and spec.target is not none %}
      {%- do places.update({spec.target.column:"target"}) %}
      {%- if step!="fit" or holdout.window>0 %}
        {%- for column in holdout.columns %}
          {%- do places.update({column:feature.path~".holdout"}) %}
        {%- endfor %}
      {%- endif %}
    {%- endif %}
  {%- endfor %}
  {%- do return(places) %}
{%- endmacro %}

{%- macro jobs__job_for(spec,step,source,encodings,catalog) %}
  {%- if step not in ["fit-transform","fit","transform"] %}
    {%- do sqlenc.host__fail("There is no step `"~step~"`. "~sqlenc.hints__hint(step,["fit-transform","fit","transform"])) %}
  {%- endif %}
  {%- set reads_encodings=step!="fit" and (true if encodings.relation else false) %}
  {%- set ids=spec.id or [] %}
  {%- for feature in spec.entries %}
    {%- if step=="transform" and not reads_encodings and not (feature.family=="hashing" or feature.levels is not none and "order" in feature.options) %}
      {%- do sqlenc.host__fail(feature.path~": transform takes the codes of `"~feature.type~"` from the encodings. Fit, and pass them.") %}
    {%- endif %}
    {%- set user=sqlenc.jobs__id_user(feature,step,reads_encodings) %}
    {%- if user and not ids %}
      {%- do sqlenc.host__fail(feature.path~": `"~user~"` needs to tell rows apart, and a table's rows have no order. Add `id: <column>` at the top of the spec.") %}
    {%- endif %}
  {%- endfor %}
  {%- set places=sqlenc.jobs__columns_in_use(spec,step,reads_encodings) %}
  {%- set job={"step":step,"spec":spec,"source":source,"encodings":encodings,"dialect":catalog.dialect,"id":ids,"columns":places|list,"fingerprint":sqlenc.spec__fingerprint_of(spec),"reads_encodings":reads_encodings} %}
  {%- do return(job) %}
{%- endmacro %}

{%- macro jobs__prepare(spec,step,source,encodings,catalog) %}
  {%- do return(sqlenc.jobs__job_for(sqlenc.spec__checked_spec(spec,catalog),step,source,encodings,catalog)) %}
{%- endmacro %}
