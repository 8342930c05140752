{{ config(materialized='table') }}

with repeats as (
    select * from {{ ref('stg_repeats') }}
),

-- A growing file repeats its first rows every week. Cutting the runs where any of them starts or ends gives
-- stretches that the same loads repeat, and so each row is looked at once.
cuts as (
    select distinct
        table_name,
        unnest([first_row_id, last_row_id + 1]) as row_id
    from repeats
),

stretches as (
    select
        table_name,
        row_id as first_row_id,
        lead(row_id) over (partition by table_name order by row_id) - 1 as last_row_id
    from cuts
),

summarised as (
    select
        stretches.*,
        min(repeats.load_id) filter (where repeats.retracted_at is null) as first_load_id,
        max(repeats.load_id) filter (where repeats.retracted_at is null) as last_load_id,
        arg_min(repeats.shift, [repeats.load_id, -repeats.shift]) filter (where repeats.retracted_at is null)
            as first_shift,
        arg_max(repeats.shift, [repeats.load_id, repeats.shift]) filter (where repeats.retracted_at is null)
            as last_shift,
        bool_and(repeats.has_forecasts) filter (where repeats.retracted_at is null) as has_forecasts,
        max(repeats.retraction_id) as retraction_id
    from stretches
    inner join repeats on stretches.first_row_id between repeats.first_row_id and repeats.last_row_id
    where stretches.table_name = repeats.table_name
    group by all
),

stored as (
    select
        'results' as table_name,
        row_id,
        load_id
    from {{ source('ledger', 'results') }}
    union all
    select
        'forecasts' as table_name,
        forecasts.row_id,
        forecasts.load_id
    from {{ source('ledger', 'forecasts') }} as forecasts
    semi join {{ ref('stg_loads') }} as loads
        on forecasts.load_id = loads.load_id and loads.retracted_at is not null
),

merged as (
    select
        stored.table_name,
        stored.row_id,
        if(own.retracted_at is null, stored.load_id, summarised.first_load_id) as standing_load_id,
        coalesce(standing_load_id, stored.load_id) as load_id,
        coalesce(summarised.last_load_id, stored.load_id) as last_load_id,
        stored.row_id + coalesce(if(own.retracted_at is null, 0, summarised.first_shift), 0) as place,
        stored.row_id + coalesce(summarised.last_shift, 0) as last_place,
        coalesce(summarised.has_forecasts, true) and own.has_forecasts as has_forecasts,
        if(standing_load_id is null, greatest(own.retraction_id, summarised.retraction_id), null)
            as retraction_id
    from stored
    inner join summarised on stored.row_id between summarised.first_row_id and summarised.last_row_id
    inner join {{ ref('stg_loads') }} as own on stored.load_id = own.load_id
    where stored.table_name = summarised.table_name
)

select
    merged.* exclude (standing_load_id),  -- noqa: RF02
    givers.format_version,
    retractions.recorded_at as retracted_at
from merged
inner join {{ ref('stg_loads') }} as givers on merged.load_id = givers.load_id
left join {{ ref('stg_loads') }} as retractions on merged.retraction_id = retractions.load_id
