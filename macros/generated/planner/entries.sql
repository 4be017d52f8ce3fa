{# Generated from sqlenc/planner/entries.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro entries__checked_holdout(given,catalog,path) %}
  {%- set stated=given if given is mapping else {"type":given} %}
  {%- set name=sqlenc.values__checked_type(stated,catalog.holdouts|list,"holdout",path) %}
  {%- set options=sqlenc.values__checked_options(sqlenc.values__without_type(stated),catalog.holdouts[name].options,"`"~name~"`",path) %}
  {%- set own_folds=name=="kfold" and options["column"] is not none %}
  {%- for rival in ["group","folds","seed"] %}
    {%- if own_folds and stated.get(rival) is not none %}
      {%- do sqlenc.host__fail(path~"."~rival~": `column` gives the folds outright, so `"~rival~"` would do nothing. Remove one.") %}
    {%- endif %}
  {%- endfor %}
  {%- if options.get("window")==0 %}
    {%- do sqlenc.host__fail(path~".window: nothing could be seen through an empty window. Lengthen it or remove it.") %}
  {%- endif %}
  {%- set columns=[options["column"]] if options.get("column") else options.get("group") or options.get("order_by") or [] %}
  {%- set _1=[] %}
  {%- for value in options.values() %}
    {%- do _1.append(sqlenc.entries__canonical(value)) %}
  {%- endfor %}
  {%- do return({"type":name,"refits":catalog.holdouts[name].refits,"key":name+_1|join(""),"folds":options.get("folds",0),"seed":options.get("seed",0),"columns":columns,"own_folds":own_folds,"hashes_id":name in ["kfold","ordered"] and not columns,"delay":options.get("delay") or 0,"window":options.get("window") or 0}) %}
{%- endmacro %}

{%- macro entries__canonical(value) %}
  {%- if value is sequence and value is not string and value is not mapping %}
    {%- set _1=[] %}
    {%- for member in value %}
      {%- do _1.append(sqlenc.entries__canonical(member)) %}
    {%- endfor %}
    {{- "["~_1|join("")~"]" }}
  {%- else %}
    {{- "-" if value is none else sqlenc.values__key_of(value)|length~":"~sqlenc.values__key_of(value) }}
  {%- endif %}
{%- endmacro %}

{%- macro entries__checked_combination(value,width,path) %}
  {%- if not (value is sequence and value is not string and value is not mapping) or value|length!=width %}
    {%- do sqlenc.host__fail(path~": a level of this cross is a list of "~width~" values, got "~sqlenc.values__shown(value)~".") %}
  {%- endif %}
  {%- set _1=[] %}
  {%- for member in value %}
    {%- do _1.append(none if member is none else sqlenc.values__checked_text(member,path)) %}
  {%- endfor %}
  {{- sqlenc.keys__cross_key(_1) }}
{%- endmacro %}

{%- macro entries__checked_level(value,width,path) %}
  {%- if width>1 %}
    {%- do return(sqlenc.entries__checked_combination(value,width,path)) %}
  {%- endif %}
  {%- do return(none if value is none else sqlenc.values__checked_text(value,path)) %}
{%- endmacro %}

{%- macro entries__checked_levels(listed,width,path) %}
  {%- set keys=[] %}
  {%- for value in listed %}
    {%- set index=loop.index0 %}
    {%- do keys.append(sqlenc.entries__checked_level(value,width,path~"["~index~"]")) %}
  {%- endfor %}
  {%- set first={} %}
  {%- for key in keys[::-1] %}
    {%- set index=loop.index0 %}
    {%- do first.update({key:keys|length-1-index}) %}
  {%- endfor %}
  {%- for key in keys %}
    {%- set index=loop.index0 %}
    {%- if first[key]<index %}
      {%- do sqlenc.host__fail(path~"["~index~"]: "~("NULL" if key is none else sqlenc.values__shown(key))~" is listed twice. Remove one.") %}
    {%- endif %}
  {%- endfor %}
  {%- do return(keys) %}
{%- endmacro %}

{%- macro entries__checked_codes(mapping,path) %}
  {%- for code in mapping.values() %}
    {%- if not (code is not none and not (code is sequence and code is not string and code is not mapping or code is mapping)) or not sqlenc.values__fits("number",code) %}
      {%- do sqlenc.host__fail(path~": each code must be a number, got "~sqlenc.values__shown(code)~".") %}
    {%- endif %}
  {%- endfor %}
  {%- set _1=[] %}
  {%- for code in mapping.values() %}
    {%- do _1.append(sqlenc.values__number_of(code)) %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro entries__recipe_for(encoder,options) %}
  {%- set _1=[] %}
  {%- for recipe in encoder.recipes %}
    {%- set _2=[] %}
    {%- for name,value in recipe.when.items() %}
      {%- if not _2 %}
        {%- if not (options.get(name)==value) %}
          {%- do _2.append(true) %}
        {%- endif %}
      {%- endif %}
    {%- endfor %}
    {%- if not _2 %}
      {%- do _1.append(recipe) %}
    {%- endif %}
  {%- endfor %}
  {%- do return(_1[0]) %}
{%- endmacro %}

{%- macro entries__refuse_cross(columns,options,family,path) %}
  {%- if not columns %}
    {%- do sqlenc.host__fail(path~".columns: a cross needs columns. Remove the empty list.") %}
  {%- endif %}
  {%- if family=="multi_hot" or options.get("mapping") is not none %}
    {%- do sqlenc.host__fail(path~".columns: this entry cannot take a cross. List its columns one by one.") %}
  {%- endif %}
  {%- if options.get("handle_missing") in ["indicator","ignore"] %}
    {%- do sqlenc.host__fail(path~".handle_missing: in a cross, NULL is part of a level and needs no indicator. Remove this.") %}
  {%- endif %}
{%- endmacro %}

{%- macro entries__refuse_conflicts(given,options,family,pools,path) %}
  {%- for first,seconds in {"levels":["order","min_frequency","max_categories"],"mapping":["levels","order","index_start","min_frequency","max_categories"],"parents":["min_frequency","max_categories"]}.items() %}
    {%- for second in seconds %}
      {%- if given.get(first) is not none and given.get(second) is not none %}
        {%- do sqlenc.host__fail(path~"."~second~": cannot be combined with `"~first~"`. Remove one of the two.") %}
      {%- endif %}
    {%- endfor %}
  {%- endfor %}
  {%- set pools_the_unlisted=options.get("levels") is not none and "order" in options %}
  {%- if options.get("handle_unknown")=="infrequent" and not pools and not pools_the_unlisted %}
    {%- do sqlenc.host__fail(path~".handle_unknown: `infrequent` needs a pool. Add `min_frequency` or `max_categories`.") %}
  {%- endif %}
  {%- set parents=options.get("parents") or [] %}
  {%- for columns in options["columns"] %}
    {%- if columns|length!=1 %}
      {%- do sqlenc.entries__refuse_cross(columns,options,family,path) %}
    {%- endif %}
    {%- for parent in parents %}
      {%- if parent in columns %}
        {%- do sqlenc.host__fail(path~".parents: `"~parent~"` cannot be its own parent. List only coarser columns.") %}
      {%- endif %}
    {%- endfor %}
  {%- endfor %}
{%- endmacro %}

{%- macro entries__holdout_for(name,options,shared,catalog,path) %}
  {%- if options["holdout"] is not none %}
    {%- do return(sqlenc.entries__checked_holdout(options["holdout"],catalog,path~".holdout")) %}
  {%- endif %}
  {%- do return(sqlenc.entries__checked_holdout(catalog.encoders[name].default_holdout,catalog,path) if shared is none else shared) %}
{%- endmacro %}

{%- macro entries__refuse_holdout(name,recipe,holdout,pools,path) %}
  {%- if not recipe.additive and not holdout.refits %}
    {%- do sqlenc.host__fail(path~": with these options `"~name~"` needs more than counts and sums, so it cannot honour the holdout `"~holdout.type~"`. Give this entry `holdout: kfold`, or use `target` or `m_estimate`.") %}
  {%- endif %}
  {%- if pools and holdout.type=="time" %}
    {%- do sqlenc.host__fail(path~": under `time`, pooling would count the future. Remove `min_frequency` and `max_categories`.") %}
  {%- endif %}
{%- endmacro %}

{%- macro entries__implied_options(name,options,target,path) %}
  {%- if target is none %}
    {%- do sqlenc.host__fail(path~": `"~name~"` learns from a target. Add `target: <column>` at the top of the spec.") %}
  {%- endif %}
  {%- set implied={"multiclass":target.labels|length>2} %}
  {%- if "binomial_target" in options and options["binomial_target"] is none %}
    {%- if not target.labels %}
      {%- do sqlenc.host__fail(path~": `"~name~"` must know the model. Add `binomial_target: true` for a 0/1 target, else `false`.") %}
    {%- endif %}
    {%- do implied.update({"binomial_target":true}) %}
  {%- endif %}
  {%- do return(implied) %}
{%- endmacro %}

{%- macro entries__feature_name(stem,type_name,name,alone) %}
  {%- set full=stem~"_"~type_name if name is none else sqlenc.names__slug(name) if alone else stem~"_"~sqlenc.names__slug(name) %}
  {{- full if modules.re.sub("[^\\x00-\\x7f]","..",modules.re.sub("[^\\x00-\\u07ff]","...",modules.re.sub("[^\\x00-\\uffff]","....",full)))|length<=63 else sqlenc.names__cut(full,63-7)~"_"~local_md5(full)[:6] }}
{%- endmacro %}

{%- macro entries__entry_columns(feature) %}
  {%- set _1=[] %}
  {%- for columns in feature.options["columns"] %}
    {%- do _1.extend(columns) %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro entries__checked_entry(given,index,target,weighted,shared,catalog) %}
  {%- set path="encoders["~index~"]" %}
  {%- if not (given is mapping) %}
    {%- do sqlenc.host__fail(path~": expected a mapping with `type` and `columns`, got "~sqlenc.values__shown(given)~".") %}
  {%- endif %}
  {%- set name=sqlenc.values__checked_type(given,catalog.encoders|list,"encoder",path) %}
  {%- set encoder=catalog.encoders[name] %}
  {%- if name in catalog.dialect.refused %}
    {%- do sqlenc.host__fail(path~": `"~name~"` is not available on "~catalog.dialect.name~". "~catalog.dialect.refused[name]) %}
  {%- endif %}
  {%- set options=dict(sqlenc.values__checked_options(sqlenc.values__without_type(given),encoder.options,"`"~name~"`",path)) %}
  {%- do options.update(encoder.constants) %}
  {%- set pools=options.get("min_frequency") is not none or options.get("max_categories") is not none %}
  {%- do sqlenc.entries__refuse_conflicts(given,options,encoder.family,pools,path) %}
  {%- set holdout=none %}
  {%- if encoder.family=="supervised" %}
    {%- do options.update(sqlenc.entries__implied_options(name,options,target,path)) %}
    {%- set holdout=sqlenc.entries__holdout_for(name,options,shared,catalog,path) %}
  {%- endif %}
  {%- set recipe=sqlenc.entries__recipe_for(encoder,dict(options,weighted=weighted)) %}
  {%- if holdout is not none %}
    {%- do sqlenc.entries__refuse_holdout(name,recipe,holdout,pools,path) %}
  {%- endif %}
  {%- set listed=options.get("levels") %}
  {%- if options.get("mapping") is not none %}
    {%- set listed=options["mapping"]|list %}
    {%- do options.update({"mapping":sqlenc.entries__checked_codes(options["mapping"],path~".mapping")}) %}
  {%- endif %}
  {%- set fitting=[] %}
  {%- for option in encoder.options|list|sort(case_sensitive=true) %}
    {%- if option not in ["columns","name","holdout","sigma","seed"] and option!="levels" and options[option]!=encoder.options[option].default %}
      {%- do fitting.append(option~"="~sqlenc.entries__canonical(options[option])) %}
    {%- endif %}
  {%- endfor %}
  {%- if holdout is not none and holdout.window>0 %}
    {%- do fitting.append("window="~holdout.window~sqlenc.entries__canonical(holdout.columns)) %}
  {%- endif %}
  {%- set _1={} %}
  {%- for hole in recipe.uses %}
    {%- if hole in options %}
      {%- do _1.update({hole:options[hole]|string}) %}
    {%- endif %}
  {%- endfor %}
  {%- set holes=_1 %}
  {%- do holes.update(catalog.dialect.types) %}
  {%- set overrides={} %}
  {%- for kind in ["missing","unknown"] %}
    {%- do overrides.update({kind:sqlenc.policies__override(options.get("handle_"~kind))}) %}
  {%- endfor %}
  {%- set type_name=sqlenc.policies__output_type(options,recipe) %}
  {%- set features=[] %}
  {%- for columns in options["columns"] %}
    {%- if features and features[-1].columns|length==columns|length %}
      {%- set levels,fitted=(features[-1].levels,features[-1].fitting) %}
    {%- else %}
      {%- set levels=none if listed is none else sqlenc.entries__checked_levels(listed,columns|length,path~".levels") %}
      {%- set fitted=(fitting if levels is none else fitting|list+["levels="~sqlenc.entries__canonical(levels)])|join(" ") %}
    {%- endif %}
    {%- set stem=sqlenc.names__slug(columns|join("_")) %}
    {%- set full_name=sqlenc.entries__feature_name(stem,name,options["name"],options["columns"]|length==1) %}
    {%- do features.append({"name":full_name,"stem":stem if options["name"] is none else full_name,"entry":index,"path":path,"type":name,"family":encoder.family,"columns":columns,"options":options,"recipe":recipe,"holes":holes,"levels":levels,"parents":options.get("parents") or [],"pools":pools,"holdout":holdout,"fitting":fitted,"output_type":type_name,"overrides":overrides}) %}
  {%- endfor %}
  {%- do return(features) %}
{%- endmacro %}
