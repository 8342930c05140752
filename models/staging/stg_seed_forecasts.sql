{{ config(materialized='table') }}

{% set optional = [
    'kickoff', 'forecaster', 'competition', 'made_at', 'prob_home', 'prob_draw', 'prob_away',
    'pick_home_goals', 'pick_away_goals', 'pick_outcome', 'confidence', 'model_version'
] %}

with cells as (
    select {{ seed_cells(ref('forecasts'), ['home_team', 'away_team'], optional) }}
    from {{ ref('forecasts') }}
),

typed as (
    select
        * replace (
            {% for name in ['prob_home', 'prob_draw', 'prob_away', 'confidence'] -%}
                {{ seed_number('forecasts', name) }} as {{ name }},
            {% endfor -%}
            {{ seed_goals('forecasts', 'pick_home_goals') }} as pick_home_goals,
            {{ seed_goals('forecasts', 'pick_away_goals') }} as pick_away_goals,
            {{ seed_time('forecasts', 'made_at') }} as made_at,
            coalesce(forecaster, 'me') as forecaster,
            case
                when lower(pick_outcome) in ('h', '1') then 'home'
                when lower(pick_outcome) in ('d', 'x') then 'draw'
                when lower(pick_outcome) in ('a', '2') then 'away'
                else lower(pick_outcome)
            end as pick_outcome
        ),
        {{ seed_date('forecasts', 'kickoff') }} as kickoff_date,
        null::boolean as is_dateless
    from cells
    where coalesce(kickoff, home_team, away_team) is not null
),

fractions as (
    select
        * replace (
            {% for name in ['prob_home', 'prob_draw', 'prob_away'] -%}
                {{ name }} / if(prob_home + prob_draw + prob_away > 3, 100, 1)
                    as {{ name }}{{ ',' if not loop.last }}
            {% endfor %}
        )
    from typed
)

select
    -- Below every ledger row's number, and in the order of the file.
    line - 4294967296 as row_id,
    * exclude (kickoff)
from fractions
where {{ passes_row_checks('forecasts') }}
