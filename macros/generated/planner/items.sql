{# Generated from sqlenc/planner/items.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro items__items_table(draft,feature,rows) %}
  {%- set dialect,delimiter=(draft.dialect,feature.options["delimiter"]) %}
  {%- set carried=["level","n"]+sqlenc.levels__first_columns(rows)|list %}
  {%- set items=carried|list+["COALESCE("~dialect.text|replace("{x}","level")~", 'null') AS item_list"] %}
  {%- set lists=sqlenc.draft__add_cte(draft,rows.stem~"_lists",sqlenc.layout__select(items,"FROM "~sqlenc.levels__counts_table(draft,rows))) %}
  {%- set holes={"columns":carried|join(", "),"rows":lists,"x":"item_list","delimiter":sqlenc.text__quoted(delimiter,"'",dialect.escapes),"pattern":sqlenc.text__quoted(modules.re.sub("([\\\\.^$|?*+()\\[\\]{}])","\\\\\\1",delimiter),"'",dialect.escapes)} %}
  {%- set pieces=sqlenc.draft__add_cte(draft,rows.stem~"_pieces",sqlenc.layout__fill(dialect.split,holes)) %}
  {%- set trimmed=sqlenc.keys__substitute_sql(dialect,"piece","^(\\s| |　)+|(\\s| |　)+$","") %}
  {%- set item=sqlenc.layout__case([sqlenc.layout__when("level IS NOT NULL",trimmed)],"NULL") %}
  {%- set sql=sqlenc.layout__select(carried|list+[item~" AS item"],"FROM "~pieces~"\nWHERE level IS NULL OR "~trimmed~" <> ''") %}
  {{- sqlenc.draft__add_cte(draft,rows.stem~"_items",sql) }}
{%- endmacro %}

{%- macro items__item_rows(draft,feature) %}
  {%- set rows=sqlenc.levels__source_rows(draft,feature) %}
  {%- set firsts=sqlenc.levels__first_columns(rows) %}
  {%- set sql="SELECT DISTINCT "~(["level","n"]+firsts|list+["item"])|join(", ")~"\nFROM "~sqlenc.items__items_table(draft,feature,rows) %}
  {%- set distinct=sqlenc.draft__add_cte(draft,rows.stem~"_item_rows",sql) %}
  {%- do return({"stem":rows.stem~"_item","source":distinct~" AS items","keys":["items.item"],"weight":"items.n","ids":firsts}) %}
{%- endmacro %}

{%- macro items__add_multi_hot(draft,feature,found) %}
  {%- set slots=sqlenc.slots__found_slots(feature,found) if feature.levels is none else sqlenc.slots__listed_slots(feature,feature.levels) %}
  {%- do sqlenc.vectors__refuse_width(draft,feature,slots.size) %}
  {%- if draft.inline %}
    {%- do sqlenc.items__add_searched_items(draft,feature,slots) %}
    {%- do return(none) %}
  {%- endif %}
  {%- set dialect,stem=(draft.dialect,sqlenc.draft__stem_of(feature.columns)) %}
  {%- set keys=sqlenc.keys__group_keys(dialect,[sqlenc.draft__column_sql(draft,feature.columns[0])]) %}
  {%- set is_learned=feature.levels is none and not draft.job.reads_encodings %}
  {%- set rows=sqlenc.levels__source_rows(draft,feature) if is_learned else {"stem":stem,"source":draft.source,"keys":keys,"weight":"","ids":[]} %}
  {%- set table=sqlenc.items__items_table(draft,feature,rows) %}
  {%- set subject={"stem":stem~"_item","values":["items.item"],"joins":[]} %}
  {%- set place=sqlenc.slots__place_of(draft,feature,subject,slots) %}
  {%- set columns=sqlenc.vectors__level_columns_of(draft,feature,slots,place) %}
  {%- set totals=[] %}
  {%- for column in columns %}
    {%- do totals.append("SUM("~column.sql~")" if feature.options["counts"] else "MAX("~column.sql~")") %}
  {%- endfor %}
  {%- set _2=[] %}
  {%- for total in totals %}
    {%- set index=loop.index0 %}
    {%- do _2.append(total~" AS item_"~(index+1)) %}
  {%- endfor %}
  {%- set items=["items.level AS level"]+_2 %}
  {%- do items.append("MIN("~sqlenc.layout__case([sqlenc.layout__when(place.unknown or "1 = 0","items.item")],"NULL")~") AS unknown_item") %}
  {%- set sql=sqlenc.layout__select(items,(["FROM "~table~" AS items"]+subject.joins|list)|join("\n")+sqlenc.layout__group_by(["items.level"])) %}
  {%- set encoded=sqlenc.draft__add_cte(draft,stem~"_encoded",sql) %}
  {%- do sqlenc.draft__add_once(draft.joins,sqlenc.keys__level_join(dialect,encoded,keys,{})) %}
  {%- set culprit=encoded~".unknown_item" %}
  {%- do sqlenc.policies__add_policy_checks(draft,feature,{"otherwise":"","unknown":culprit~" IS NOT NULL","culprit":culprit,"branches":[],"missing":"","is_typed":true}) %}
  {%- for column in columns %}
    {%- set index=loop.index0 %}
    {%- set count="COALESCE("~encoded~".item_"~(index+1)~", 0)" %}
    {%- set reading={"otherwise":count,"unknown":culprit~" IS NOT NULL","is_typed":not feature.options["counts"],"branches":[],"missing":"","culprit":""} %}
    {%- do sqlenc.policies__add_output(draft,feature,column.name,column.description,reading) %}
  {%- endfor %}
{%- endmacro %}

{%- macro items__add_searched_items(draft,feature,slots) %}
  {%- if feature.options["counts"] or feature.options["handle_unknown"]!="value" %}
    {%- do sqlenc.host__fail(feature.path~": inline, `multi_hot` has no `counts` and no `handle_unknown`. Use sqlenc.transform.") %}
  {%- endif %}
  {%- set dialect,value=(draft.dialect,sqlenc.draft__column_sql(draft,feature.columns[0])) %}
  {%- set delimiter,text=(feature.options["delimiter"],dialect.text|replace("{x}",value)) %}
  {%- if delimiter|length>1 %}
    {%- set text,delimiter=("REPLACE("~text~", "~sqlenc.text__quoted(delimiter,"'",dialect.escapes)~", '␟')","␟") %}
  {%- endif %}
  {%- set edge,between=(sqlenc.text__quoted(delimiter,"'",dialect.escapes),modules.re.sub("([\\\\.^$|?*+()\\[\\]{}])","\\\\\\1",delimiter)) %}
  {%- set padded=edge~" || "~text~" || "~edge %}
  {%- set tests={} %}
  {%- for position in slots.special.values() %}
    {%- do tests.update({position:value~" IS NULL"}) %}
  {%- endfor %}
  {%- for position,item in slots["keys"].items() %}
    {%- set pattern=between~"(\\s| |　)*"~modules.re.sub("([\\\\.^$|?*+()\\[\\]{}])","\\\\\\1",item)~"(\\s| |　)*"~between %}
    {%- do tests.update({position:sqlenc.keys__substitute_sql(dialect,padded,pattern,"")~" <> "~padded}) %}
  {%- endfor %}
  {%- do sqlenc.policies__add_policy_checks(draft,feature,{"otherwise":"","branches":[],"missing":"","unknown":"","culprit":"","is_typed":true}) %}
  {%- for column in sqlenc.vectors__level_columns_of(draft,feature,slots,{"position":"","tests":tests,"unknown":""}) %}
    {%- do sqlenc.policies__add_output(draft,feature,column.name,column.description,{"otherwise":column.sql,"branches":[],"missing":"","unknown":"","culprit":"","is_typed":true}) %}
  {%- endfor %}
{%- endmacro %}
