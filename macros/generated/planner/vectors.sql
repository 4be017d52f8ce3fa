{# Generated from sqlenc/planner/vectors.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro vectors__digit_places(base,slots) %}
  {%- set places=[1] %}
  {%- for _ in range(62) %}
    {%- if places[-1]*base<=slots %}
      {%- do places.append(places[-1]*base) %}
    {%- endif %}
  {%- endfor %}
  {%- do return(places[::-1]) %}
{%- endmacro %}

{%- macro vectors__numbered_width(feature,slots) %}
  {%- set layout=feature.recipe.layout %}
  {%- if layout=="digits" %}
    {%- do return(sqlenc.vectors__digit_places(feature.options["base"],slots.size)|length) %}
  {%- endif %}
  {%- if layout=="tally" %}
    {%- do return(slots.size+1) %}
  {%- endif %}
  {%- if layout in ["contrasts","trends"] %}
    {%- do return([[slots.size-1,feature.options.get("degree") or slots.size]|sort(case_sensitive=true)|first,0]|sort(case_sensitive=true,reverse=true)|first) %}
  {%- endif %}
  {%- do return(slots.size) %}
{%- endmacro %}

{%- macro vectors__refuse_width(draft,feature,width) %}
  {%- set limit=draft.dialect.max_columns %}
  {%- if draft.output_paths|length+width>limit %}
    {%- do sqlenc.host__fail(feature.path~": `"~feature.type~"` of `"~feature.columns|join(", ")~"` would add "~width~" columns, and the limit on "~draft.dialect.name~" is "~limit~" in all. Pool rare levels with `max_categories`, or use `hashing` with few components or a target encoder.") %}
  {%- endif %}
{%- endmacro %}

{%- macro vectors__dropped_position(feature,slots) %}
  {%- set drop=feature.options["drop"] %}
  {%- if slots.size==slots.indicators %}
    {%- do return(0) %}
  {%- endif %}
  {%- if drop in ["first","if_binary"] %}
    {%- do return(1 if drop=="first" or slots.size-slots.indicators==2 else 0) %}
  {%- endif %}
  {%- set positions={} %}
  {%- for position,key in slots["keys"].items() %}
    {%- do positions.update({key:position}) %}
  {%- endfor %}
  {%- set named=[] %}
  {%- for key in sqlenc.keys__spellings(drop,feature.columns|length) %}
    {%- if key in positions %}
      {%- do named.append(positions[key]) %}
    {%- endif %}
  {%- endfor %}
  {%- if not named %}
    {%- do sqlenc.host__fail(feature.path~".drop: `"~feature.columns|join(", ")~"` has no level `"~drop~"`. Use one it has, or `first`.") %}
  {%- endif %}
  {%- do return(named[0]) %}
{%- endmacro %}

{%- macro vectors__level_columns_of(draft,feature,slots,place) %}
  {%- set kinds={} %}
  {%- for kind,position in slots.special.items() %}
    {%- do kinds.update({position:kind}) %}
  {%- endfor %}
  {%- set positions=range(1,slots.size+1)|list %}
  {%- set dropped=0 if feature.options.get("drop") is none else sqlenc.vectors__dropped_position(feature,slots) %}
  {%- set keys=[] %}
  {%- for position in positions %}
    {%- do keys.append(slots["keys"].get(position)) %}
  {%- endfor %}
  {%- set _1=[] %}
  {%- for each in positions %}
    {%- do _1.append(kinds.get(each,"level")) %}
  {%- endfor %}
  {%- set names=sqlenc.names__level_names(feature.stem,_1,keys,draft.output_paths) %}
  {%- set verb,around=("has" if feature.family=="multi_hot" else "is",sqlenc.layout__fill(feature.recipe.formula,feature.holes)) %}
  {%- set _3=[] %}
  {%- for position,key,name in zip(positions,keys,names) %}
    {%- if position!=dropped %}
      {%- do _3.append({"name":name,"description":"Whether "~feature.columns|join(", ")~" "~verb~" "~({"missing":"NULL","unknown":"a level not seen at fit","infrequent":"one of the pooled levels"}[kinds[position]] if key is none else key)~".","sql":around|replace("{is_level}",place.tests.get(position) or place.position~" = "~position)}) %}
    {%- endif %}
  {%- endfor %}
  {%- do return(_3) %}
{%- endmacro %}

{%- macro vectors__numbered_columns_of(draft,feature,slots,place,width) %}
  {%- set layout,columns=(feature.recipe.layout,[]) %}
  {%- set places=sqlenc.vectors__digit_places(feature.options["base"],slots.size) if layout=="digits" else [] %}
  {%- set trends=sqlenc.trends__trend_sql(draft,feature,slots.size,width,place.position) if layout=="trends" else [] %}
  {%- for index in range(width) %}
    {%- set holes=dict(feature.holes,position=place.position,slots=slots.size|string) %}
    {%- do holes.update({"j":(index+1)|string,"next":(index+2)|string}) %}
    {%- if layout=="digits" %}
      {%- set quotient=sqlenc.layout__fill(draft.dialect.divide,{"a":place.position,"b":places[index]|string}) %}
      {%- do holes.update({"quotient":place.position if places[index]==1 else quotient}) %}
    {%- endif %}
    {%- if layout=="trends" %}
      {%- do holes.update({"trend":trends[index]}) %}
    {%- endif %}
    {%- set description="Column "~(index+1)~" of "~width~" of the "~feature.type~" code of "~feature.columns|join(", ")~"." %}
    {%- set sql=sqlenc.layout__fill(feature.recipe.formula,holes) %}
    {%- do columns.append({"name":sqlenc.names__numbered(feature.name,index),"description":description,"sql":sql}) %}
  {%- endfor %}
  {%- do return(columns) %}
{%- endmacro %}

{%- macro vectors__add_vector(draft,feature,found) %}
  {%- set slots=sqlenc.slots__found_slots(feature,found) if feature.levels is none else sqlenc.slots__listed_slots(feature,feature.levels) %}
  {%- set is_named=feature.recipe.layout=="levels" %}
  {%- set width=slots.size if is_named else sqlenc.vectors__numbered_width(feature,slots) %}
  {%- do sqlenc.vectors__refuse_width(draft,feature,width) %}
  {%- set place=sqlenc.slots__place_of(draft,feature,{"stem":sqlenc.draft__stem_of(feature.columns),"values":sqlenc.draft__columns_sql(draft,feature.columns),"joins":draft.joins},slots) %}
  {%- if is_named %}
    {%- set columns=sqlenc.vectors__level_columns_of(draft,feature,slots,place) %}
  {%- else %}
    {%- set columns=sqlenc.vectors__numbered_columns_of(draft,feature,slots,place,width) %}
  {%- endif %}
  {%- do sqlenc.policies__add_policy_checks(draft,feature,{"otherwise":"","unknown":place.unknown,"branches":[],"missing":"","culprit":"","is_typed":true}) %}
  {%- for column in columns %}
    {%- do sqlenc.policies__add_output(draft,feature,column.name,column.description,{"otherwise":column.sql,"unknown":place.unknown,"branches":[],"missing":"","culprit":"","is_typed":true}) %}
  {%- endfor %}
{%- endmacro %}
