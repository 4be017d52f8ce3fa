{# Generated from sqlenc/planner/respelling.py by `python -m sqlenc.dbt.package`. Do not edit. #}

{%- macro respelling__other_numbers(draft,stem,rows,pattern,groups) %}
  {%- set dialect=draft.dialect %}
  {%- set _2=sqlenc.layout__fill(dialect.group_reference,{"n":groups[0]|string}) %}
  {%- set _1=[] %}
  {%- for number in groups[1:] %}
    {%- do _1.append(sqlenc.layout__fill(dialect.group_reference,{"n":number|string})) %}
  {%- endfor %}
  {%- set head,tail=(_2,_1|join("")) %}
  {%- set items=["*",sqlenc.keys__substitute_sql(dialect,"level",pattern,head+tail)~" AS short_form",sqlenc.keys__substitute_sql(dialect,"level",pattern,head~".0"~tail)~" AS long_form"] %}
  {%- set wholes=sqlenc.draft__add_cte(draft,stem~"_numbers",sqlenc.layout__select(items,"FROM "~rows)) %}
  {{- sqlenc.layout__select(["feature","CASE WHEN MIN(level) = short_form THEN long_form ELSE short_form END"]+["MIN(own_level)","MIN(row_count)","MIN(value)"]|list,"FROM "~wholes~"\nWHERE short_form <> long_form\nGROUP BY feature, "~("short_form" if dialect.unpadded=="{x}" else "short_form, "~dialect.unpadded|replace("{x}","short_form"))~", long_form\nHAVING COUNT(*) = 1") }}
{%- endmacro %}

{%- macro respelling__other_synonyms(draft,table) %}
  {%- set rows=[] %}
  {%- for spellings in [["0","0.0","-0","-0.0"],["true","True","TRUE"],["false","False","FALSE"]] %}
    {%- for spelling in spellings %}
      {%- do rows.append(["'"~spellings[0]~"'","'"~spelling~"'"]) %}
    {%- endfor %}
  {%- endfor %}
  {%- set synonyms=sqlenc.maps__constant_table(draft,"synonyms",{"meaning":"text","spelling":"text"},rows) %}
  {{- sqlenc.layout__select(["feature","twin.spelling"]+["MIN(own_level)","MIN(row_count)","MIN(value)"]|list,"FROM "~table~"\nINNER JOIN "~synonyms~" AS own ON "~(draft.dialect.unpadded|replace("{x}","own.spelling")~" = "~draft.dialect.unpadded|replace("{x}","level"))~"\nINNER JOIN "~synonyms~" AS twin ON twin.meaning = own.meaning\nGROUP BY feature, twin.spelling\nHAVING COUNT(*) = 1 AND MIN(level) <> twin.spelling") }}
{%- endmacro %}

{%- macro respelling__with_rows(draft,stem,table,selects) %}
  {{- sqlenc.draft__add_cte(draft,stem~"_spellings",(["SELECT * FROM "~table]+selects|list)|join("\nUNION ALL\n")) }}
{%- endmacro %}

{%- macro respelling__respelled_members(draft,seen,stem,name,width) %}
  {%- set tables=[sqlenc.draft__add_cte(draft,stem~"_seen","SELECT * FROM "~seen~" WHERE feature = "~sqlenc.text__quoted(name,"'",draft.dialect.escapes))] %}
  {%- for member in range(width) %}
    {%- set is_last=member==width-1 %}
    {%- set pattern="^("~"[^|]*[|]"*member~"-?[0-9]+)([.]0)?"~("$" if is_last else "([|])") %}
    {%- set numbers=sqlenc.respelling__other_numbers(draft,stem,tables[-1],pattern,[1] if is_last else [1,3]) %}
    {%- do tables.append(sqlenc.respelling__with_rows(draft,stem,tables[-1],[numbers])) %}
  {%- endfor %}
  {{- tables[-1] }}
{%- endmacro %}

{%- macro respelling__spelled_out(draft,encodings,stem,name,width) %}
  {%- if width==1 and draft.spellings %}
    {{- draft.spellings[0] }}
  {%- else %}
    {%- set level=draft.dialect.text|replace("{x}","level") %}
    {%- set items=["feature",level~" AS level",level~" AS own_level","row_count","value"] %}
    {%- set rows,spec=("FROM "~encodings~"\nWHERE kind IN ('level', 'infrequent')",draft.job.spec) %}
    {%- if draft.features|length<spec.features|length %}
      {%- set own=sqlenc.codes__stored_names(dict(spec,features=draft.features)) %}
      {%- set rows=rows~"\nAND "~sqlenc.layout__one_of(draft.dialect.unpadded|replace("{x}","feature"),sqlenc.keys__literals_of(draft.dialect,own)) %}
    {%- endif %}
    {%- set seen=sqlenc.draft__add_cte(draft,"seen",sqlenc.layout__select(items,rows)) %}
    {%- if width>1 %}
      {{- sqlenc.respelling__respelled_members(draft,seen,stem,name,width) }}
    {%- else %}
      {%- set numbers=sqlenc.respelling__other_numbers(draft,"seen",seen~"\nWHERE "~sqlenc.layout__fill(draft.dialect.matches,{"x":"level","pattern":sqlenc.text__quoted("^(-?0*[1-9][0-9]*)([.]0)?$","'",draft.dialect.escapes)}),"^(-?0*[1-9][0-9]*)([.]0)?$",[1]) %}
      {%- do draft.spellings.append(sqlenc.draft__add_cte(draft,"seen_spellings",(["SELECT * FROM "~seen]+[numbers,sqlenc.respelling__other_synonyms(draft,seen)]|list)|join("\nUNION ALL\n"))) %}
      {{- draft.spellings[0] }}
    {%- endif %}
  {%- endif %}
{%- endmacro %}
