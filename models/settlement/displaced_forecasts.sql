{{ config(materialized='table', tags=['portable']) }}

with rivals as (
    select
        row_id,
        load_id,
        place,
        forecaster,
        match_number,
        made_at,
        is_live,
        is_made_late,
        live_before_at,
        result_load_id,
        -- After the deadline, only a forecaster's first load for a match is taken on trust.
        not is_live and load_id > min(load_id) over (partition by forecaster, match_number) as is_loaded_late
    from {{ ref('contested_forecasts') }}
    where not is_retracted and not is_two_way
),

-- A live forecast that a later load gave again in time is as new as that load.
renewed as (
    select
        rivals.row_id,
        repeats.load_id,
        rivals.row_id + repeats.shift as place
    from rivals
    inner join {{ ref('stg_repeats') }} as repeats
        on rivals.row_id between repeats.first_row_id and repeats.last_row_id
    where
        rivals.is_live and repeats.table_name = 'forecasts'
        and {{ is_in_time('repeats.recorded_at', 'repeats.load_id', 'rivals') }}
        and not {{ is_in_time('repeats.retracted_at', 'repeats.retraction_id', 'rivals') }}
    qualify
        row_number() over (partition by rivals.row_id order by repeats.load_id desc, repeats.shift desc) = 1
),

-- One forecast counts per forecaster, basis and match: the last that was in time.
ranked as (
    select
        rivals.row_id,
        rivals.is_loaded_late,
        row_number() over (
            partition by rivals.forecaster, rivals.is_live, rivals.match_number
            order by
                rivals.is_made_late or rivals.is_loaded_late asc,
                coalesce(renewed.load_id, rivals.load_id) desc,
                rivals.made_at desc nulls last, coalesce(renewed.place, rivals.place) desc
        ) > 1 as is_superseded
    from rivals
    left join renewed on rivals.row_id = renewed.row_id
)

select * from ranked
where is_loaded_late or is_superseded
