{# Generated from sqlenc/planner/values.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro values__key_of(value) %}
  {%- if value is boolean %}
    {{- "true" if value else "false" }}
  {%- else %}
    {{- value|string }}
  {%- endif %}
{%- endmacro %}

{%- macro values__shown(value) %}
  {%- if value is mapping %}
    {{- "a mapping" if value else "an empty mapping" }}
  {%- elif value is sequence and value is not string and value is not mapping %}
    {{- "a list" if value else "an empty list" }}
  {%- elif value is none or value=="" %}
    {{- "nothing" }}
  {%- else %}
    {{- "`"~sqlenc.values__key_of(value)[:60]~"`" }}
  {%- endif %}
{%- endmacro %}

{%- macro values__is_single(value) %}
  {%- do return(value is not none and not (value is sequence and value is not string and value is not mapping or value is mapping)) %}
{%- endmacro %}

{%- macro values__number_of(value) %}
  {%- if modules.re.fullmatch("(?:[-+]?[0-9]+)$",sqlenc.values__key_of(value)) is not none %}
    {%- do return(value|int) %}
  {%- endif %}
  {%- set number=value|float %}
  {%- do return(number|int if number|abs<1000000000000000.0 and number==number|int else number) %}
{%- endmacro %}

{%- macro values__parses(kind,value) %}
  {%- set text=sqlenc.values__key_of(value) %}
  {%- if kind=="boolean" %}
    {%- do return(text|lower in ["true","false"]) %}
  {%- endif %}
  {%- if kind=="duration" %}
    {%- do return(modules.re.fullmatch("(?:0|[0-9]+([.][0-9]+)? *(second|minute|hour|day|week)s?)$",text.strip()|lower) is not none) %}
  {%- endif %}
  {%- set _3=modules.re.fullmatch("(?:[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9][0-9]?)?)$",text) is not none %}
  {%- if _3 %}
    {%- set _2=kind!="integer" %}
    {%- if not _2 %}
      {%- set _1=sqlenc.values__number_of(value) %}
      {%- set _2=_1 is integer or _1 is boolean %}
    {%- endif %}
    {%- set _3=_2 %}
  {%- endif %}
  {%- do return(_3) %}
{%- endmacro %}

{%- macro values__fits(kind,value) %}
  {%- if value is mapping %}
    {%- do return(kind in ["holdout","target"] or kind=="mapping" and value|length>0) %}
  {%- endif %}
  {%- if value is sequence and value is not string and value is not mapping %}
    {%- do return(kind=="columns" or kind in ["features","levels","numbers","entries"] and value|length>0) %}
  {%- endif %}
  {%- if kind in ["integer","number","numbers","boolean","duration"] %}
    {%- do return(sqlenc.values__parses(kind,value)) %}
  {%- endif %}
  {%- do return(kind=="level" or value!="" and kind in ["text","column","columns","features","holdout","target"]) %}
{%- endmacro %}

{%- macro values__checked_text(value,path) %}
  {%- if not (value is not none and not (value is sequence and value is not string and value is not mapping or value is mapping)) %}
    {%- do sqlenc.host__fail(path~": expected one value, got "~sqlenc.values__shown(value)~".") %}
  {%- endif %}
  {%- set text=sqlenc.values__key_of(value) %}
  {%- if "\u0000" in text %}
    {%- do sqlenc.host__fail(path~": SQL cannot hold the NUL character. Remove it.") %}
  {%- endif %}
  {{- text }}
{%- endmacro %}

{%- macro values__checked_name(value,path) %}
  {%- if value is string and value!="" and "\u0000" not in value %}
    {{- value }}
  {%- else %}
    {{- sqlenc.values__checked_odd_name(value,path) }}
  {%- endif %}
{%- endmacro %}

{%- macro values__checked_odd_name(value,path) %}
  {%- if value is boolean %}
    {%- do sqlenc.host__fail(path~": expected a column's name, got "~sqlenc.values__shown(value)~". Put quotes round a name such as `on` or `no`.") %}
  {%- endif %}
  {%- if not (value is not none and not (value is sequence and value is not string and value is not mapping or value is mapping)) or value=="" %}
    {%- do sqlenc.host__fail(path~": expected a column's name, got "~sqlenc.values__shown(value)~".") %}
  {%- endif %}
  {{- sqlenc.values__checked_text(value,path) }}
{%- endmacro %}

{%- macro values__checked_list(value,path) %}
  {%- set names=[] %}
  {%- for name in value %}
    {%- set index=loop.index0 %}
    {%- do names.append(sqlenc.values__checked_name(name,path~"["~index~"]")) %}
  {%- endfor %}
  {%- for name in names %}
    {%- set index=loop.index0 %}
    {%- if names.index(name)<index %}
      {%- do sqlenc.host__fail(path~": `"~name~"` is listed twice. Remove one.") %}
    {%- endif %}
  {%- endfor %}
  {%- do return(names) %}
{%- endmacro %}

{%- macro values__checked_names(value,path) %}
  {%- do return(sqlenc.values__checked_list(value,path) if value is sequence and value is not string and value is not mapping else [sqlenc.values__checked_name(value,path)]) %}
{%- endmacro %}

{%- macro values__checked_number(value,option,path) %}
  {%- if not (value is not none and not (value is sequence and value is not string and value is not mapping or value is mapping)) or not sqlenc.values__fits("number",value) %}
    {%- do sqlenc.host__fail(path~": expected a number, got "~sqlenc.values__shown(value)~".") %}
  {%- endif %}
  {%- set number=sqlenc.values__number_of(value) %}
  {%- if option.minimum is not none and number<option.minimum %}
    {%- do sqlenc.host__fail(path~": must be at least "~option.minimum~", got "~sqlenc.values__shown(value)~".") %}
  {%- endif %}
  {%- if option.above is not none and number<=option.above %}
    {%- do sqlenc.host__fail(path~": must be above "~option.above~", got "~sqlenc.values__shown(value)~".") %}
  {%- endif %}
  {%- if option.maximum is not none and number>option.maximum %}
    {%- do sqlenc.host__fail(path~": must be at most "~option.maximum~", got "~sqlenc.values__shown(value)~".") %}
  {%- endif %}
  {%- do return(number) %}
{%- endmacro %}

{%- macro values__microseconds(duration) %}
  {%- set unit=modules.re.sub("[0-9. ]|s$","",duration) %}
  {%- do return((modules.re.sub("[^0-9.]","",duration)|float*{"second":1,"minute":60,"hour":3600,"day":86400,"week":604800}.get(unit,0)*1000000+0.5)|int) %}
{%- endmacro %}

{%- macro values__parsed(kind,value,option,path) %}
  {%- if kind=="boolean" %}
    {%- do return(sqlenc.values__key_of(value)|lower=="true") %}
  {%- endif %}
  {%- if kind=="duration" %}
    {%- do return(sqlenc.values__microseconds(sqlenc.values__key_of(value).strip()|lower)) %}
  {%- endif %}
  {%- if kind!="numbers" %}
    {%- do return(sqlenc.values__checked_number(value,option,path)) %}
  {%- endif %}
  {%- set members=value if value is sequence and value is not string and value is not mapping else [value] %}
  {%- set _1=[] %}
  {%- for member in members %}
    {%- set index=loop.index0 %}
    {%- do _1.append(sqlenc.values__checked_number(member,option,path~"["~index~"]")) %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro values__converted(kind,value,option,path) %}
  {%- if kind in ["integer","number","numbers","boolean","duration"] %}
    {%- do return(sqlenc.values__parsed(kind,value,option,path)) %}
  {%- endif %}
  {%- if kind in ["text","level"] %}
    {%- do return(sqlenc.values__checked_text(value,path)) %}
  {%- endif %}
  {%- if kind=="column" %}
    {%- do return(sqlenc.values__checked_name(value,path)) %}
  {%- endif %}
  {%- if kind=="columns" %}
    {%- do return(sqlenc.values__checked_list(value,path) if value is sequence and value is not string and value is not mapping else [sqlenc.values__checked_name(value,path)]) %}
  {%- endif %}
  {%- if kind=="features" %}
    {%- set members=value if value is sequence and value is not string and value is not mapping else [value] %}
    {%- set _1=[] %}
    {%- for member in members %}
      {%- set index=loop.index0 %}
      {%- do _1.append(sqlenc.values__checked_names(member,path~"["~index~"]")) %}
    {%- endfor %}
    {%- do return(_1) %}
  {%- endif %}
  {%- do return(value) %}
{%- endmacro %}

{%- macro values__expected_of(option) %}
  {%- set _1=[] %}
  {%- for choice in option.choices %}
    {%- do _1.append("`"~choice~"`") %}
  {%- endfor %}
  {%- set _2=[] %}
  {%- for kind in option.kinds %}
    {%- do _2.append({"integer":"a whole number","number":"a number","numbers":"a list of numbers","boolean":"true or false","text":"text","column":"a column's name","columns":"a column's name or a list of names","features":"a column's name or a list of names","level":"one value","levels":"a list of values","mapping":"a mapping from levels to numbers","duration":"a number of seconds, minutes, hours, days or weeks, such as `30 days`","holdout":"a holdout's name, or a mapping with `type`","target":"a column's name, or a mapping with `column`","entries":"a list of entries, each with `type` and `columns`"}[kind]) %}
  {%- endfor %}
  {%- set expected=_1+_2 %}
  {{- expected[0] if expected|length==1 else expected[:-1]|join(", ")~" or "~expected[-1] }}
{%- endmacro %}

{%- macro values__checked_value(value,option,path) %}
  {%- if value is string and value in option.choices %}
    {%- do return(value) %}
  {%- endif %}
  {%- for kind in option.kinds %}
    {%- if sqlenc.values__fits(kind,value) %}
      {%- do return(sqlenc.values__converted(kind,value,option,path)) %}
    {%- endif %}
  {%- endfor %}
  {%- do sqlenc.host__fail(path~": expected "~sqlenc.values__expected_of(option)~", got "~sqlenc.values__shown(value)~".") %}
{%- endmacro %}

{%- macro values__checked_options(given,options,owner,path) %}
  {%- set prefix=path~"." if path else "" %}
  {%- set values={} %}
  {%- for name,option in options.items() %}
    {%- do values.update({name:option.default}) %}
  {%- endfor %}
  {%- for name,value in given.items() %}
    {%- if name not in options %}
      {%- do sqlenc.host__fail(prefix~sqlenc.values__key_of(name)~": "~owner~" has no such option. "~sqlenc.hints__hint(sqlenc.values__key_of(name),options|list)) %}
    {%- endif %}
    {%- if value is not none %}
      {%- do values.update({name:sqlenc.values__checked_value(value,options[name],prefix~name)}) %}
    {%- endif %}
  {%- endfor %}
  {%- for name,option in options.items() %}
    {%- if option.required and values[name] is none %}
      {%- do sqlenc.host__fail(prefix~name~": "~owner~" needs this. Add `"~name~"`: "~sqlenc.values__expected_of(option)~".") %}
    {%- endif %}
  {%- endfor %}
  {%- do return(values) %}
{%- endmacro %}

{%- macro values__checked_type(given,types,what,path) %}
  {%- if not sqlenc.values__is_single(given.get("type")) %}
    {%- do sqlenc.host__fail(path~": which "~what~"? Add `type`, one of: "~types|join(", ")~".") %}
  {%- endif %}
  {%- set name=sqlenc.values__key_of(given["type"]) %}
  {%- if name not in types %}
    {%- do sqlenc.host__fail(path~".type: there is no "~what~" `"~name~"`. "~sqlenc.hints__hint(name,types)) %}
  {%- endif %}
  {{- name }}
{%- endmacro %}

{%- macro values__without_type(given) %}
  {%- set _1={} %}
  {%- for name,value in given.items() %}
    {%- if name!="type" %}
      {%- do _1.update({name:value}) %}
    {%- endif %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}
