{# Whose values count first when sources disagree. #}
{% macro ranked_sources() -%}
    user,football-data,openfootball,fivethirtyeight
{%- endmacro %}

{% macro source_rank(source) -%}
    list_position({{ ranked_sources().split(',') }}, {{ source }})
{%- endmacro %}

{# The sources whose ranks are set as bits, best first. #}
{% macro source_names(bits) -%}
    concat_ws(
        ', '
        {%- for name in ranked_sources().split(',') -%}
            , if({{ bits }} & (1 << {{ source_rank("'" ~ name ~ "'") }}) > 0, '{{ name }}', null)
        {%- endfor -%}
    )
{%- endmacro %}

{# Whose spellings the others are paired with: the steadiest source first. #}
{% macro spelling_rank(source) -%}
    list_position(['football-data', 'openfootball', 'fivethirtyeight', 'user'], {{ source }})
{%- endmacro %}

{# Each file is a listing of its own, since two of them may spell a club differently. #}
{% macro listing_rank(rows) -%}
    {{ spelling_rank(rows ~ '.source') }}::bigint * 1000000000 + {{ rows }}.load_id
{%- endmacro %}
