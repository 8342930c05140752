{#
    One 64-bit number for several values, which joins and groups several times faster than they do. Its value
    differs between engines and versions, so it is never stored: both sides of a join work it out afresh.
#}
{% macro hash_of(values) -%}
    {{ 'xxhash64' if target.type == 'spark' else 'hash' }}({{ values }})
{%- endmacro %}

{# forecast_pairings checks that no two pairings share it. #}
{% macro pairing_hash(rows, prefix='') -%}
    {%- set columns = [prefix ~ 'home_team', prefix ~ 'away_team', prefix ~ 'competition', 'target_date', 'is_undated'] -%}
    {{ hash_of(rows ~ '.' ~ columns | join(', ' ~ rows ~ '.')) }}
{%- endmacro %}
