-- What `retrain --use` may learn from: loaded forecasts that were made in time. A pick is a 1 and two 0s.
with forecasts as (
    select * from {{ ref('forecast_record') }}
    where
        status in ('settled', 'pending')
        and basis != 'backtest'
        and load_id not in (
            select loads.load_id from {{ ref('stg_loads') }} as loads
            where loads.kind = 'predict'
        )
)

select
    forecasts.forecaster,
    matches.anchor_key,
    coalesce(forecasts.prob_home, (forecasts.pick_outcome = 'home')::double) as prob_home,
    coalesce(forecasts.prob_draw, (forecasts.pick_outcome = 'draw')::double) as prob_draw,
    coalesce(forecasts.prob_away, (forecasts.pick_outcome = 'away')::double) as prob_away
from forecasts
inner join {{ ref('matches') }} as matches on forecasts.match_id = matches.match_id
qualify
    row_number() over (
        partition by forecasts.forecaster, matches.anchor_key
        order by forecasts.basis != 'live', forecasts.line
    ) = 1
