{{ config(schema='main', tags=['portable']) }}

select
    forecaster,
    basis,
    match_id,
    status,
    reason,
    made_at,
    recorded_at,
    deadline_at,
    competition,
    season,
    match_date,
    kickoff_at,
    home_team,
    away_team,
    prob_home,
    prob_draw,
    prob_away,
    {{ picked_outcome() }} as pick_outcome,
    pick_home_goals,
    pick_away_goals,
    confidence,
    model_version,
    is_flipped,
    load_id,
    line,
    row_id,
    was_live,
    is_zone_unknown,
    round
from {{ ref('judged_forecasts') }}
-- The markets are worked out from the odds, not stored.
where load_id is not null or basis = 'backtest'
