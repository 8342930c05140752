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
    backtest.model_version,
    coalesce(prices.is_own_price, false) as is_own_price
from {{ ref('stg_backtest') }} as backtest
inner join {{ ref('matches') }} as matches on {{ is_stored_for('backtest', 'matches') }}
left join {{ ref('market_probabilities') }} as prices
    on matches.match_id = prices.match_id and prices.forecaster = 'market'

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
    null as model_version,
    is_own_price
from {{ ref('market_probabilities') }}
