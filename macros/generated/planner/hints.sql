{# Generated from sqlenc/planner/hints.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro hints__letter_pairs(word) %}
  {%- set padded=" "~word|lower|replace("_","")|replace("-","")|replace(" ","")~" " %}
  {%- set _1=[] %}
  {%- for start in range(padded|length-1) %}
    {%- do _1.append(padded[start:start+2]) %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro hints__likeness(pairs,other) %}
  {%- set other_pairs=sqlenc.hints__letter_pairs(other) %}
  {%- set _1=[] %}
  {%- for pair in pairs %}
    {%- if pair in other_pairs %}
      {%- do _1.append(pair) %}
    {%- endif %}
  {%- endfor %}
  {%- do return(2*_1|length/(pairs|length+other_pairs|length)) %}
{%- endmacro %}

{%- macro hints__hint(word,choices) %}
  {%- set pairs=sqlenc.hints__letter_pairs(word) %}
  {%- set scores=[] %}
  {%- for choice in choices %}
    {%- do scores.append(sqlenc.hints__likeness(pairs,choice)) %}
  {%- endfor %}
  {%- if scores|length>0 and scores|sort(case_sensitive=true,reverse=true)|first>=0.5 %}
    {{- "Did you mean `"~choices[scores.index(scores|sort(case_sensitive=true,reverse=true)|first)]~"`?" }}
  {%- elif not choices %}
    {{- "Remove it." }}
  {%- else %}
    {{- "Choose from: "~choices[:30]|join(", ")~(", ..." if choices|length>30 else ".") }}
  {%- endif %}
{%- endmacro %}
