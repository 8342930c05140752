{% macro season_starting(year) -%}
    ({{ year }} || '/' || right(({{ year }} + 1)::text, 2))
{%- endmacro %}

{# A calendar day begins 14 hours before UTC's and ends 12 hours after it, somewhere on Earth. #}
{% macro day_begins_anywhere(day) -%}
    ({{ day }} - interval 14 hour)
{%- endmacro %}

{% macro day_ends_everywhere(day) -%}
    ({{ day }} + interval 36 hour)
{%- endmacro %}

{# The command passes the time of `fulltime.clock.now`. Plain dbt has its own. #}
{% macro clock_now() -%}
    timestamp '{{ var("fulltime_now", (run_started_at | string)[:19] if execute else "2000-01-01") }}'
{%- endmacro %}

{# The build's idea of now. It is never behind the ledger's own clock. #}
{% macro built_at() -%}
    (select greatest({{ clock_now() }}, max(recorded_at)) from {{ ref('stg_loads') }})
{%- endmacro %}
