{# Generated from sqlenc/planner/untied.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro untied__level_number(draft,training,grouping,outcomes,joins) %}
  {%- set number=sqlenc.keys__cast(draft.dialect,"ROW_NUMBER() OVER ()","integer") %}
  {%- set items=(["level"] if grouping["keys"]|length==1 else sqlenc.keys__numbered_levels(grouping["keys"]|length))|list+[number~" AS level_number"] %}
  {%- set rows="FROM "~sqlenc.grouping__cells_table(draft,training,grouping,outcomes,{}) %}
  {%- set table=sqlenc.draft__add_cte(draft,grouping.stem~"_numbers",sqlenc.layout__select(items,rows)) %}
  {%- do sqlenc.draft__add_once(joins,sqlenc.keys__level_join(draft.dialect,table,grouping["keys"],{})) %}
  {{- table~".level_number" }}
{%- endmacro %}

{%- macro untied__sort_keys(draft,training,grouping,outcomes,joins) %}
  {%- if grouping.levels %}
    {%- do sqlenc.draft__add_once(joins,grouping.join) %}
  {%- elif draft.dialect.prefers_joins %}
    {%- do return([sqlenc.untied__level_number(draft,training,grouping,outcomes,joins)]) %}
  {%- endif %}
  {%- do return(grouping["keys"]) %}
{%- endmacro %}

{%- macro untied__earlier_sums(draft,training,outcomes,keys,turns) %}
  {%- set earlier=sqlenc.grouping__sums(draft,training,outcomes,sqlenc.layout__over(keys,turns,"ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING")) %}
  {%- if not training.weight %}
    {%- do earlier.update({"n":sqlenc.keys__cast(draft.dialect,"ROW_NUMBER() "~sqlenc.layout__over(keys,turns)~" - 1","double")}) %}
  {%- endif %}
  {%- do return(earlier) %}
{%- endmacro %}

{%- macro untied__join_sorted(draft,training,groups,turns) %}
  {%- set codes=[] %}
  {%- for group in groups %}
    {%- do codes.extend(group) %}
  {%- endfor %}
  {%- set outcomes,uses=(sqlenc.grouping__outcomes_of(codes),sqlenc.grouping__uses_of(codes)) %}
  {%- set items=sqlenc.statistics__table_items(outcomes,uses,sqlenc.grouping__sums(draft,training,outcomes)) %}
  {%- set overall=sqlenc.draft__add_cte(draft,"overall",sqlenc.layout__select(items,"FROM "~training.table)) %}
  {%- set joins=["CROSS JOIN "~overall] %}
  {%- set sorts=[] %}
  {%- set levels={} %}
  {%- for group in groups %}
    {%- set items,tiers=(["*"],sqlenc.codes__tiers_of(group[0])) %}
    {%- set marks=[] %}
    {%- for depth in range(tiers|length) %}
      {%- do marks.append("_parent"*depth+"_"~(sorts|length+1)) %}
    {%- endfor %}
    {%- for tier,mark in zip(tiers,marks) %}
      {%- set keys=sqlenc.untied__sort_keys(draft,training,sqlenc.grouping__grouping_of(draft,training,tier.feature),outcomes,joins) %}
      {%- set _1=[] %}
      {%- for key in keys %}
        {%- do _1.append(sqlenc.training__named(levels,"level",key)) %}
      {%- endfor %}
      {%- set earlier=sqlenc.untied__earlier_sums(draft,training,outcomes,_1,turns) %}
      {%- for name,sql in earlier.items() %}
        {%- do items.append(sql~" AS "~name~mark) %}
      {%- endfor %}
    {%- endfor %}
    {%- do sorts.append({"codes":group,"items":items,"marks":marks}) %}
  {%- endfor %}
  {%- set items=[training.table~".*",overall~".*"]+sqlenc.layout__aliased(levels)|list %}
  {%- set keyed=sqlenc.draft__add_cte(draft,"keyed",sqlenc.layout__select(items,(["FROM "~training.table]+joins|list)|join("\n"))) %}
  {%- set keyed=draft.dialect.fenced|replace("{x}",keyed)+" AS keyed" if draft.dialect.prefers_joins else keyed %}
  {%- set tables=[keyed~"\nWHERE "~training.outcomes[0]~" IS NOT NULL"] %}
  {%- set columns={} %}
  {%- for code in codes %}
    {%- set index=loop.index0 %}
    {%- do columns.update({code.feature.name:"code_"~(index+1)}) %}
  {%- endfor %}
  {%- for sort in sorts %}
    {%- set stem,items=(sqlenc.draft__stem_of(sort.codes[0].feature.columns),["*"]) %}
    {%- set summed=sqlenc.draft__add_cte(draft,stem~"_earlier",sqlenc.layout__select(sort["items"],"FROM "~tables[-1])) %}
    {%- for code in sort.codes %}
      {%- set whole=sqlenc.refits__statistic_names(outcomes,code.outcome) %}
      {%- set statistics=[] %}
      {%- for mark in sort.marks %}
        {%- do statistics.append(dict(whole,n="n"~mark,total=whole["total"]+mark)) %}
      {%- endfor %}
      {%- set values=[] %}
      {%- for column in code.feature.columns %}
        {%- do values.append(training.aliases[column]) %}
      {%- endfor %}
      {%- set sql=sqlenc.codes__tiered_sql(draft.dialect,code,statistics,values,false) %}
      {%- do items.append(sql~" AS "~columns[code.feature.name]) %}
    {%- endfor %}
    {%- do tables.append(sqlenc.draft__add_cte(draft,stem~"_ordered",sqlenc.layout__select(items,"FROM "~summed))) %}
  {%- endfor %}
  {%- set ids={} %}
  {%- for column in draft.job.id %}
    {%- set index=loop.index0 %}
    {%- do ids.update({"row_id_"~(index+1):column}) %}
  {%- endfor %}
  {%- set items=[] %}
  {%- for name,column in ids.items() %}
    {%- do items.append(training.aliases[column]~" AS "~name) %}
  {%- endfor %}
  {%- set table=sqlenc.draft__add_cte(draft,"ordered_codes",sqlenc.layout__select(items|list+columns.values()|list,"FROM "~tables[-1])) %}
  {%- set _3=[] %}
  {%- for name,column in ids.items() %}
    {%- do _3.append(table~"."~name~" = "~(draft.prefix+sqlenc.text__identifier(draft.dialect,column)|replace("\n","\u0000"))) %}
  {%- endfor %}
  {%- do draft.joins.append(sqlenc.layout__join(table,_3)) %}
  {%- set _4={} %}
  {%- for name,column in columns.items() %}
    {%- do _4.update({name:table~"."~column}) %}
  {%- endfor %}
  {%- do return(_4) %}
{%- endmacro %}

{%- macro untied__untied_codes(draft,training,groups,turns) %}
  {%- set found={} %}
  {%- for start in range(0,groups|length,6) %}
    {%- do found.update(sqlenc.untied__join_sorted(draft,training,groups[start:start+6],turns)) %}
  {%- endfor %}
  {%- do return(found) %}
{%- endmacro %}
