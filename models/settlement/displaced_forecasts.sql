-- The forecasts that lose to another by the same forecaster for the same match. The window runs only over
-- forecasts that have such a rival, which is what keeps settlement quick at any size.
with contested as (
    select {{ hash_of('forecaster, target_key') }} as contest
    from {{ ref('timed_forecasts') }}
    group by all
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
    semi join contested on {{ hash_of('forecasts.forecaster, forecasts.target_key') }} = contested.contest
    where not forecasts.is_retracted and not forecasts.is_two_way and forecasts.is_playable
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

select
    row_id,
    is_loaded_late
from ranked
where is_loaded_late or place > 1
