-- The forecasts that lose to another by the same forecaster for the same match. The window runs only over
-- forecasts that have such a rival, which is what keeps settlement quick at any size.
with contested as (
    select forecaster, target_key
    from {{ ref('timed_forecasts') }}
    group by forecaster, target_key
    having count(*) > 1
),

rivals as (
    select
        forecasts.row_id,
        forecasts.load_id,
        forecasts.forecaster,
        forecasts.target_key,
        forecasts.made_at,
        forecasts.is_live,
        forecasts.is_made_late,
        not forecasts.is_live and forecasts.load_id > min(forecasts.load_id)
            over (partition by forecasts.forecaster, forecasts.target_key) as is_loaded_late
    from {{ ref('timed_forecasts') }} as forecasts
    inner join contested
        on forecasts.forecaster = contested.forecaster and forecasts.target_key = contested.target_key
    where not forecasts.is_retracted and not forecasts.is_two_way and forecasts.verdict in ('settled', 'pending')
),

ranked as (
    select
        row_id,
        is_loaded_late,
        row_number() over (
            partition by forecaster, target_key, is_live
            order by is_made_late or is_loaded_late asc, load_id desc, made_at desc nulls last, row_id desc
        ) as place
    from rivals
)

select row_id, is_loaded_late
from ranked
where is_loaded_late or place > 1
