{# The columns of a note that hold the two markets' probabilities. #}
{% macro market_columns() %}
    {{ return([
        'market_home', 'market_draw', 'market_away', 'market_closing_home', 'market_closing_draw', 'market_closing_away'
    ]) }}
{% endmacro %}

{# Whether two notes have different markets, by more than two machines' arithmetic might. #}
{% macro markets_differ(old, new) -%}
    (
        {%- for name in market_columns() %}
            abs(coalesce({{ old }}.{{ name }}, -1) - coalesce({{ new }}.{{ name }}, -1)) > 1e-9{{ ' or' if not loop.last }}
        {%- endfor %}
    )
{%- endmacro %}

{# Both markets in words: 0.450/0.270/0.280, closing 0.460/0.270/0.270. #}
{% macro market_text(note) -%}
    coalesce(nullif(concat_ws(
        ', '
        {%- for market, label in [('market', ''), ('market_closing', 'closing ')] -%}
            , format('{{ label }}{:.3f}/{:.3f}/{:.3f}', {{ note }}.{{ market }}_home, {{ note }}.{{ market }}_draw, {{ note }}.{{ market }}_away)
        {%- endfor -%}
    ), ''), 'none')
{%- endmacro %}

{# Stands for the next note's load, until it is appended. #}
{% macro next_note() -%}
    2147483647
{%- endmacro %}
