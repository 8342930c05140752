-- One row per line of seeds/forecasts.csv, typed. A bad line stops the build.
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
        {{ seed_date('forecasts', 'kickoff') }} as kickoff_date
    from cells
    where coalesce(kickoff, home_team, away_team) is not null
),

checked as (
    select
        *,
        prob_home + prob_draw + prob_away as total,
        case
            when home_team is null or away_team is null then 'home_team and away_team are required'
            when kickoff is null and made_at is null then 'kickoff or made_at is required'
            when regexp_full_match(
                lower(forecaster), 'base_rate|elo|dixon_coles|market(_closing)?|meta(_blind|\+.*)?'
            ) then forecaster || ' is the name of a built-in forecaster'
            when total is null and coalesce(prob_home, prob_draw, prob_away) is not null
                then 'give all three probabilities or none'
            when least(prob_home, prob_draw, prob_away) < 0 then 'a probability is negative'
            when round(total, 9) not between 0.98 and 1.02 and round(total, 7) not between 98 and 102
                then 'the probabilities add up to ' || round(total, 4)
            when (pick_home_goals is null) != (pick_away_goals is null) then 'a pick needs both goal totals'
            when pick_outcome not in ('home', 'draw', 'away') then 'unknown pick_outcome ' || pick_outcome
            when total is null and pick_home_goals is null and pick_outcome is null
                then 'give probabilities, a score pick or an outcome pick'
            when confidence not between 0 and 100 then 'confidence runs from 0 to 100'
        end as problem
    from typed
)

select
    -- Below every ledger row's number, and in the order of the file.
    line - 4294967296 as row_id,
    * exclude (kickoff, total, problem)
from checked
where case when problem is null then true else {{ refuse('forecasts', 'problem') }} end
