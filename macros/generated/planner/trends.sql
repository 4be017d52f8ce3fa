{# Generated from sqlenc/planner/trends.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro trends__trend(size,degree,start) %}
  {%- set values=[0.0,start] %}
  {%- for x in range((size-1)//2) %}
    {%- set ahead,behind=((x+1)*(x+1-size),x*(x-size)) %}
    {%- do values.append(((ahead+behind+degree*(degree+1))*values[-1]-behind*values[-2])/ahead) %}
  {%- endfor %}
  {%- set half,is_even=(values[1:size//2+1],degree%2==0) %}
  {%- set middle=[values[-1] if is_even else 0.0] if size%2==1 else [] %}
  {%- set _2=[] %}
  {%- for value in half[::-1] %}
    {%- do _2.append(value if is_even else-value) %}
  {%- endfor %}
  {%- do return(half+middle+_2) %}
{%- endmacro %}

{%- macro trends__trends(size,degrees) %}
  {%- set starts=[1/(size**0.5)] %}
  {%- for degree in range(1,degrees+1) %}
    {%- do starts.append(-starts[-1]*(((size-degree)*(2*degree+1)/((size+degree)*(2*degree-1)))**0.5)) %}
  {%- endfor %}
  {%- set _1=[] %}
  {%- for degree in range(1,degrees+1) %}
    {%- do _1.append(sqlenc.trends__trend(size,degree,starts[degree])) %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro trends__trend_sql(draft,feature,size,degrees,position) %}
  {%- if degrees>999 or size>10000 %}
    {%- do sqlenc.host__fail(feature.path~": `polynomial` takes up to "~10000~" levels and degree "~999~", and this has "~size~" levels. Set `degree`, or pool rare levels with `max_categories`.") %}
  {%- endif %}
  {%- if degrees==0 %}
    {%- do return([]) %}
  {%- endif %}
  {%- set dialect=draft.dialect %}
  {%- set columns=[] %}
  {%- for values in sqlenc.trends__trends(size,degrees) %}
    {%- set _1=[] %}
    {%- for value in values %}
      {%- do _1.append(sqlenc.maps__number_literal(dialect,value,"double")) %}
    {%- endfor %}
    {%- do columns.append(_1) %}
  {%- endfor %}
  {%- if draft.inline %}
    {%- set branches=[] %}
    {%- for each in columns %}
      {%- set _2=[] %}
      {%- for value in each %}
        {%- set index=loop.index0 %}
        {%- do _2.append(sqlenc.layout__when(position~" = "~(index+1),value)) %}
      {%- endfor %}
      {%- do branches.append(_2) %}
    {%- endfor %}
    {%- set _3=[] %}
    {%- for each in branches %}
      {%- do _3.append(sqlenc.keys__cast(dialect,sqlenc.layout__case(each,"0"),"double")) %}
    {%- endfor %}
    {%- do return(_3) %}
  {%- endif %}
  {%- set names=[] %}
  {%- for degree in range(1,degrees+1) %}
    {%- do names.append("degree_"~degree) %}
  {%- endfor %}
  {%- set rows=[] %}
  {%- for index in range(size) %}
    {%- set _5=(index+1)|string %}
    {%- set _4=[] %}
    {%- for column in columns %}
      {%- do _4.append(column[index]) %}
    {%- endfor %}
    {%- do rows.append([_5]+_4) %}
  {%- endfor %}
  {%- set _6={} %}
  {%- for name in names %}
    {%- do _6.update({name:"double"}) %}
  {%- endfor %}
  {%- set types={"position":"integer"} %}
  {%- do types.update(_6) %}
  {%- set subject={"stem":sqlenc.draft__stem_of(feature.columns),"values":sqlenc.draft__columns_sql(draft,feature.columns),"joins":draft.joins} %}
  {%- set table=sqlenc.maps__join_constants(draft,subject,sqlenc.maps__constant_table(draft,"trends",types,rows),"position",position) %}
  {%- set _7=[] %}
  {%- for name in names %}
    {%- do _7.append(sqlenc.keys__cast(dialect,"COALESCE("~table~"."~name~", 0)","double")) %}
  {%- endfor %}
  {%- do return(_7) %}
{%- endmacro %}
