{#
Cross join scopes() and group by scope_columns() to get a row for every scope. Unlike grouping sets,
this lets a filter on `scope` skip the work of the other three.
#}
{% macro scopes() -%}
(
    values
    ('overall', false, false),
    ('competition', true, false),
    ('season', false, true),
    ('competition_season', true, true)
) as scopes (scope, is_by_competition, is_by_season)
{%- endmacro %}


{% macro scope_columns(relation) -%}
scopes.scope,
case when scopes.is_by_competition then {{ relation }}.competition end as competition,
case when scopes.is_by_season then {{ relation }}.season end as season
{%- endmacro %}


{# Under this many forecasts, a rate or a mean is marked as a small sample. #}
{% macro is_small(n) -%}
{{ n }} < 30
{%- endmacro %}
