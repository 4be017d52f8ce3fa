{# Generated from sqlenc/planner/training.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro training__aliases_for(columns) %}
  {%- set aliases={} %}
  {%- set _1={} %}
  {%- for column in columns %}
    {%- do _1.update({column:true}) %}
  {%- endfor %}
  {%- for column in _1|list %}
    {%- set index=loop.index0 %}
    {%- set is_taken=modules.re.fullmatch("(?:(y|n|weight|id_number|given|fold|turn|moment|level|level_number|total|spread|position|pooled|pool_n|latest|column|row_id|code|prior_mean|table_n|table_total)(_[0-9]+|_parent|_key)*)$",column) is not none or " "~column~" " in " account aes128 aes256 all allowoverwrite alter analyse analyze and anti any array as asc asof assert_rows_modified asymmetric at authorization auto az64 backup between binary blanksasnull both by bytedict bzip2 case cast check collate collation column columns concurrently connect connection constraint contains create credentials cross cube current current_catalog current_date current_path current_role current_schema current_time current_timestamp current_user current_user_id database deallocate default deferrable define deflate defrag delete delta delta32k desc describe disable distinct div do drop else emptyasnull enable encode encryption end enum escape except exclude execute exists explicit extract false fetch filter final following for foreign format freeze from full generated glob global globaldict256 globaldict64k grant group grouping groups gscluster gzip hash having identity if ignore ilike in increment inf infinity initially inner insert intersect interval into is isnull issue join json_array json_exists json_object json_query json_serialize json_table json_value lambda lateral leading left like limit listagg localtime localtimestamp lookup lun luns lzo lzop map match_condition merge minus mostly16 mostly32 mostly8 nan natural new no normalize not notnull null nulls of off offline offset oid old on only open or order organization outer over overlaps parallel partition percent permissions pivot pivot_longer pivot_wider placing positional preceding prepare prewhere primary prior proto qualify range raw readratio recover recursive references regexp rejectlog resort respect restore returning revoke right rlike rollup row rows sample schema select semi session_user set settings show similar skip snapshot some start struct summarize symmetric sysdate system system_user table tablesample tag tdes text255 text32k then time timestamp to top trailing treat trigger trim true truncatecolumns try_cast tuple type uescape unbounded union unique unnest unpack unpivot update user using values variadic verbose view wallet when whenever where window with within without " %}
    {%- do aliases.update({column:column if modules.re.fullmatch("(?:[a-z][a-z0-9_]*)$",column) is not none and not is_taken else "column_"~(index+1)}) %}
  {%- endfor %}
  {%- do return(aliases) %}
{%- endmacro %}

{%- macro training__named(columns,word,sql) %}
  {%- set twins=[] %}
  {%- for name in columns %}
    {%- if name.startswith(word) %}
      {%- do twins.append(name) %}
    {%- endif %}
  {%- endfor %}
  {%- set same=[] %}
  {%- for name in twins %}
    {%- if columns[name]==sql %}
      {%- do same.append(name) %}
    {%- endif %}
  {%- endfor %}
  {%- set name=same[0] if same else word~"_"~(twins|length+1) if twins else word %}
  {%- do columns.update({name:sql}) %}
  {{- name }}
{%- endmacro %}

{%- macro training__is_worth_storing(draft,holdout,columns) %}
  {%- if holdout.own_folds %}
    {%- do return(columns>2) %}
  {%- endif %}
  {%- do return(holdout.type=="kfold" or sqlenc.turns__orders_each_row(draft,holdout) and not draft.dialect.prefers_joins) %}
{%- endmacro %}

{%- macro training__add_training(draft) %}
  {%- set target,holdouts=(draft.target,sqlenc.turns__holdouts_in_use(draft)) %}
  {%- set keys=[] %}
  {%- for feature in sqlenc.turns__supervised_features(draft) %}
    {%- do keys.extend(feature.columns+feature.parents) %}
  {%- endfor %}
  {%- for each in holdouts %}
    {%- if each.type=="kfold" and not each.own_folds %}
      {%- do keys.extend(each.columns) %}
    {%- endif %}
  {%- endfor %}
  {%- set _1=[] %}
  {%- for holdout in holdouts %}
    {%- if not _1 %}
      {%- if sqlenc.turns__orders_each_row(draft,holdout) %}
        {%- do _1.append(true) %}
      {%- endif %}
    {%- endif %}
  {%- endfor %}
  {%- do keys.extend(draft.job.id if _1!=[] else []) %}
  {%- set ids=sqlenc.roles__stated_ids(draft) if sqlenc.turns__uses_id(draft) else [] %}
  {%- set _3=[] %}
  {%- for each in holdouts %}
    {%- do _3.extend(each.columns) %}
  {%- endfor %}
  {%- set aliases=sqlenc.training__aliases_for(keys|list+[target.column]+ids|list+_3) %}
  {%- if target.has_classes %}
    {%- set outcomes=[] %}
    {%- for index in range(target.labels|length) %}
      {%- do outcomes.append("y_"~index) %}
    {%- endfor %}
  {%- else %}
    {%- set outcomes=["y"] %}
  {%- endif %}
  {%- set read={} %}
  {%- for name in outcomes %}
    {%- set index=loop.index0 %}
    {%- do read.update({name:sqlenc.roles__outcome_sql(draft,index)}) %}
  {%- endfor %}
  {%- if draft.job.spec.weight is not none %}
    {%- do read.update({"weight":sqlenc.layout__case([sqlenc.layout__when(draft.target_sql~" IS NULL","0")],sqlenc.roles__weight_sql(draft))}) %}
  {%- endif %}
  {%- set _4={} %}
  {%- for column in keys %}
    {%- do _4.update({aliases[column]:true}) %}
  {%- endfor %}
  {%- set passed=_4|list+read|list %}
  {%- set turns,turn_names,row_turns=({},{},{}) %}
  {%- set columns={} %}
  {%- for holdout in holdouts %}
    {%- do row_turns.update({holdout.key:sqlenc.turns__turn_sql(draft,holdout)}) %}
    {%- set hashed=sqlenc.chance__hashed_columns(draft,holdout) %}
    {%- if hashed %}
      {%- set number=sqlenc.training__named(read,"id_number",sqlenc.chance__id_number_sql(draft,hashed)) %}
      {%- set sqls=sqlenc.chance__hashed_turns(draft,holdout,number,outcomes[0]~" IS NULL") %}
    {%- else %}
      {%- set sqls=[] %}
      {%- for sql in row_turns[holdout.key] %}
        {%- do sqls.append(sqlenc.training__named(read,"given",sql)) %}
      {%- endfor %}
    {%- endif %}
    {%- do turns.update({holdout.key:sqls}) %}
    {%- set _5=[] %}
    {%- for sql in sqls %}
      {%- do _5.append(sqlenc.training__named(columns,{"kfold":"fold","time":"moment"}.get(holdout.type,"turn"),sql)) %}
    {%- endfor %}
    {%- do turn_names.update({holdout.key:_5}) %}
  {%- endfor %}
  {%- set items=[] %}
  {%- for name,alias in aliases.items() %}
    {%- do items.append(draft.prefix+sqlenc.text__identifier(draft.dialect,name)|replace("\n","\u0000")+("" if alias==name else " AS "~alias)) %}
  {%- endfor %}
  {%- set _8=keys|length>12 %}
  {%- if not _8 %}
    {%- set _7=[] %}
    {%- for each in holdouts %}
      {%- if not _7 %}
        {%- if sqlenc.training__is_worth_storing(draft,each,keys|length) %}
          {%- do _7.append(true) %}
        {%- endif %}
      {%- endif %}
    {%- endfor %}
    {%- set _8=_7!=[] %}
  {%- endif %}
  {%- set is_stored=_8 %}
  {%- set sql=sqlenc.layout__select(items+sqlenc.layout__aliased(read),"FROM "~draft.source) %}
  {%- set parsed=sqlenc.draft__add_cte(draft,"parsed",sql,"" if is_stored else draft.dialect.inlined) %}
  {%- set refusals=sqlenc.checks__row_refusals(draft,aliases,outcomes[0],turns) %}
  {%- set where="\nWHERE "~(sqlenc.layout__case(refusals,"1")~" <> 0") if refusals else "" %}
  {%- set sql=sqlenc.layout__select(passed+sqlenc.layout__aliased(columns),"FROM "~parsed~where) %}
  {%- set note="-- The hash is plain arithmetic, so that it is the same on every engine and as the table grows.\n" if "id_number" in read else "" %}
  {%- set table=sqlenc.draft__add_cte(draft,"training",note+sql,draft.dialect.shared if is_stored else draft.dialect.inlined) %}
  {%- set training={"table":table,"aliases":aliases,"outcomes":outcomes,"weight":"weight" if "weight" in read else "","turns":turn_names,"row_turns":row_turns,"is_stored":is_stored} %}
  {%- do sqlenc.draft__add_guard(draft,sqlenc.draft__free_name(draft.taken,"checks"),sqlenc.checks__table_refusals(draft,training),[],table) %}
  {%- do return(training) %}
{%- endmacro %}
