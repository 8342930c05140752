{# Reading the two plain seed files. A cell that makes no sense stops the build and names its line. #}

{# The seed's cells as trimmed text, with a null for each optional column that the file leaves out. #}
{% macro seed_cells(relation, required, optional) %}
    {%- set columns = adapter.get_columns_in_relation(relation) if execute else [] -%}
    {%- set present = columns | map(attribute='name') | map('lower') | list -%}
    {%- for name in required if present and name not in present -%}
        {%- do exceptions.raise_compiler_error(
            'seeds/' ~ relation.identifier ~ '.csv has no ' ~ name ~ ' column. Seeds are comma-separated'
            ~ ' with the plain headers; `fulltime load` reads other spellings.'
        ) -%}
    {%- endfor -%}
    (row_number() over () + 1)::integer as line
    {%- for name in required + optional %},
        {{ "nullif(trim(" ~ name ~ "::text), '')" if name in present else 'null::text' }} as {{ name }}
    {%- endfor %}
{% endmacro %}

{% macro refuse(file, reason) -%}
    error('seeds/{{ file }}.csv line ' || line || ': ' || {{ reason }})
{%- endmacro %}

{% macro converted(file, column, value, expected) -%}
    case
        when {{ column }} is not null
            then coalesce({{ value }}, {{ refuse(file, "'" ~ column ~ " ' || " ~ column ~ " || ' is not " ~ expected ~ "'") }})
    end
{%- endmacro %}

{% macro seed_number(file, column) -%}
    {{ converted(file, column, "try_cast(rtrim(" ~ column ~ ", '%') as double)", 'a number') }}
{%- endmacro %}

{% macro seed_goals(file, column) -%}
    {%- set value = "try_cast(regexp_extract(" ~ column ~ ", '^(\\d{1,2})(\\.0+)?$', 1) as integer)" -%}
    {{ converted(file, column, value, 'a number of goals') }}
{%- endmacro %}

{% macro seed_date(file, column) -%}
    {%- set value = "try_cast(regexp_extract(" ~ column ~ ", '^\\d{4}-\\d\\d?-\\d\\d?') as date)" -%}
    {{ converted(file, column, value, 'a date like 2024-08-17') }}
{%- endmacro %}

{# DuckDB reads an offset only after seconds, so a time like 15:00+01:00 gains them first. #}
{% macro seed_time(file, column) -%}
    {%- set text = "regexp_replace(" ~ column ~ ", '^(\\d{4}-[\\d-]+[T ]\\d\\d?:\\d\\d)([^:]|$)', '\\1:00\\2')" -%}
    {%- set value = "case when " ~ column ~ " like '____-%' then timezone('UTC', try_cast(" ~ text ~ " as timestamptz)) end" -%}
    {{ converted(file, column, value, 'a time like 2024-08-17T15:00:00Z') }}
{%- endmacro %}

{% macro is_sample(competition) -%}
    coalesce(starts_with({{ competition }}, 'Synthetic '), false)
{%- endmacro %}
