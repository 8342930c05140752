{# The statistics and prices that a result row may carry. #}

{% macro price_columns() %}
    {%- set columns = [] -%}
    {%- for price in ['odds', 'closing_odds', 'best_odds', 'sharp_odds', 'retail_odds', 'sharp_closing_odds'] -%}
        {%- do columns.extend([price ~ '_home', price ~ '_draw', price ~ '_away']) -%}
    {%- endfor -%}
    {{- columns | join(',') -}}
{% endmacro %}

{% macro measure_columns() -%}
    {%- for name in ['shots', 'shots_on_target', 'corners', 'red_cards', 'xg', 'lineup_rating'] -%}
        home_{{ name }},away_{{ name }},
    {%- endfor -%}
    {%- for when in ['', 'closing_'] -%}
        {{ when }}odds_over,{{ when }}odds_under,{{ when }}handicap,{{ when }}handicap_odds_home,{{ when }}handicap_odds_away,
    {%- endfor -%}
    {{- price_columns() -}}
{%- endmacro %}

{% macro are_valid_odds(price) -%}
    (
        {{ price }}_home > 1 and {{ price }}_draw > 1 and {{ price }}_away > 1
        and 1 / {{ price }}_home + 1 / {{ price }}_draw + 1 / {{ price }}_away between 0.97 and 1.3
    )
{%- endmacro %}
