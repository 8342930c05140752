-- Which rows of an island are the same match (a slot). Nearly always that is all of them. Where one file
-- lists the pairing twice, the fullest file's rows are the slots, and each other file's rows take them one
-- to one, nearest date first.
with results as (
    select * from {{ ref('result_rows') }}
),

crowded_islands as (
    select island_id from results
    group by all
    having count(*) > count(distinct load_id) or max(kickoff_date) - min(kickoff_date) > 3
),

crowded as (
    select
        results.*,
        row_number() over (in_file order by kickoff_date, kickoff_at, row_id) as place,
        count(*) over in_file as file_rows
    from results
    semi join crowded_islands on results.island_id = crowded_islands.island_id
    window in_file as (partition by results.island_id, results.load_id)
),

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
    where abs(crowded.kickoff_date - slots.kickoff_date) <= 3
),

first_choices as (
    select * from choices
    qualify {{ is_mutual_choice() }}
),

second_choices as (
    select * from choices
    where
        choices.row_id not in (select taken.row_id from first_choices as taken)
        and (choices.load_id, choices.slot_id) not in (select (taken.load_id, taken.slot_id) from first_choices as taken)
    qualify {{ is_mutual_choice() }}
),

chosen as (
    select row_id, slot_id from first_choices
    union all
    select row_id, slot_id from second_choices
),

left_over as (
    select
        crowded.*,
        row_number() over (partition by island_id, load_id, kickoff_date order by place) as place_in_day
    from crowded
    anti join chosen on crowded.row_id = chosen.row_id
)

select results.row_id, results.island_id as slot_id
from results
anti join crowded_islands on results.island_id = crowded_islands.island_id
union all
select row_id, slot_id from chosen
union all
select row_id, min(row_id) over (partition by island_id, kickoff_date, place_in_day) as slot_id
from left_over
