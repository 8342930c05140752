{# The row and the slot each prefer the other to anything else on offer from that file. #}
{% macro is_mutual_choice() -%}
    preference = min(preference) over (partition by row_id)
    and preference = min(preference) over (partition by load_id, slot_id)
{%- endmacro %}

{# A match's competition, over its rows: a catalogued one first, then any that is named. #}
{% macro match_competition(rows) -%}
    coalesce(
        arg_min({{ rows }}.competition, {{ rows }}.priority) filter (where {{ rows }}.is_known_competition),
        arg_min({{ rows }}.competition, {{ rows }}.priority) filter (where {{ rows }}.has_competition),
        arg_min({{ rows }}.competition, {{ rows }}.priority)
    )
{%- endmacro %}

{# What became of a match, in words: 2-1, or its status if it has no score that counts. #}
{% macro result_text() -%}
    case when status = 'finished' then home_goals || '-' || away_goals else status end
{%- endmacro %}
