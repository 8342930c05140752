{# Whose word a load is. Own files stored under format 1 keep the rank that they had. #}
{% macro authority(loads, format_version) -%}
    case
        when {{ loads }}.is_overrule then 'overrule'
        when {{ loads }}.source != 'user' then 'published'
        when {{ format_version }} = 1 then 'own, format 1'
        else 'own'
    end
{%- endmacro %}

{# The lowest tier counts first. #}
{% macro tier_of(authority) -%}
    case {{ authority }} when 'overrule' then 0 when 'own' then 2 else 1 end
{%- endmacro %}

{# Whose values count first within a tier, and whose spelling of a club is shown. #}
{% macro ranked_sources() -%}
    user,football-data,openfootball,api-football,football-data.org,fbref,fpl,understat,statsbomb,the-odds-api,fivethirtyeight
{%- endmacro %}

{% macro source_rank(source) -%}
    list_position({{ ranked_sources().split(',') }}, {{ source }})
{%- endmacro %}

{# An aggregate: the sources among a group's rows. #}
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
    list_position({{ ranked_sources().split(',')[1:] + ['user', 'forecasts'] }}, {{ source }})
{%- endmacro %}

{# These write 2024 for the season 2024/25. #}
{% macro names_season_by_first_year(source) -%}
    {{ source }} in ('fivethirtyeight', 'api-football', 'football-data.org', 'understat')
{%- endmacro %}
