with match_rows as (
    select * from {{ ref('match_rows') }}
    where match_id in (
        select repeated.match_id from {{ ref('match_rows') }} as repeated
        group by repeated.match_id, repeated.source
        having count(*) > 1
    )
),

given as ({{ each_time_given('match_rows') }}
),

statements as (
    select
        given.row_id,
        given.match_id,
        given.source,
        given.given_load_id as load_id,
        given.given_at as recorded_at,
        given.kickoff_date,
        unnest(['result', 'date', 'time', 'sides']) as field,
        unnest([
            case when given.status != 'scheduled' and not given.is_moved then {{ result_text('given') }} end,
            given.kickoff_date::text,
            coalesce(strftime(given.kickoff_at, '%H:%M UTC'), strftime(given.local_kickoff, '%H:%M')),
            case when given.is_reversed then 'reversed' else 'as shown' end
        ]) as value
    from given
),

-- A file that lists a match twice has one last word on it. Its other rows are conflicts.
last_words as (
    select * from statements
    where value is not null
    qualify
        row_number()
            over (partition by match_id, source, field, load_id order by kickoff_date desc, row_id desc)
        = 1
),

changes as (
    select
        *,
        lag(value) over (partition by match_id, source, field order by load_id) as old_value
    from last_words
    qualify value != old_value
)

select
    changes.match_id,
    matches.competition,
    matches.match_date,
    matches.home_team,
    matches.away_team,
    changes.source,
    changes.field,
    changes.old_value,
    changes.value as new_value,
    changes.load_id,
    changes.recorded_at,
    changes.row_id
from changes
inner join {{ ref('matches') }} as matches on changes.match_id = matches.match_id
