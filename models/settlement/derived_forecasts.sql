{{ config(tags=['portable']) }}

select
    matches.match_id,
    backtest.forecaster,
    'backtest' as basis,
    backtest.prob_home,
    backtest.prob_draw,
    backtest.prob_away,
    backtest.pick_home_goals,
    backtest.pick_away_goals,
    backtest.confidence,
    backtest.model_version
from {{ ref('stg_backtest') }} as backtest
inner join {{ ref('matches') }} as matches on backtest.anchor_key = matches.anchor_key

union all

select
    match_id,
    forecaster,
    'imported' as basis,
    prob_home,
    prob_draw,
    prob_away,
    null as pick_home_goals,
    null as pick_away_goals,
    null as confidence,
    null as model_version
from {{ ref('market_probabilities') }}
