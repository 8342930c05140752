{# Formulas for one forecast, over prob_home, prob_draw, prob_away and outcome. Lower scores are better. #}

{% macro outcome_of(home_goals, away_goals) -%}
    case
        when {{ home_goals }} > {{ away_goals }} then 'home'
        when {{ home_goals }} = {{ away_goals }} then 'draw'
        when {{ home_goals }} < {{ away_goals }} then 'away'
    end
{%- endmacro %}

{# The leading probability (a tie goes to home, then draw), else the outcome given, else the score's. #}
{% macro picked_outcome() -%}
    case
        when prob_home >= prob_draw and prob_home >= prob_away then 'home'
        when prob_draw >= prob_away then 'draw'
        when prob_away is not null then 'away'
        else coalesce(given_outcome, {{ outcome_of('pick_home_goals', 'pick_away_goals') }})
    end
{%- endmacro %}

{% macro hit_columns() -%}
    pick_outcome = outcome as is_outcome_hit,
    pick_home_goals = home_goals and pick_away_goals = away_goals as is_exact_hit
{%- endmacro %}

{% macro squared_error(name, probs='prob', outcome='outcome') -%}
    ({{ probs }}_{{ name }} - ({{ outcome }} = '{{ name }}')::int) * ({{ probs }}_{{ name }} - ({{ outcome }} = '{{ name }}')::int)
{%- endmacro %}

{# 0 to 2. For .5/.3/.2 and an away win, .25 + .09 + .64 = 0.98. #}
{% macro brier(probs='prob', outcome='outcome') -%}
    {% for name in ['home', 'draw', 'away'] %}{{ squared_error(name, probs, outcome) }}{{ ' + ' if not loop.last }}{% endfor %}
{%- endmacro %}

{# 0 to 1. The error in P(home or draw) equals the error in P(away), so the same example gives 0.445. #}
{% macro rps() -%}
    ({{ squared_error('home') }} + {{ squared_error('away') }}) / 2
{%- endmacro %}

{% macro prob_of_outcome() -%}
    case outcome when 'home' then prob_home when 'draw' then prob_draw else prob_away end
{%- endmacro %}

{# In nats. greatest() skips nulls, so a pick without probabilities needs the guard. #}
{% macro log_loss() -%}
    case when prob_home is not null then -ln(greatest({{ prob_of_outcome() }}, 1e-15)) end
{%- endmacro %}
