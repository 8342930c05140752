{{ config(
    post_hook="create or replace macro internal.forecaster_key(name) as {{ forecaster_key('name') }}"
) }}

with recursive used as (
    select * from {{ ref('forecaster_labels') }}
),

decisions as (
    select * from {{ ref('stg_forecaster_decisions') }}
    where is_active
),

kept_apart as (
    select spelling from {{ ref('forecaster_namesakes') }}
    union
    select name as spelling from decisions
    where action = 'split'
),

names as (
    select
        name,
        if(name in (select kept_apart.spelling from kept_apart), ' ' || name, {{ forecaster_key('name') }})
            as person
    from (
        select spelling as name from used
        union
        select unnest([name, merged_into]) as name from decisions
    ) as mentioned
),

renamings as (
    select
        row_number() over (order by decisions.row_id) as step,
        merged.person,
        kept.person as into_person,
        decisions.merged_into
    from decisions
    inner join names as merged on decisions.name = merged.name
    inner join names as kept on decisions.merged_into = kept.name
),

-- The merges are made in turn, so that a name can be changed and changed back.
journeys as (
    select
        person,
        0::bigint as step,
        person as now_person,
        null::text as now_name
    from (select distinct unnest([person, into_person]) as person from renamings) as involved
    union all
    select
        journeys.person,
        renamings.step,
        if(journeys.now_person = renamings.person, renamings.into_person, journeys.now_person) as now_person,
        if(
            journeys.now_person in (renamings.person, renamings.into_person),
            renamings.merged_into,
            journeys.now_name
        )
            as now_name
    from journeys
    inner join renamings on journeys.step + 1 = renamings.step
),

resolved as (
    select
        names.name,
        coalesce(journeys.now_person, names.person) as person,
        journeys.now_name,
        coalesce(journeys.now_person != names.person, false) as is_merged
    from names
    left join journeys
        on names.person = journeys.person and journeys.step = (select count(*) from renamings)
)

select
    resolved.name as spelling,
    {{ forecaster_key('resolved.name') }} as name_key,
    coalesce(
        resolved.now_name,
        first(resolved.name)
            over (
                partition by resolved.person
                order by used.first_standing_row_id, used.first_row_id, resolved.name
            )
    ) as forecaster,
    coalesce(used.stored_n, 0) as stored_n,
    resolved.is_merged,
    resolved.person in (
        select hidden.person from resolved as hidden
        semi join decisions on hidden.name = decisions.name and decisions.action = 'hide'
    ) as is_hidden
from resolved
left join used on resolved.name = used.spelling
