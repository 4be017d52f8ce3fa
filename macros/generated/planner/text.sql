{# Generated from sqlenc/planner/text.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro text__quoted(text,quote,escapes) %}
  {%- set versions=[text] %}
  {%- for old,new in escapes %}
    {%- if old in versions[-1] %}
      {%- do versions.append(versions[-1]|replace(old,new)) %}
    {%- endif %}
  {%- endfor %}
  {{- quote+versions[-1]+quote }}
{%- endmacro %}

{%- macro text__literal(dialect,text) %}
  {{- sqlenc.text__quoted(text,"'",dialect.escapes) }}
{%- endmacro %}

{%- macro text__identifier(dialect,name) %}
  {%- if not (modules.re.fullmatch("(?:[a-z_][a-z0-9_]*)$",name) is not none) %}
    {{- sqlenc.text__quoted(name,dialect.quote,dialect.quote_escapes) }}
  {%- elif " "~name~" " in " account aes128 aes256 all allowoverwrite alter analyse analyze and anti any array as asc asof assert_rows_modified asymmetric at authorization auto az64 backup between binary blanksasnull both by bytedict bzip2 case cast check collate collation column columns concurrently connect connection constraint contains create credentials cross cube current current_catalog current_date current_path current_role current_schema current_time current_timestamp current_user current_user_id database deallocate default deferrable define deflate defrag delete delta delta32k desc describe disable distinct div do drop else emptyasnull enable encode encryption end enum escape except exclude execute exists explicit extract false fetch filter final following for foreign format freeze from full generated glob global globaldict256 globaldict64k grant group grouping groups gscluster gzip hash having identity if ignore ilike in increment inf infinity initially inner insert intersect interval into is isnull issue join json_array json_exists json_object json_query json_serialize json_table json_value lambda lateral leading left like limit listagg localtime localtimestamp lookup lun luns lzo lzop map match_condition merge minus mostly16 mostly32 mostly8 nan natural new no normalize not notnull null nulls of off offline offset oid old on only open or order organization outer over overlaps parallel partition percent permissions pivot pivot_longer pivot_wider placing positional preceding prepare prewhere primary prior proto qualify range raw readratio recover recursive references regexp rejectlog resort respect restore returning revoke right rlike rollup row rows sample schema select semi session_user set settings show similar skip snapshot some start struct summarize symmetric sysdate system system_user table tablesample tag tdes text255 text32k then time timestamp to top trailing treat trigger trim true truncatecolumns try_cast tuple type uescape unbounded union unique unnest unpack unpivot update user using values variadic verbose view wallet when whenever where window with within without " %}
    {{- dialect.quote~(name|upper if dialect.folds_to_upper else name)~dialect.quote }}
  {%- else %}
    {{- name }}
  {%- endif %}
{%- endmacro %}
