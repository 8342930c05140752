{% macro is_result(status) -%}
    {{ status }} in ('finished', 'abandoned', 'awarded')
{%- endmacro %}

{# A statistic or price of a row, as it reads with home and away as the match has them. #}
{% macro turned(name, rows, is_reversed) -%}
    {%- set opposite = name | replace('home', 'away') if 'home' in name else name | replace('away', 'home') -%}
    case when {{ is_reversed }} then {{ '-' if name.endswith('handicap') }}{{ rows }}.{{ opposite }} else {{ rows }}.{{ name }} end
{%- endmacro %}

{# Join condition: what a model stored for a match still holds, unless its sides have since been swapped. #}
{% macro is_stored_for(stored, matches) -%}
    {{ stored }}.anchor_key = {{ matches }}.anchor_key and coalesce({{ stored }}.home_team_id != {{ matches }}.away_team_id, true)
{%- endmacro %}

{# A match's competition, over its rows: a catalogued one first, then any that is named. #}
{% macro match_competition(rows) -%}
    coalesce(
        arg_min({{ rows }}.competition, {{ rows }}.priority) filter (where {{ rows }}.is_known_competition),
        arg_min({{ rows }}.competition, {{ rows }}.priority) filter (where {{ rows }}.has_competition),
        arg_min({{ rows }}.competition, {{ rows }}.priority)
    )
{%- endmacro %}

{# What became of a match, in words: 2-1, 3-2 aet, or its status if it has no score that counts. #}
{% macro result_text(rows) -%}
    case
        when {{ rows }}.status != 'finished' then {{ rows }}.status
        else {{ rows }}.home_goals || '-' || {{ rows }}.away_goals
            || case when {{ rows }}.score_period in ('extra', 'shootout') then ' aet' else '' end
    end
{%- endmacro %}
