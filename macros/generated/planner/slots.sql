{# Generated from sqlenc/planner/slots.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro slots__with_indicators(feature,size,keys,named,special) %}
  {%- set kinds=[] %}
  {%- for kind in ["missing","unknown"] %}
    {%- if feature.options["handle_"~kind]=="indicator" %}
      {%- do kinds.append(kind) %}
    {%- endif %}
  {%- endfor %}
  {%- set added={} %}
  {%- for kind in kinds %}
    {%- set index=loop.index0 %}
    {%- do added.update({kind:size+1+index}) %}
  {%- endfor %}
  {%- set _2=size+kinds|length %}
  {%- set _3=keys|length==named %}
  {%- set _1=dict(special) %}
  {%- do _1.update(added) %}
  {%- do return({"size":_2,"keys":keys,"is_complete":_3,"special":_1,"indicators":kinds|length}) %}
{%- endmacro %}

{%- macro slots__with_pool(special,size) %}
  {%- if special.get("missing")==size %}
    {%- do return({"infrequent":size,"missing":size+1}) %}
  {%- endif %}
  {%- do return(dict(special,infrequent=size+1)) %}
{%- endmacro %}

{%- macro slots__listed_slots(feature,levels) %}
  {%- set listed=[] %}
  {%- for key in levels %}
    {%- if key is not none or feature.options["handle_missing"]=="value" %}
      {%- do listed.append(key) %}
    {%- endif %}
  {%- endfor %}
  {%- set keys={} %}
  {%- for key in listed %}
    {%- set index=loop.index0 %}
    {%- if key is not none %}
      {%- do keys.update({index+1:key}) %}
    {%- endif %}
  {%- endfor %}
  {%- set special={"missing":listed.index(none)+1} if none in listed else {} %}
  {%- if feature.options["handle_unknown"]!="infrequent" %}
    {%- do return(sqlenc.slots__with_indicators(feature,listed|length,keys,keys|length,special)) %}
  {%- endif %}
  {%- do return(sqlenc.slots__with_indicators(feature,listed|length+1,keys,keys|length,sqlenc.slots__with_pool(special,listed|length))) %}
{%- endmacro %}

{%- macro slots__found_slots(feature,found) %}
  {%- set _1=[] %}
  {%- for row in found %}
    {%- if row.kind=="level" %}
      {%- do _1.append(row.position) %}
    {%- endif %}
  {%- endfor %}
  {%- set named=_1|sort(case_sensitive=true,reverse=true)|first|default(0) %}
  {%- set keys={} %}
  {%- for row in found %}
    {%- if row.kind=="level" and row.level is not none %}
      {%- do keys.update({row.position:row.level}) %}
    {%- endif %}
  {%- endfor %}
  {%- set present=[] %}
  {%- for row in found %}
    {%- if row.kind!="level" %}
      {%- do present.append(row.kind) %}
    {%- endif %}
  {%- endfor %}
  {%- set kinds=["infrequent","missing"] if feature.options["handle_missing"]=="value" else ["infrequent"] %}
  {%- set special={} %}
  {%- set _2=[] %}
  {%- for kind in kinds %}
    {%- if kind in present %}
      {%- do _2.append(kind) %}
    {%- endif %}
  {%- endfor %}
  {%- for kind in _2 %}
    {%- set index=loop.index0 %}
    {%- do special.update({kind:named+1+index}) %}
  {%- endfor %}
  {%- do return(sqlenc.slots__with_indicators(feature,named+special|length,keys,named,special)) %}
{%- endmacro %}

{%- macro slots__match_learned(draft,feature,subject,slots) %}
  {%- set table=sqlenc.levels__level_table(draft,feature,sqlenc.levels__source_rows(draft,feature)) %}
  {%- set keys,position=(sqlenc.keys__group_keys(draft.dialect,subject["values"]),table~".position") %}
  {%- set plain=sqlenc.layout__join(table,[table~".level = "~keys[0]]) %}
  {%- do sqlenc.draft__add_once(subject.joins,plain if keys|length==1 else sqlenc.keys__level_join(draft.dialect,table,keys,{})) %}
  {%- set message="`"~feature.columns|join(", ")~"` has more levels than when this query was written. Render or compile it again." %}
  {%- set _2=[] %}
  {%- for kind in slots.special %}
    {%- if kind!="infrequent" %}
      {%- do _2.append(kind) %}
    {%- endif %}
  {%- endfor %}
  {%- set last=slots.size-_2|length %}
  {%- do sqlenc.draft__add_once(draft.filters,sqlenc.draft__passes([sqlenc.draft__refusal(draft.dialect,position~" > "~last,message)])) %}
  {%- do return({"branches":[],"absent":"","value":position,"tests":[]}) %}
{%- endmacro %}

{%- macro slots__match_fitted(draft,feature,subject,slots,is_learned) %}
  {%- if is_learned %}
    {%- do return(sqlenc.slots__match_learned(draft,feature,subject,slots)) %}
  {%- endif %}
  {%- do return(sqlenc.stored__match_stored(draft,subject,feature.name,"integer",feature.recipe.layout!="levels")) %}
{%- endmacro %}

{%- macro slots__position_sql(draft,subject,match,missing,rest) %}
  {%- set is_single=subject["values"]|length==1 %}
  {%- if is_single and not match.absent %}
    {{- sqlenc.layout__call("COALESCE",[match.value,missing|string]) if missing else match.value }}
  {%- else %}
    {%- set has_branch=is_single and missing+rest>0 %}
    {%- set branches=[sqlenc.layout__when(subject["values"][0]~" IS NULL",(missing or "NULL")|string)] if has_branch else [] %}
    {%- if match.value %}
      {{- sqlenc.layout__case(branches,sqlenc.layout__call("COALESCE",[match.value,rest|string]) if rest>0 else match.value) }}
    {%- else %}
      {%- set nowhere="NULL" if match.branches else "CAST(NULL AS "~draft.dialect.types["integer"]~")" %}
      {{- sqlenc.layout__case(branches+match.branches,rest|string if rest>0 else nowhere) }}
    {%- endif %}
  {%- endif %}
{%- endmacro %}

{%- macro slots__place_of(draft,feature,subject,slots) %}
  {%- set is_learned=feature.levels is none and not draft.job.reads_encodings %}
  {%- set pool=slots.special.get("infrequent",0) %}
  {%- set pool_takes_the_rest=pool>0 and (is_learned or feature.options["handle_unknown"]=="infrequent") %}
  {%- set is_numbered=feature.recipe.layout!="levels" %}
  {%- if slots.is_complete and (pool==0 or pool_takes_the_rest) %}
    {%- set positions=slots["keys"]|list|sort(case_sensitive=true) %}
    {%- set _1=[] %}
    {%- for each in positions %}
      {%- do _1.append(slots["keys"][each]) %}
    {%- endfor %}
    {%- set _2=[] %}
    {%- for each in positions %}
      {%- do _2.append(each|string) %}
    {%- endfor %}
    {%- set keys,values=(_1,_2) %}
    {%- set match=sqlenc.maps__match_listed(draft,subject,keys,values,"integer",is_numbered) %}
    {%- set tests={} %}
    {%- for position,test in zip(positions,match.tests) %}
      {%- do tests.update({position:test}) %}
    {%- endfor %}
  {%- else %}
    {%- set match,tests=(sqlenc.slots__match_fitted(draft,feature,subject,slots,is_learned),{}) %}
  {%- endif %}
  {%- set rest=pool if pool_takes_the_rest else slots.special.get("unknown",0) %}
  {%- set missing=slots.special.get("missing",0) %}
  {%- if missing %}
    {%- do tests.update({missing:subject["values"][0]~" IS NULL"}) %}
  {%- endif %}
  {%- if rest and match.tests %}
    {%- do tests.update({rest:match.absent}) %}
  {%- endif %}
  {%- if match.value %}
    {%- for position in slots["keys"] %}
      {%- do tests.update({position:match.value~" = "~position}) %}
    {%- endfor %}
  {%- endif %}
  {%- set position=sqlenc.slots__position_sql(draft,subject,match,missing,rest) if is_numbered or tests|length<slots.size else "" %}
  {%- do return({"position":position,"tests":tests,"unknown":"" if pool_takes_the_rest else match.absent}) %}
{%- endmacro %}
