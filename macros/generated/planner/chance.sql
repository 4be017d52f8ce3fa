{# Generated from sqlenc/planner/chance.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro chance__id_number_sql(draft,columns) %}
  {%- set values=sqlenc.draft__columns_sql(draft,columns) %}
  {%- if columns==[""] %}
    {{- values[0] }}
  {%- else %}
    {%- set dialect=draft.dialect %}
    {%- set md5=sqlenc.keys__digest_sql(dialect,values) if values|length>1 else dialect.md5|replace("{x}",dialect.text|replace("{x}",values[0])) %}
    {%- set hashed=dialect.from_hex|replace("{x}","SUBSTRING("~md5~", 1, 15)") %}
    {{- hashed if values|length>1 else sqlenc.layout__call("COALESCE",[dialect.whole_number|replace("{x}",values[0]),hashed]) }}
  {%- endif %}
{%- endmacro %}

{%- macro chance__from_hex(digits) %}
  {%- set _1=[] %}
  {%- for digit in digits|list %}
    {%- set place=loop.index0 %}
    {%- do _1.append("0123456789abcdef".index(digit)*(16**place)) %}
  {%- endfor %}
  {%- do return(_1|sum) %}
{%- endmacro %}

{%- macro chance__scrambled_sql(draft,number,salt) %}
  {%- set salted=local_md5(salt) %}
  {%- set factor,shift=(2**32+sqlenc.chance__from_hex(salted[:8]),sqlenc.chance__from_hex(salted[8:14])) %}
  {%- set linear=sqlenc.layout__fill(draft.dialect.remainder,{"a":"("~sqlenc.layout__fill(draft.dialect.remainder,{"a":number,"b":67108859|string})~" * "~factor~" + "~shift~")","b":67108859|string}) %}
  {{- sqlenc.layout__fill(draft.dialect.remainder,{"a":"CAST(POWER("~linear~", 2) AS "~draft.dialect.types["bigint"]~")","b":67108859|string}) }}
{%- endmacro %}

{%- macro chance__hashed_columns(draft,holdout) %}
  {%- if holdout.hashes_id %}
    {%- do return(draft.job.id) %}
  {%- endif %}
  {%- do return(holdout.columns if holdout.type=="kfold" and not holdout.own_folds else []) %}
{%- endmacro %}

{%- macro chance__own_fold_sql(draft,holdout) %}
  {%- set own=draft.dialect.text|replace("{x}",sqlenc.draft__column_sql(draft,holdout.columns[0])) %}
  {{- sqlenc.layout__case([sqlenc.layout__when(draft.target_sql~" IS NULL","''" if holdout.own_folds else "-1")],draft.dialect.unpadded|replace("{x}","'fold ' || "~own)) }}
{%- endmacro %}

{%- macro chance__hashed_turns(draft,holdout,number,is_unlabelled) %}
  {%- if holdout.type=="ordered" %}
    {%- set shuffled=sqlenc.chance__scrambled_sql(draft,number,"shuffle "~holdout.seed) %}
    {%- do return([shuffled~" * "~2**37~"\n  + "~sqlenc.layout__fill(draft.dialect.remainder,{"a":number,"b":(2**36)|string})]) %}
  {%- endif %}
  {%- set fold=sqlenc.layout__fill(draft.dialect.remainder,{"a":sqlenc.chance__scrambled_sql(draft,number,"fold "~holdout.seed),"b":holdout.folds|string}) %}
  {%- do return([sqlenc.layout__case([sqlenc.layout__when(is_unlabelled,"''" if holdout.own_folds else "-1")],fold)]) %}
{%- endmacro %}

{%- macro chance__noise_sql(draft,feature) %}
  {%- set salts=[] %}
  {%- for part in ["radius","angle"] %}
    {%- do salts.append(part~" "~feature.name~" "~feature.options["seed"]) %}
  {%- endfor %}
  {%- set number=sqlenc.chance__id_number_sql(draft,draft.job.id) %}
  {%- set draws=[] %}
  {%- for salt in salts %}
    {%- do draws.append(sqlenc.keys__cast(draft.dialect,sqlenc.chance__scrambled_sql(draft,number,salt),"double")) %}
  {%- endfor %}
  {%- set normal="SQRT(-2 * LN(("~draws[0]~" + 0.5) / "~67108859~"))\n* COS(6.283185307179586 * "~draws[1]~" / "~67108859~")" %}
  {{- sqlenc.layout__case([sqlenc.layout__when(draft.target_sql~" IS NULL","1")],"1 + "~feature.options["sigma"]~" * "~normal) }}
{%- endmacro %}
