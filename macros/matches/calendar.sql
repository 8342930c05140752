{% macro season_starting(year) -%}
    ({{ year }} || '/' || right(({{ year }} + 1)::text, 2))
{%- endmacro %}

{# Clocks on Earth run from 14 hours ahead of UTC to 12 behind it. A date stands for its first moment. #}
{% macro earliest_utc(local_time) -%}
    ({{ local_time }} - interval '14' hour)
{%- endmacro %}

{% macro latest_utc(local_time) -%}
    ({{ local_time }} + interval '12' hour)
{%- endmacro %}

{% macro day_ends_everywhere(day) -%}
    ({{ latest_utc(day) }} + interval '1' day)
{%- endmacro %}

{# The command passes the time of `fulltime.clock.now`. Plain dbt has its own. #}
{% macro clock_now() -%}
    timestamp '{{ var("fulltime_now", (run_started_at | string)[:19] if execute else "2000-01-01") }}'
{%- endmacro %}

{# The build's idea of now. It is never behind the ledger's own clock. #}
{% macro built_at() -%}
    (select greatest({{ clock_now() }}, arg_max(recorded_at, load_id)) from {{ ref('stg_loads') }})
{%- endmacro %}
