{# Generated from sqlenc/planner/fitting.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro fitting__kind_sql(pooled) %}
  {{- "CASE WHEN "~pooled~" = 1 THEN 'infrequent' ELSE 'level' END" if pooled else "'level'" }}
{%- endmacro %}

{%- macro fitting__fallback_value(learned,kind,is_null) %}
  {%- set policy=learned.feature.options.get("handle_"~kind,"value") %}
  {%- set serves_listed=kind=="unknown" and learned.feature.levels is not none and not (learned.feature.family=="hashing" or learned.feature.levels is not none and "order" in learned.feature.options) %}
  {%- if policy not in ["value","infrequent"] and not serves_listed %}
    {{- (learned.feature.overrides[kind] if learned.feature.family in ["scalar","supervised"] else "") or "NULL" }}
  {%- elif kind=="unknown" and not (policy=="infrequent" and learned.pooled) %}
    {{- learned.unknown }}
  {%- else %}
    {%- set test=is_null if kind=="missing" else learned.pooled~" = 1" %}
    {%- set own="MAX("~sqlenc.layout__case([sqlenc.layout__when(test,learned.value)],"NULL")~")" %}
    {%- set default=learned.missing if kind=="missing" else learned.unknown %}
    {%- set is_seen="COUNT("~sqlenc.layout__case([sqlenc.layout__when(test,"1")],"NULL")~") > 0" %}
    {{- own if default=="NULL" else sqlenc.layout__case([sqlenc.layout__when(is_seen,own)],default) }}
  {%- endif %}
{%- endmacro %}

{%- macro fitting__stored_rows(draft,learned) %}
  {%- set dialect,name=(draft.dialect,sqlenc.keys__cast(draft.dialect,sqlenc.text__quoted(learned.feature.name,"'",draft.dialect.escapes),"text")~" AS feature") %}
  {%- set seen,is_single=([learned.seen] if learned.seen else [],learned.levels|length==1) %}
  {%- set is_null=([learned.levels[0]~" IS NULL"]+seen|list)|join(" AND ") if is_single else "1 = 0" %}
  {%- set kinds=sqlenc.maps__constant_table(draft,"fallbacks",{"kind":"text"},[["'missing'"],["'unknown'"]]) %}
  {%- set value=sqlenc.layout__case([sqlenc.layout__when("kind = 'missing'",sqlenc.fitting__fallback_value(learned,"missing",is_null))],sqlenc.fitting__fallback_value(learned,"unknown",is_null)) %}
  {%- set counted=[sqlenc.layout__when("kind = 'missing' AND "~learned.levels[0]~" IS NULL",learned.n)] if is_single else [] %}
  {%- if learned.feature.levels is not none %}
    {%- set stray=[learned.levels[0]~" IS NOT NULL"] if is_single else [] %}
    {%- do counted.append(sqlenc.layout__when((["kind = 'unknown'"]+stray|list+["NOT ("~learned.seen~")"])|join(" AND "),learned.n)) %}
  {%- endif %}
  {%- set size="SUM("~sqlenc.layout__case(counted,"0")~")" %}
  {%- set items=[name,"kind",sqlenc.keys__cast(dialect,"NULL","text")~" AS level",sqlenc.keys__cast(dialect,size,"double")~" AS row_count"] %}
  {%- set fallbacks=sqlenc.layout__select(items|list+[sqlenc.keys__cast(dialect,value,"double")~" AS value"],"FROM "~learned.rows~"\nCROSS JOIN "~kinds~"\nGROUP BY kind") %}
  {%- if not learned.levels %}
    {%- do return([fallbacks]) %}
  {%- endif %}
  {%- set conditions=[learned.levels[0]~" IS NOT NULL"]+seen|list if is_single else seen %}
  {%- set items=[name,("CASE WHEN "~learned.pooled~" = 1 THEN 'infrequent' ELSE 'level' END" if learned.pooled else "'level'")~" AS kind",sqlenc.keys__key_sql(dialect,learned.levels)~" AS level",sqlenc.keys__cast(dialect,learned.n,"double")~" AS row_count",sqlenc.keys__cast(dialect,learned.value,"double")~" AS value"] %}
  {%- set where="\nWHERE "~conditions|join(" AND ") if conditions else "" %}
  {%- do return([sqlenc.layout__select(items,"FROM "~learned.rows~where),fallbacks]) %}
{%- endmacro %}

{%- macro fitting__learned_from_list(draft,feature,levels) %}
  {%- set dialect,width,slots=(draft.dialect,feature.columns|length,sqlenc.slots__listed_slots(feature,levels)) %}
  {%- set codes={} %}
  {%- for position,key in slots["keys"].items() %}
    {%- do codes.update({key:position}) %}
  {%- endfor %}
  {%- set missing,unknown=(slots.special.get("missing","NULL")|string,"NULL") %}
  {%- if feature.family=="scalar" %}
    {%- set listed=sqlenc.scalars__listed_codes(feature,levels) %}
    {%- set codes,missing,unknown=(listed.codes,listed.missing|string,listed.unknown|string) %}
  {%- endif %}
  {%- set counts,stem=(sqlenc.levels__counts_table(draft,sqlenc.items__item_rows(draft,feature) if feature.family=="multi_hot" else sqlenc.levels__source_rows(draft,feature)),sqlenc.draft__stem_of(feature.columns)) %}
  {%- set owned,key=(sqlenc.keys__owned_spellings(codes|list,width),sqlenc.keys__key_sql(dialect,["level"] if width==1 else sqlenc.keys__numbered_levels(width))) %}
  {%- set rows=[] %}
  {%- for own,code in codes.items() %}
    {%- for spelling in owned[own] %}
      {%- do rows.append([sqlenc.text__quoted(spelling,"'",dialect.escapes),sqlenc.text__quoted(own,"'",dialect.escapes),sqlenc.maps__number_literal(dialect,code,"double")]) %}
    {%- endfor %}
  {%- endfor %}
  {%- set sql=sqlenc.layout__select([key~" AS level","n",sqlenc.keys__cast(dialect,"NULL","double")~" AS code"],"FROM "~counts) %}
  {%- if rows %}
    {%- set table=sqlenc.maps__constant_table(draft,stem~"_listed",{"spelling":"text","own":"text","code":"double"},rows) %}
    {%- set matched="FROM "~counts~"\n"~sqlenc.layout__join(table,[dialect.unpadded|replace("{x}","spelling")~" = "~dialect.unpadded|replace("{x}",key)]) %}
    {%- set found=sqlenc.layout__select(["COALESCE(own, "~key~") AS level","n","code"],matched) %}
    {%- set absent="SELECT own AS level, 0 AS n, code\nFROM "~table~"\nCROSS JOIN "~sqlenc.draft__add_cte(draft,"first_row","SELECT 1 AS present\nFROM "~draft.source~"\nLIMIT 1") %}
    {%- set both=sqlenc.draft__add_cte(draft,stem~"_matched",found~"\nUNION ALL\n"~absent) %}
    {%- set sql="SELECT level, SUM(n) AS n, MIN(code) AS code\nFROM "~both~"\nGROUP BY "~("level" if dialect.unpadded=="{x}" else "level, "~dialect.unpadded|replace("{x}","level")) %}
  {%- endif %}
  {%- do return({"feature":feature,"rows":sqlenc.draft__add_cte(draft,stem~"_tallied",sql),"levels":["level"],"value":"code","seen":"code IS NOT NULL","missing":missing,"unknown":unknown,"n":"n","pooled":""}) %}
{%- endmacro %}

{%- macro fitting__learned_unsupervised(draft,feature) %}
  {%- if feature.family=="hashing" %}
    {%- do return({"feature":feature,"rows":sqlenc.draft__add_cte(draft,"first_row","SELECT 1 AS present\nFROM "~draft.source~"\nLIMIT 1"),"levels":[],"value":"0","n":"0","pooled":"","seen":"","unknown":"NULL","missing":"NULL"}) %}
  {%- endif %}
  {%- if feature.levels is not none and (feature.family=="hashing" or feature.levels is not none and "order" in feature.options) %}
    {%- do return(sqlenc.fitting__learned_from_list(draft,feature,feature.levels)) %}
  {%- endif %}
  {%- set levels,pooled,recipe=(["level"] if feature.columns|length==1 else sqlenc.keys__numbered_levels(feature.columns|length),"pooled" if feature.pools else "",feature.recipe) %}
  {%- if feature.family!="scalar" %}
    {%- set table=sqlenc.levels__level_table(draft,feature,sqlenc.items__item_rows(draft,feature) if feature.family=="multi_hot" else sqlenc.levels__source_rows(draft,feature)) %}
    {%- do return({"feature":feature,"rows":table,"levels":levels,"value":"position","pooled":pooled,"n":"n","seen":"","unknown":"NULL","missing":"NULL"}) %}
  {%- endif %}
  {%- do return({"feature":feature,"rows":sqlenc.scalars__scalar_table(draft,feature),"levels":levels,"value":"code","pooled":pooled,"seen":([] if feature.levels is none else [sqlenc.maps__is_listed(draft.dialect,feature.levels,levels[:feature.columns|length])])|join(""),"unknown":recipe.neutral,"missing":recipe.neutral_missing or recipe.neutral,"n":"n"}) %}
{%- endmacro %}

{%- macro fitting__learned_supervised(draft,training,codes) %}
  {%- set fit,found=(sqlenc.refits__fit_of(draft,training,codes,"",["n"]),[]) %}
  {%- set table,pools=(fit.table,fit.grouping.levels) %}
  {%- for code in codes %}
    {%- set feature,value=(code.feature,table~"."~fit.columns[code.feature.name]) %}
    {%- set levels=[] %}
    {%- for level in sqlenc.keys__level_columns((feature.columns+feature.parents)|length) %}
      {%- do levels.append((pools or table)~"."~level) %}
    {%- endfor %}
    {%- set seen,neutral=(([table~".n > 0"]+([] if feature.levels is none else [sqlenc.maps__is_listed(draft.dialect,feature.levels,levels[:feature.columns|length])])|list)|join(" AND "),"MAX("~value~"_neutral)") %}
    {%- set learned={"feature":feature,"rows":table,"levels":levels,"value":value,"seen":seen,"unknown":neutral,"missing":neutral,"n":"n","pooled":""} %}
    {%- if pools %}
      {%- set rows=pools~"\nINNER JOIN "~table~" ON "~table~".level = "~(pools~".position * (1 - "~pools~".pooled)") %}
      {%- set learned=dict(learned,rows=rows,n=pools~".n",pooled=pools~".pooled") %}
    {%- endif %}
    {%- do found.append(learned) %}
  {%- endfor %}
  {%- do return(found) %}
{%- endmacro %}

{%- macro fitting__add_null_checks(draft) %}
  {%- set checked=dict(draft,filters=[]) %}
  {%- for feature in draft.features %}
    {%- do sqlenc.policies__add_policy_checks(checked,feature,{"otherwise":"","branches":[],"missing":"","unknown":"","culprit":"","is_typed":true}) %}
  {%- endfor %}
  {%- if checked.filters %}
    {%- set sql="SELECT COUNT(*) AS n\nFROM "~draft.source~"\nWHERE "+checked.filters|join("\nAND ") %}
    {%- set table=sqlenc.draft__add_cte(draft,"complete_rows",sql) %}
    {%- do draft.joins.append("CROSS JOIN "~table) %}
    {%- do draft.filters.append(table~".n > 0") %}
  {%- endif %}
{%- endmacro %}

{%- macro fitting__learned_table(draft) %}
  {%- set learned=[] %}
  {%- for feature in draft.features %}
    {%- if feature.holdout is none %}
      {%- do learned.append(sqlenc.fitting__learned_unsupervised(draft,feature)) %}
    {%- endif %}
  {%- endfor %}
  {%- if sqlenc.turns__supervised_features(draft) %}
    {%- set training=sqlenc.training__add_training(draft) %}
    {%- for codes in sqlenc.supervised__sharing_groups(draft) %}
      {%- set _1=[] %}
      {%- for each in codes[0].above %}
        {%- do _1.append([each]) %}
      {%- endfor %}
      {%- for tier in [codes]+_1 %}
        {%- do learned.extend(sqlenc.fitting__learned_supervised(draft,training,tier)) %}
      {%- endfor %}
    {%- endfor %}
  {%- endif %}
  {%- do sqlenc.fitting__add_null_checks(draft) %}
  {%- set selects=[] %}
  {%- for each in learned %}
    {%- do selects.extend(sqlenc.fitting__stored_rows(draft,each)) %}
  {%- endfor %}
  {{- sqlenc.draft__add_cte(draft,"learned",selects|join("\nUNION ALL\n")) }}
{%- endmacro %}

{%- macro fitting__fit_sql(draft) %}
  {%- set parts=sqlenc.parts__parts_of(draft,draft.features) %}
  {%- set _1=[] %}
  {%- for part in parts %}
    {%- do _1.append(sqlenc.fitting__learned_table(part)) %}
  {%- endfor %}
  {%- set table=sqlenc.parts__united(draft,parts,_1,"learned") %}
  {%- set items=[] %}
  {%- for name in ["feature","kind","level","row_count","value"] %}
    {%- do items.append(table~"."~name~" AS "~name) %}
  {%- endfor %}
  {%- do items.append(sqlenc.keys__cast(draft.dialect,1|string,"integer")~" AS format_version") %}
  {%- do items.append(sqlenc.keys__cast(draft.dialect,sqlenc.text__quoted(draft.job.fingerprint,"'",draft.dialect.escapes),"text")~" AS fingerprint") %}
  {{- sqlenc.draft__finished(draft,items,table) }}
{%- endmacro %}
