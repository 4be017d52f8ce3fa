{# Generated from sqlenc/planner/keys.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro keys__cross_key(members) %}
  {%- set _1=[] %}
  {%- for each in members %}
    {%- do _1.append("~null" if each is none else each|replace("~","~~")|replace("|","~/")) %}
  {%- endfor %}
  {{- _1|join("|") }}
{%- endmacro %}

{%- macro keys__cross_sql(texts) %}
  {%- set members=[] %}
  {%- for text in texts %}
    {%- do members.append("COALESCE(REPLACE(REPLACE("~text~", '~', '~~'), '|', '~/'), '~null')") %}
  {%- endfor %}
  {{- members|join("\n  || '|' || ") }}
{%- endmacro %}

{%- macro keys__key_sql(dialect,values) %}
  {%- set texts=[] %}
  {%- for value in values %}
    {%- do texts.append(dialect.text|replace("{x}",value)) %}
  {%- endfor %}
  {{- texts[0] if texts|length==1 else sqlenc.keys__cross_sql(texts) }}
{%- endmacro %}

{%- macro keys__substitute_sql(dialect,text,pattern,replacement) %}
  {%- set holes={"x":text,"pattern":sqlenc.text__quoted(pattern,"'",dialect.escapes),"replacement":sqlenc.text__quoted(replacement,"'",dialect.escapes)} %}
  {{- sqlenc.layout__fill(dialect.substitute,holes) }}
{%- endmacro %}

{%- macro keys__matches_sql(dialect,text,pattern) %}
  {{- sqlenc.layout__fill(dialect.matches,{"x":text,"pattern":sqlenc.text__quoted(pattern,"'",dialect.escapes)}) }}
{%- endmacro %}

{%- macro keys__digest_sql(dialect,values) %}
  {%- set pattern,digits=("^(-?0*[1-9][0-9]*)[.]0$|^-?(0)([.]0)?$",sqlenc.layout__fill(dialect.group_reference,{"n":1|string})+sqlenc.layout__fill(dialect.group_reference,{"n":2|string})) %}
  {%- set texts=[] %}
  {%- for value in values %}
    {%- do texts.append(sqlenc.keys__substitute_sql(dialect,dialect.text|replace("{x}",value),pattern,digits)) %}
  {%- endfor %}
  {{- dialect.md5|replace("{x}",texts[0] if texts|length==1 else sqlenc.keys__cross_sql(texts)) }}
{%- endmacro %}

{%- macro keys__member_spellings(member) %}
  {%- if member in ["0","0.0","-0","-0.0"] %}
    {%- set _1=[] %}
    {%- for other in ["0","0.0","-0","-0.0"] %}
      {%- if other!=member %}
        {%- do _1.append(other) %}
      {%- endif %}
    {%- endfor %}
    {%- do return([member]+_1) %}
  {%- endif %}
  {%- if not (modules.re.fullmatch("(?:-?0*[1-9][0-9]*([.]0)?)$",member) is not none) %}
    {%- do return([member]) %}
  {%- endif %}
  {%- do return([member,member[:-2] if member.endswith(".0") else member~".0"]) %}
{%- endmacro %}

{%- macro keys__cross_spellings(members) %}
  {%- if members|length==1 %}
    {%- do return(sqlenc.keys__member_spellings(members[0])) %}
  {%- endif %}
  {%- set _1=[] %}
  {%- for head in sqlenc.keys__member_spellings(members[0]) %}
    {%- for tail in sqlenc.keys__cross_spellings(members[1:]) %}
      {%- do _1.append(head~"|"~tail) %}
    {%- endfor %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro keys__spellings(key,width) %}
  {%- if width>1 %}
    {%- do return(sqlenc.keys__cross_spellings(key.split("|"))) %}
  {%- endif %}
  {%- for synonyms in [["0","0.0","-0","-0.0"],["true","True","TRUE"],["false","False","FALSE"]] %}
    {%- if key in synonyms %}
      {%- set _1=[] %}
      {%- for other in synonyms %}
        {%- if other!=key %}
          {%- do _1.append(other) %}
        {%- endif %}
      {%- endfor %}
      {%- do return([key]+_1) %}
    {%- endif %}
  {%- endfor %}
  {%- do return(sqlenc.keys__member_spellings(key)) %}
{%- endmacro %}

{%- macro keys__owned_spellings(keys,width) %}
  {%- set owners={} %}
  {%- for key in keys %}
    {%- do owners.update({key:key}) %}
  {%- endfor %}
  {%- set owned={} %}
  {%- for key in keys %}
    {%- do owned.update({key:[key]}) %}
  {%- endfor %}
  {%- set _1=[] %}
  {%- for key in keys %}
    {%- if width>1 or modules.re.fullmatch("(?:-?0*[1-9][0-9]*([.]0)?|0|0.0|-0|-0.0|true|True|TRUE|false|False|FALSE)$",key) is not none %}
      {%- do _1.append(key) %}
    {%- endif %}
  {%- endfor %}
  {%- for key in _1 %}
    {%- for other in sqlenc.keys__spellings(key,width)[1:] %}
      {%- if other not in owners %}
        {%- do owners.update({other:key}) %}
        {%- do owned[key].append(other) %}
      {%- endif %}
    {%- endfor %}
  {%- endfor %}
  {%- do return(owned) %}
{%- endmacro %}

{%- macro keys__literals_of(dialect,keys) %}
  {%- set _1=[] %}
  {%- for key in keys %}
    {%- do _1.append(dialect.unpadded|replace("{x}",sqlenc.text__quoted(key,"'",dialect.escapes))) %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro keys__is_among(dialect,text,keys) %}
  {{- sqlenc.layout__one_of(dialect.unpadded|replace("{x}",text),sqlenc.keys__literals_of(dialect,keys)) }}
{%- endmacro %}

{%- macro keys__same_text(dialect,left,right) %}
  {{- dialect.unpadded|replace("{x}",left)~" = "~dialect.unpadded|replace("{x}",right) }}
{%- endmacro %}

{%- macro keys__group_keys(dialect,values) %}
  {%- set _1=[] %}
  {%- for value in values %}
    {%- do _1.append(dialect.group_key|replace("{x}",value)) %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro keys__numbered_levels(width) %}
  {%- set _1=[] %}
  {%- for number in range(1,width+1) %}
    {%- do _1.append("level_"~number) %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro keys__level_columns(width) %}
  {%- do return(["level"] if width==1 else sqlenc.keys__numbered_levels(width)) %}
{%- endmacro %}

{%- macro keys__as_levels(keys) %}
  {%- set _1=[] %}
  {%- for key,name in zip(keys,["level"] if keys|length==1 else sqlenc.keys__numbered_levels(keys|length)) %}
    {%- do _1.append(key~" AS "~name) %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro keys__keyed_join(dialect,table,keys,others,name,equal) %}
  {%- set levels=["level"] if keys|length==1 else sqlenc.keys__numbered_levels(keys|length) %}
  {%- set same=[] %}
  {%- for key,level in zip(keys,levels) %}
    {%- do same.append(name~"."~level~"_key = "~dialect.join_key|replace("{x}",key)) %}
  {%- endfor %}
  {%- set _1=[] %}
  {%- for level in levels %}
    {%- do _1.append(dialect.join_key|replace("{x}",level)~" AS "~level~"_key") %}
  {%- endfor %}
  {%- set items=_1|join(", ") %}
  {%- set _2=[] %}
  {%- for level in levels %}
    {%- do _2.append(level~"_key") %}
  {%- endfor %}
  {%- set unique=(_2+others)|join(", ") %}
  {{- sqlenc.layout__join("(\n  SELECT DISTINCT ON ("~unique~") *, "~items~"\n  FROM "~table~"\n) AS "~name,same+equal) }}
{%- endmacro %}

{%- macro keys__level_join(dialect,table,keys,others,alias="") %}
  {%- set name,levels=(alias or table,["level"] if keys|length==1 else sqlenc.keys__numbered_levels(keys|length)) %}
  {%- set equal=[] %}
  {%- for column,value in others.items() %}
    {%- do equal.append(name~"."~column~" = "~value) %}
  {%- endfor %}
  {%- if dialect.join_key and keys %}
    {{- sqlenc.keys__keyed_join(dialect,table,keys,others|list,name,equal) }}
  {%- else %}
    {%- set same=[] %}
    {%- for key,level in zip(keys,levels) %}
      {%- do same.append(sqlenc.layout__fill(dialect.same,{"a":name~"."~level,"b":key})) %}
    {%- endfor %}
    {{- sqlenc.layout__join(table~" AS "~alias if alias else table,same+equal) }}
  {%- endif %}
{%- endmacro %}

{%- macro keys__cast(dialect,sql,type_name) %}
  {%- set typed=sql~" AS "~dialect.types[type_name] %}
  {%- set line="CAST("~typed~")" %}
  {{- line if line|length<=88 and "\n" not in line else "CAST(\n"~("  "+typed|replace("\n","\n  "))~"\n)" }}
{%- endmacro %}
