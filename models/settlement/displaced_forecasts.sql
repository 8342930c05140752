{{ config(materialized='table', tags=['portable']) }}

-- After the deadline, only a forecaster's first load for a match is taken on trust.
with rivals as (
    select
        *,
        not is_live and load_id > min(load_id) over (partition by forecaster, match_number) as is_loaded_late
    from {{ ref('contested_forecasts') }}
    where not is_retracted and not is_two_way and is_playable
),

-- One forecast counts per forecaster, basis and match: the last that was in time.
ranked as (
    select
        row_id,
        is_loaded_late,
        row_number() over (
            partition by forecaster, is_live, match_number
            order by is_made_late or is_loaded_late asc, load_id desc, made_at desc nulls last, row_id desc
        ) > 1 as is_superseded
    from rivals
)

select * from ranked
where is_loaded_late or is_superseded
