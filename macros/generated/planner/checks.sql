{# Generated from sqlenc/planner/checks.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro checks__turn_refusal(draft,holdout,column,raw,turns) %}
  {%- if holdout.type=="time" %}
    {%- set message="the time `"~column~"` must be a date or a timestamp such as 2024-01-31 09:30, and not NULL." %}
  {%- else %}
    {%- set role="order" if holdout.type=="ordered" else "fold" if holdout.own_folds else "group" %}
    {%- do return(sqlenc.roles__null_refusal(draft,column,raw,role)) %}
  {%- endif %}
  {{- sqlenc.draft__refusal(draft.dialect,turns[holdout.columns.index(column)]~" IS NULL",message,draft.dialect.text|replace("{x}",raw)) }}
{%- endmacro %}

{%- macro checks__row_refusals(draft,raw,outcome,turns) %}
  {%- set dialect,target,timed,refusals=(draft.dialect,draft.target,[],[]) %}
  {%- set shown=dialect.text|replace("{x}",raw[target.column]) %}
  {%- if not target.labels %}
    {%- set message="the target `"~target.column~"` must be a finite number or a boolean." %}
    {%- set message=message~" For text, write `target: {column: "~target.column~", positive: <label>}` or list `classes`." %}
    {%- do refusals.append(sqlenc.draft__refusal(dialect,"NOT (COALESCE(ABS("~outcome~"), 1e37) < 1e37)",message,shown)) %}
    {%- set _1=[] %}
    {%- for each in draft.features %}
      {%- if each.recipe.binary_target %}
        {%- do _1.append(each) %}
      {%- endif %}
    {%- endfor %}
    {%- for feature in _1[:1] %}
      {%- set message="`"~feature.type~"` needs the target `"~target.column~"` to be 0 or 1. Name the `positive` value." %}
      {%- do refusals.append(sqlenc.draft__refusal(dialect,outcome~" NOT IN (0, 1)",message,shown)) %}
    {%- endfor %}
  {%- endif %}
  {%- for column in (sqlenc.roles__stated_ids(draft) if sqlenc.turns__uses_id(draft) else []) %}
    {%- do refusals.append(sqlenc.roles__null_refusal(draft,column,raw[column],"id")) %}
  {%- endfor %}
  {%- for holdout in sqlenc.turns__holdouts_in_use(draft) %}
    {%- set found=[] %}
    {%- for column in holdout.columns %}
      {%- do found.append(sqlenc.checks__turn_refusal(draft,holdout,column,raw[column],turns[holdout.key])) %}
    {%- endfor %}
    {%- do timed.extend(found if holdout.type=="time" else []) %}
    {%- do refusals.extend([] if holdout.type=="time" else found) %}
  {%- endfor %}
  {%- set exempt=[sqlenc.layout__when(raw[target.column]~" IS NULL","1")] %}
  {%- if draft.job.step=="fit" %}
    {%- do return(exempt+timed+refusals) %}
  {%- endif %}
  {%- do return(timed+(exempt+refusals if refusals else [])) %}
{%- endmacro %}

{%- macro checks__labelled(training,sql) %}
  {{- sqlenc.layout__case([sqlenc.layout__when(training.outcomes[0]~" IS NOT NULL",sql)],"NULL") }}
{%- endmacro %}

{%- macro checks__distinct_sql(draft,training,columns) %}
  {%- set values=[] %}
  {%- for column in columns %}
    {%- do values.append(training.aliases[column]) %}
  {%- endfor %}
  {{- "COUNT(DISTINCT "~sqlenc.checks__labelled(training,values[0] if values|length==1 else sqlenc.keys__key_sql(draft.dialect,values))~")" }}
{%- endmacro %}

{%- macro checks__repeated_id_refusal(draft,condition) %}
  {%- set message="`ordered` tells rows apart by the id `"~draft.job.id|join(", ")~"`, which repeats. Use a unique id." %}
  {{- sqlenc.draft__refusal(draft.dialect,condition,message) }}
{%- endmacro %}

{%- macro checks__holdout_refusals(draft,training,holdout) %}
  {%- set dialect,rows=(draft.dialect,"COUNT("~training.outcomes[0]~")") %}
  {%- if sqlenc.turns__orders_each_row(draft,holdout) and sqlenc.roles__stated_ids(draft) %}
    {%- do return([sqlenc.checks__repeated_id_refusal(draft,sqlenc.checks__distinct_sql(draft,training,draft.job.id)~" < "~rows)]) %}
  {%- endif %}
  {%- if holdout.type!="kfold" %}
    {%- do return([]) %}
  {%- endif %}
  {%- set refusals,fold=([],training.turns[holdout.key][0]) %}
  {%- if not holdout.own_folds %}
    {%- set units=sqlenc.checks__distinct_sql(draft,training,holdout.columns) if holdout.columns else rows %}
    {%- set what="groups of `"~holdout.columns|join(", ")~"`" if holdout.columns else "rows with a target" %}
    {%- set message="`kfold` has more folds ("~holdout.folds~") than there are "~what~". Lower `folds`." %}
    {%- do refusals.append(sqlenc.draft__refusal(dialect,units~" < "~holdout.folds,message)) %}
  {%- endif %}
  {%- set used="CASE WHEN weight > 0 THEN "~fold~" END" if training.weight else "NULLIF("~fold~", "~("''" if holdout.own_folds else "-1")~")" %}
  {%- set by=(holdout.columns or sqlenc.roles__stated_ids(draft))|join(", ") or "position" %}
  {%- set message="one fold has every training row, and so nothing to learn from. Check `"~by~"`, or try another `seed`." %}
  {%- do return(refusals|list+[sqlenc.draft__refusal(dialect,"MIN("~used~") = MAX("~used~")",message)]) %}
{%- endmacro %}

{%- macro checks__outcome_refusals(draft,training,needy) %}
  {%- set dialect,target,first,refusals=(draft.dialect,draft.target,training.outcomes[0],[]) %}
  {%- for label,outcome in zip(target.labels,training.outcomes) %}
    {%- set message="the target `"~target.column~"` is never `"~label~"`. Check the spelling and the case." %}
    {%- do refusals.append(sqlenc.draft__refusal(dialect,"MAX("~outcome~") = 0",message)) %}
  {%- endfor %}
  {%- for feature in needy[:1] %}
    {%- set message="`"~feature.type~"` needs both outcomes, but the target `"~target.column~"` has only one." %}
    {%- do refusals.append(sqlenc.draft__refusal(dialect,"MIN("~first~") = MAX("~first~")",message)) %}
  {%- endfor %}
  {%- do return(refusals) %}
{%- endmacro %}

{%- macro checks__table_refusals(draft,training) %}
  {%- set dialect,target,first=(draft.dialect,draft.target,training.outcomes[0]) %}
  {%- set message="no row has a target `"~target.column~"`"~(" and a weight above 0" if training.weight else "")~" to learn from." %}
  {%- set size="SUM(weight)" if training.weight else "COUNT("~first~")" %}
  {%- set refusals=[sqlenc.layout__when("COUNT(*) = 0","1"),sqlenc.draft__refusal(dialect,size~" = 0",message)] %}
  {%- set needy=[] %}
  {%- for feature in draft.features %}
    {%- if feature.recipe.needs_both_outcomes %}
      {%- do needy.append(feature) %}
    {%- endif %}
  {%- endfor %}
  {%- if target.labels or needy %}
    {%- do refusals.extend(sqlenc.checks__outcome_refusals(draft,training,needy)) %}
  {%- endif %}
  {%- for holdout in sqlenc.turns__holdouts_in_use(draft) %}
    {%- do refusals.extend(sqlenc.checks__holdout_refusals(draft,training,holdout)) %}
  {%- endfor %}
  {%- do return(refusals) %}
{%- endmacro %}
