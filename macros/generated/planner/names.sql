{# Generated from sqlenc/planner/names.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro names__slug(text) %}
  {%- set name=modules.re.sub("[\\W_]+","_",text|lower).strip("_") %}
  {%- if name=="" %}
    {{- "column_"~local_md5(text)[:6] }}
  {%- else %}
    {{- "_"~name if modules.re.fullmatch("(?:[0-9].*)$",name) is not none else name }}
  {%- endif %}
{%- endmacro %}

{%- macro names__cut(name,room) %}
  {%- set lengths=[] %}
  {%- for length in range(1,[name|length,room]|sort(case_sensitive=true)|first+1) %}
    {%- if modules.re.sub("[^\\x00-\\x7f]","..",modules.re.sub("[^\\x00-\\u07ff]","...",modules.re.sub("[^\\x00-\\uffff]","....",name[:length])))|length<=room %}
      {%- do lengths.append(length) %}
    {%- endif %}
  {%- endfor %}
  {{- name[:lengths[-1]].rstrip("_") }}
{%- endmacro %}

{%- macro names__marked(name,identity) %}
  {{- sqlenc.names__cut(name,63-7)~"_"~local_md5(identity)[:6] }}
{%- endmacro %}

{%- macro names__numbered(stem,number) %}
  {%- set name=stem~"_"~number %}
  {{- name if modules.re.sub("[^\\x00-\\x7f]","..",modules.re.sub("[^\\x00-\\u07ff]","...",modules.re.sub("[^\\x00-\\uffff]","....",name)))|length<=63 else sqlenc.names__marked(sqlenc.names__cut(stem,45),stem)~"_"~number }}
{%- endmacro %}

{%- macro names__level_words(key) %}
  {%- set whole="0" if key in ["0","0.0","-0","-0.0"] else modules.re.sub("^(-?[0-9]+)[.]0$","\\1",key) %}
  {{- modules.re.sub("[\\W_]+","_",modules.re.sub("^-([0-9])","minus_\\1",whole)|lower).strip("_") or ("empty" if key=="" else "") }}
{%- endmacro %}

{%- macro names__level_names(stem,kinds,keys,taken) %}
  {%- set plain=[] %}
  {%- for kind,key in zip(kinds,keys) %}
    {%- do plain.append({"missing":"null","unknown":"unknown","infrequent":"infrequent"}[kind] if key is none else sqlenc.names__level_words(key)) %}
  {%- endfor %}
  {%- set rivals={} %}
  {%- for word in plain %}
    {%- do rivals.update({word:rivals.get(word,0)+1}) %}
  {%- endfor %}
  {%- set special=[] %}
  {%- for word,key in zip(plain,keys) %}
    {%- if key is none %}
      {%- do special.append(word) %}
    {%- endif %}
  {%- endfor %}
  {%- set names=[] %}
  {%- for word,key in zip(plain,keys) %}
    {%- set name=stem~"_"~word %}
    {%- set is_clear=key is none or word!="" and (rivals[word]==1 or key==word and word not in special) %}
    {%- set is_free=name not in taken and modules.re.sub("[^\\x00-\\x7f]","..",modules.re.sub("[^\\x00-\\u07ff]","...",modules.re.sub("[^\\x00-\\uffff]","....",name)))|length<=63 %}
    {%- do names.append(name if is_clear and is_free else sqlenc.names__marked(name,stem~"\n"~(word if key is none else "="+key))) %}
  {%- endfor %}
  {%- do return(names) %}
{%- endmacro %}
