{# Whose values count first when sources disagree. #}
{% macro ranked_sources() -%}
    user,football-data,openfootball,fivethirtyeight
{%- endmacro %}

{% macro source_rank(source) -%}
    list_position({{ ranked_sources().split(',') }}, {{ source }})
{%- endmacro %}

{# An aggregate: the sources among a group's rows, best first. #}
{% macro source_names(source) -%}
    concat_ws(
        ', '
        {%- for name in ranked_sources().split(',') -%}
            , if(bool_or({{ source }} = '{{ name }}'), '{{ name }}', null)
        {%- endfor -%}
    )
{%- endmacro %}

{# Whose spellings the others are paired with: the steadiest source first, and forecasts last. #}
{% macro spelling_rank(source) -%}
    list_position(['football-data', 'openfootball', 'fivethirtyeight', 'user', 'forecasts'], {{ source }})
{%- endmacro %}
