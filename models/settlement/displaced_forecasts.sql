-- The forecasts that lose to another by the same forecaster for the same match. The windows run only over
-- forecasts that have such a rival, and those are found with a bit per match instead of a group per forecast.
with blocks as (
    select
        forecaster,
        target_block,
        count(*) as forecast_count,
        bit_or(target_bit) as seen,
        bit_or(target_bit) - bit_xor(target_bit) as seen_evenly
    from {{ ref('timed_forecasts') }}
    group by forecaster, target_block
),

contested as (
    select
        forecaster,
        target_block,
        -- Unless a match comes three times or more, the repeated ones are those seen an even number of times.
        case
            when forecast_count = bit_count(seen)::int + bit_count(seen_evenly) then seen_evenly else seen
        end as bits
    from blocks
    where forecast_count > bit_count(seen)
),

rivals as (
    select
        forecasts.row_id,
        forecasts.load_id,
        forecasts.forecaster,
        forecasts.target_number,
        forecasts.made_at,
        forecasts.is_live,
        forecasts.is_made_late,
        not forecasts.is_live and forecasts.load_id > min(forecasts.load_id)
            over (partition by forecasts.forecaster, forecasts.target_number) as is_loaded_late
    from {{ ref('timed_forecasts') }} as forecasts
    inner join contested
        on forecasts.forecaster = contested.forecaster and forecasts.target_block = contested.target_block
    where
        (forecasts.target_bit & contested.bits) > 0
        and not forecasts.is_retracted and not forecasts.is_two_way and forecasts.is_playable
),

ranked as (
    select
        row_id,
        is_loaded_late,
        row_number() over (
            partition by forecaster, target_number, is_live
            order by is_made_late or is_loaded_late asc, load_id desc, made_at desc nulls last, row_id desc
        ) as place
    from rivals
)

select
    row_id,
    is_loaded_late
from ranked
where is_loaded_late or place > 1
