{# Generated from sqlenc/planner/levels.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro levels__id_sort_keys(draft) %}
  {%- set keys=[] %}
  {%- for column in draft.job.id %}
    {%- set value=draft.prefix+sqlenc.text__identifier(draft.dialect,column)|replace("\n","\u0000") %}
    {%- if column=="" %}
      {%- do keys.append(value) %}
    {%- else %}
      {%- do keys.append("COALESCE("~draft.dialect.number|replace("{x}",draft.prefix+sqlenc.text__identifier(draft.dialect,column)|replace("\n","\u0000"))~", 0)") %}
      {%- do keys.append(draft.dialect.by_code_point|replace("{x}",draft.dialect.text|replace("{x}",value))) %}
    {%- endif %}
  {%- endfor %}
  {%- do return(keys) %}
{%- endmacro %}

{%- macro levels__source_rows(draft,feature) %}
  {%- set values=sqlenc.draft__columns_sql(draft,feature.columns) %}
  {%- set by_appearance=feature.options.get("order")=="appearance" %}
  {%- set conditions=[] %}
  {%- if by_appearance and sqlenc.roles__stated_ids(draft) %}
    {%- set _1=[] %}
    {%- for id in sqlenc.roles__stated_ids(draft) %}
      {%- do _1.append(sqlenc.roles__null_refusal(draft,id,draft.prefix+sqlenc.text__identifier(draft.dialect,id)|replace("\n","\u0000"),"id")) %}
    {%- endfor %}
    {%- do conditions.append(sqlenc.draft__passes(_1)) %}
  {%- endif %}
  {%- if feature.columns|length>1 and feature.options["handle_missing"]!="value" and "order" in feature.options %}
    {%- for value in values %}
      {%- do conditions.append(value~" IS NOT NULL") %}
    {%- endfor %}
  {%- endif %}
  {%- do return({"stem":sqlenc.draft__stem_of(feature.columns),"source":draft.source+("\nWHERE "~conditions|join(" AND ") if conditions else ""),"keys":sqlenc.keys__group_keys(draft.dialect,values),"weight":sqlenc.roles__weight_sql(draft),"ids":sqlenc.levels__id_sort_keys(draft) if by_appearance else []}) %}
{%- endmacro %}

{%- macro levels__first_columns(rows) %}
  {%- set _1=[] %}
  {%- for number in range(1,rows.ids|length+1) %}
    {%- do _1.append("first_"~number) %}
  {%- endfor %}
  {%- do return(_1) %}
{%- endmacro %}

{%- macro levels__counts_table(draft,rows) %}
  {%- set firsts,levels=(sqlenc.levels__first_columns(rows),["level"] if rows["keys"]|length==1 else sqlenc.keys__numbered_levels(rows["keys"]|length)) %}
  {%- if draft.job.id|length<2 or not firsts %}
    {%- set size="SUM("~rows.weight~")" if rows.weight else "COUNT(*)" %}
    {%- set _2=sqlenc.keys__as_levels(rows["keys"]) %}
    {%- set _1=[] %}
    {%- for key,name in zip(rows.ids,firsts) %}
      {%- do _1.append("MIN("~key~") AS "~name) %}
    {%- endfor %}
    {%- set items=_2|list+[size~" AS n"]+_1 %}
    {{- sqlenc.draft__add_cte(draft,rows.stem~"_counts",sqlenc.layout__select(items,"FROM "~rows.source~("\nGROUP BY "~rows["keys"]|join(", ") if rows["keys"] else ""))) }}
  {%- else %}
    {%- set window=sqlenc.layout__over(rows["keys"],rows.ids,"ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW") %}
    {%- set items=[] %}
    {%- for key,name in zip(rows.ids,firsts) %}
      {%- do items.append("FIRST_VALUE("~key~") "~window~" AS "~name) %}
    {%- endfor %}
    {%- set items=sqlenc.keys__as_levels(rows["keys"])|list+[(rows.weight or "1")~" AS n"]+items|list %}
    {%- set marked=sqlenc.draft__add_cte(draft,rows.stem~"_firsts",sqlenc.layout__select(items,"FROM "~rows.source)) %}
    {%- set _3=[] %}
    {%- for name in firsts %}
      {%- do _3.append("MIN("~name~") AS "~name) %}
    {%- endfor %}
    {%- set items=levels|list+["SUM(n) AS n"]+_3 %}
    {{- sqlenc.draft__add_cte(draft,rows.stem~"_counts",sqlenc.layout__select(items,"FROM "~marked~("\nGROUP BY "~levels|join(", ") if levels else ""))) }}
  {%- endif %}
{%- endmacro %}

{%- macro levels__sortable_table(draft,rows) %}
  {%- set items=["*"] %}
  {%- for level in (["level"] if rows["keys"]|length==1 else sqlenc.keys__numbered_levels(rows["keys"]|length)) %}
    {%- set text=draft.dialect.text|replace("{x}",level) %}
    {%- set numbers="COUNT(CASE WHEN "~sqlenc.keys__matches_sql(draft.dialect,text,"^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9][0-9]?)?$")~" THEN 1 END)" %}
    {%- set all_numbers="COUNT("~level~") OVER ()\n  = "~numbers~"\n    OVER ()" %}
    {%- set amount=sqlenc.layout__case([sqlenc.layout__when(all_numbers,sqlenc.keys__cast(draft.dialect,text,"double"))],"NULL") %}
    {%- do items.append(amount~" AS "~level~"_amount") %}
  {%- endfor %}
  {{- sqlenc.draft__add_cte(draft,rows.stem~"_sortable",sqlenc.layout__select(items,"FROM "~sqlenc.levels__counts_table(draft,rows))) }}
{%- endmacro %}

{%- macro levels__level_table(draft,feature,rows) %}
  {%- set levels=["level"] if rows["keys"]|length==1 else sqlenc.keys__numbered_levels(rows["keys"]|length) %}
  {%- set texts=[] %}
  {%- for level in levels %}
    {%- do texts.append(draft.dialect.by_code_point|replace("{x}",draft.dialect.text|replace("{x}",level))) %}
  {%- endfor %}
  {%- set by_value=[] %}
  {%- for level,text in zip(levels,texts) %}
    {%- do by_value.extend([level~" IS NULL",level~"_amount",text]) %}
  {%- endfor %}
  {%- set null_last,by_value=(by_value[:1],by_value[1:]) if levels|length==1 else ([],by_value) %}
  {%- set leading=["n DESC"] if feature.options.get("order")=="frequency" else sqlenc.levels__first_columns(rows) %}
  {%- set rank="ROW_NUMBER() "~sqlenc.layout__over([],null_last|list+leading|list+by_value|list) %}
  {%- set sortable=sqlenc.levels__sortable_table(draft,rows) %}
  {%- if not feature.pools %}
    {%- set items=levels|list+["n",sqlenc.keys__cast(draft.dialect,rank,"integer")~" AS position"] %}
    {{- sqlenc.draft__add_cte(draft,rows.stem~"_levels",sqlenc.layout__select(items,"FROM "~sortable)) }}
  {%- else %}
    {%- set _2=[] %}
    {%- for key in by_value %}
      {%- do _2.append(key~" DESC") %}
    {%- endfor %}
    {%- set size_rank="ROW_NUMBER() "~sqlenc.layout__over([],null_last|list+["n DESC"]+_2) %}
    {%- set least,most=(feature.options["min_frequency"],feature.options["max_categories"]) %}
    {%- set rare=[] if least is none else ["n < "~least~" * SUM(n) OVER ()" if least<1 else "n < "~least] %}
    {%- do rare.extend([] if most is none else [size_rank~" >= "~most]) %}
    {%- set _5=[] %}
    {%- for condition in null_last %}
      {%- do _5.append(sqlenc.layout__when(condition,"0")) %}
    {%- endfor %}
    {%- set _6=[] %}
    {%- for test in rare %}
      {%- do _6.append(sqlenc.layout__when(test,"1")) %}
    {%- endfor %}
    {%- set pooled=sqlenc.layout__case(_5+_6,"0") %}
    {%- set items=levels|list+["n",rank~" AS own_rank",pooled~" AS pooled"] %}
    {%- set ranked=sqlenc.draft__add_cte(draft,rows.stem~"_ranked",sqlenc.layout__select(items,"FROM "~sortable)) %}
    {%- set position="DENSE_RANK() "~sqlenc.layout__over([],null_last|list+["pooled","own_rank * (1 - pooled)"]) %}
    {%- set items=levels|list+["n","pooled","CASE WHEN pooled = 1 THEN SUM(n * pooled) OVER () ELSE n END AS pool_n",sqlenc.keys__cast(draft.dialect,position,"integer")~" AS position"] %}
    {{- sqlenc.draft__add_cte(draft,rows.stem~"_levels",sqlenc.layout__select(items,"FROM "~ranked)) }}
  {%- endif %}
{%- endmacro %}
