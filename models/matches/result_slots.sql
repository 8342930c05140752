with results as (
    select * from {{ ref('result_islands') }}
),

-- Nearly always an island is one slot. It is crowded if one file lists the two clubs twice in it.
crowded_islands as (
    select island_id from results
    group by all
    having
        count(*) > count(distinct load_id)
        or max(kickoff_date) - min(kickoff_date) > {{ var('match_window_days') }}
),

-- The same score on the same day is one result said twice, as in a file with a row per forecaster.
repeats as (
    select
        details.*,
        results.island_id,
        min(details.row_id) over (
            partition by
                results.island_id, details.load_id, details.kickoff_date, details.is_result,
                details.home_goals, details.away_goals
        ) as first_row_id
    from {{ ref('result_rows') }} as details
    inner join results on details.row_id = results.row_id
    semi join crowded_islands on results.island_id = crowded_islands.island_id
),

crowded as (
    select
        *,
        row_number() over (in_file order by kickoff_date, kickoff_at, row_id) as place,
        count(*) over in_file as file_rows
    from repeats
    where row_id = first_row_id
    window in_file as (partition by island_id, load_id)
),

-- The fullest file's rows are the slots. Each other file's rows take them one to one, nearest date first.
slots as (
    select * from crowded
    qualify rank() over (partition by island_id order by file_rows desc, load_id asc) = 1
),

choices as (
    select
        crowded.row_id,
        crowded.load_id,
        slots.row_id as slot_id,
        row_number() over (
            order by
                abs(crowded.kickoff_date - slots.kickoff_date),
                crowded.competition != slots.competition,
                abs(crowded.place - slots.place),
                crowded.row_id,
                slots.row_id
        ) as preference
    from crowded
    inner join slots on crowded.island_id = slots.island_id
    where abs(crowded.kickoff_date - slots.kickoff_date) <= {{ var('match_window_days') }}
),

first_choices as (
    select * from choices
    qualify {{ is_mutual_choice() }}
),

still_free as (
    select choices.* from choices
    anti join first_choices as placed on choices.row_id = placed.row_id
    anti join first_choices as taken on choices.load_id = taken.load_id and choices.slot_id = taken.slot_id
),

second_choices as (
    select * from still_free
    qualify {{ is_mutual_choice() }}
),

chosen as (
    select * from first_choices
    union all
    select * from second_choices
),

left_over as (
    select
        *,
        row_number() over (partition by island_id, load_id, kickoff_date order by place) as place_in_day
    from crowded
    where row_id not in (select chosen.row_id from chosen)
),

placed as (
    select
        row_id,
        slot_id
    from chosen
    union all
    select
        row_id,
        min(row_id) over (partition by island_id, kickoff_date, place_in_day) as slot_id
    from left_over
)

select
    results.row_id,
    coalesce(placed.slot_id, results.island_id) as slot_id
from results
left join repeats on results.row_id = repeats.row_id
left join placed on repeats.first_row_id = placed.row_id
