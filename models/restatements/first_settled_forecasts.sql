{{ config(
    schema='main',
    post_hook="{{ create_first_settled_macros(this.include(database=false), ref('restatements')) }}"
) }}

-- Its table macros call those that head_to_head stores.
-- depends_on: {{ ref('head_to_head') }}

{% set columns = [
    'row_id', 'forecaster', 'match_id', 'competition', 'season', 'match_date', 'home_team', 'away_team',
    'prob_home', 'prob_draw', 'prob_away', 'given_outcome', 'pick_home_goals', 'pick_away_goals', 'home_goals',
    'away_goals'
] %}

with restated as (
    select row_id from {{ ref('restatements') }}
),

first_said as (
    -- One that was found late as its result arrived is counted here, so that the effect of that shows too.
    select
        {% for name in columns + market_columns() -%}
            histories.{{ name }},
        {% endfor -%}
        true as is_restated
    from {{ ref('forecast_histories') }} as histories
    semi join restated on histories.row_id = restated.row_id
    where
        histories.note_id = histories.first_final_id and histories.basis = 'live'
        and histories.target_status = 'settled' and histories.status in ('settled', 'late')
    union all
    select
        {% for name in columns -%}
            forecasts.{{ name }},
        {% endfor -%}
        {% for name in market_columns() -%}
            {{ turned(name, 'states', 'forecasts.is_flipped') }} as {{ name }},
        {% endfor -%}
        false as is_restated
    from {{ ref('live_forecasts') }} as forecasts
    inner join {{ ref('target_states') }} as states on forecasts.target_row_id = states.target_row_id
    anti join restated on forecasts.row_id = restated.row_id
    where forecasts.exclusion is null and forecasts.target_status = 'settled'
),

settled as (
    select
        *,
        {{ picked_outcome() }} as pick_outcome,
        coalesce({{ outcome_of('home_goals', 'away_goals') }}, 'draw') as outcome
    from first_said
)

select
    forecaster,
    'live' as basis,
    match_id,
    competition,
    season,
    match_date,
    home_team,
    away_team,
    prob_home,
    prob_draw,
    prob_away,
    home_goals,
    away_goals,
    outcome,
    {{ hit_columns() }},
    {{ brier() }} as brier,
    {{ brier('market') }} as market_brier,
    {{ brier('market_closing') }} as market_closing_brier,
    is_restated,
    row_id
from settled
