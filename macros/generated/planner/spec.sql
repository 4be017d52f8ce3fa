{# Generated from sqlenc/planner/spec.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro spec__labelled_target(given,catalog) %}
  {%- set options=sqlenc.values__checked_options(given,catalog.target,"`target`","target") %}
  {%- if options["classes"] is none %}
    {%- do return({"column":options["column"],"labels":[] if options["positive"] is none else [options["positive"]],"has_classes":false}) %}
  {%- endif %}
  {%- if options["positive"] is not none %}
    {%- do sqlenc.host__fail("target: `positive` and `classes` exclude each other. Keep `positive` for one output, else `classes`.") %}
  {%- endif %}
  {%- set labels=[] %}
  {%- for label in options["classes"] %}
    {%- set index=loop.index0 %}
    {%- do labels.append(sqlenc.values__checked_text(label,"target.classes["~index~"]")) %}
  {%- endfor %}
  {%- set _3=labels|length<2 %}
  {%- if not _3 %}
    {%- set _2={} %}
    {%- for label in labels %}
      {%- do _2.update({label:1}) %}
    {%- endfor %}
    {%- set _3=_2|length<labels|length %}
  {%- endif %}
  {%- if _3 %}
    {%- do sqlenc.host__fail("target.classes: list two or more classes, each once. For one class against the rest, use `positive`.") %}
  {%- endif %}
  {%- do return({"column":options["column"],"labels":labels,"has_classes":true}) %}
{%- endmacro %}

{%- macro spec__checked_target(given,catalog) %}
  {%- if given is mapping %}
    {%- do return(sqlenc.spec__labelled_target(given,catalog)) %}
  {%- endif %}
  {%- do return(none if given is none else {"column":sqlenc.values__checked_name(given,"target"),"labels":[],"has_classes":false}) %}
{%- endmacro %}

{%- macro spec__refuse_leak(target,columns,path,role) %}
  {%- if target.column|lower in columns|map("lower")|list %}
    {%- do sqlenc.host__fail(path~": `"~target.column~"` is the target, and "~role~" would leak it into the codes. Use another column.") %}
  {%- endif %}
{%- endmacro %}

{%- macro spec__refuse_leaks(spec,target) %}
  {%- do sqlenc.spec__refuse_leak(target,spec.id,"id","telling rows apart by it") %}
  {%- do sqlenc.spec__refuse_leak(target,[] if spec.weight is none else [spec.weight],"weight","weighing rows by it") %}
  {%- for feature in spec.entries %}
    {%- do sqlenc.spec__refuse_leak(target,sqlenc.entries__entry_columns(feature)+feature.parents,feature.path,"encoding it") %}
    {%- if feature.holdout is not none and feature.holdout.columns %}
      {%- set role="grouping by it" if feature.holdout.refits else "ordering by it" %}
      {%- do sqlenc.spec__refuse_leak(target,feature.holdout.columns,feature.path~".holdout",role) %}
    {%- endif %}
  {%- endfor %}
{%- endmacro %}

{%- macro spec__refuse_twins(features) %}
  {%- set paths={} %}
  {%- for feature in features %}
    {%- if feature.name in paths %}
      {%- do sqlenc.host__fail(feature.path~": its outputs would be named `"~feature.name~"`, as are those of "~paths[feature.name]~". Give one of them a `name`.") %}
    {%- endif %}
    {%- do paths.update({feature.name:feature.path}) %}
  {%- endfor %}
{%- endmacro %}

{%- macro spec__checked_spec(given,catalog) %}
  {%- if not (given is mapping) %}
    {%- do sqlenc.host__fail("A spec is a mapping with the key `encoders`, but this is "~sqlenc.values__shown(given)~".") %}
  {%- endif %}
  {%- set top=sqlenc.values__checked_options(given,catalog.spec,"a spec","") %}
  {%- set target=sqlenc.spec__checked_target(top["target"],catalog) %}
  {%- set holdout=none if top["holdout"] is none else sqlenc.entries__checked_holdout(top["holdout"],catalog,"holdout") %}
  {%- set features=[] %}
  {%- set entries=[] %}
  {%- for entry in top["encoders"] %}
    {%- set index=loop.index0 %}
    {%- set found=sqlenc.entries__checked_entry(entry,index,target,top["weight"] is not none,holdout,catalog) %}
    {%- do entries.append(found[0]) %}
    {%- do features.extend(found) %}
    {%- if features|length>2000 %}
      {%- do sqlenc.host__fail("encoders: a spec can encode at most "~2000~" columns. Split it into several.") %}
    {%- endif %}
  {%- endfor %}
  {%- do sqlenc.spec__refuse_twins(features) %}
  {%- set codes={} %}
  {%- for each in features %}
    {%- if target and each.holdout %}
      {%- do codes.update({each.name:sqlenc.codes__codes_of(each,target)}) %}
    {%- endif %}
  {%- endfor %}
  {%- set spec={"target":target,"weight":top["weight"],"id":top["id"] or [],"keep":top["keep"],"features":features,"entries":entries,"codes":codes} %}
  {%- if target is not none %}
    {%- do sqlenc.spec__refuse_leaks(spec,target) %}
  {%- endif %}
  {%- do return(spec) %}
{%- endmacro %}

{%- macro spec__fingerprint_of(spec) %}
  {%- set facts=[] %}
  {%- for feature in spec.features %}
    {%- do facts.append([feature.name,feature.type]+feature.columns|list+[feature.fitting]) %}
  {%- endfor %}
  {%- if spec.target is not none and spec.codes %}
    {%- do facts.append(["target",spec.target.column]+spec.target.labels|list) %}
  {%- endif %}
  {%- if spec.weight is not none %}
    {%- do facts.append(["weight",spec.weight]) %}
  {%- endif %}
  {%- set _1=[] %}
  {%- for feature in spec.entries %}
    {%- if not _1 %}
      {%- if feature.options.get("order")=="appearance" %}
        {%- do _1.append(true) %}
      {%- endif %}
    {%- endif %}
  {%- endfor %}
  {%- if _1!=[] %}
    {%- do facts.append(["id"]+spec.id|list) %}
  {%- endif %}
  {%- set _2=[] %}
  {%- for fact in facts %}
    {%- do _2.append(fact|join("\t")) %}
  {%- endfor %}
  {{- local_md5(_2|sort(case_sensitive=true)|join("\n"))[:16] }}
{%- endmacro %}
