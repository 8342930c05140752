{{ config(schema='main', tags=['portable']) }}

with settled as (
    select
        *,
        {{ picked_outcome() }} as pick_outcome
    from {{ ref('judged_forecasts') }}
    where is_settled
)

select
    forecaster,
    basis,
    match_id,
    competition,
    season,
    match_date,
    home_team,
    away_team,
    prob_home,
    prob_draw,
    prob_away,
    pick_outcome,
    pick_home_goals,
    pick_away_goals,
    confidence,
    home_goals,
    away_goals,
    outcome,
    {{ hit_columns() }},
    {{ brier() }} as brier,
    {{ rps() }} as rps,
    {{ log_loss() }} as log_loss,
    kickoff_at,
    deadline_at,
    made_at,
    recorded_at,
    model_version,
    is_score_uncertain,
    load_id,
    is_own_result,
    is_own_price,
    is_zone_unknown
from settled
