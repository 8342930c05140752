with match_rows as (
    select * from {{ ref('match_rows') }}
    where match_id in (
        select repeated.match_id from {{ ref('match_rows') }} as repeated
        group by repeated.match_id, repeated.source
        having count(*) > 1
    )
),

statements as (
    select
        row_id,
        match_id,
        source,
        load_id,
        recorded_at,
        kickoff_date,
        'result' as field,
        {{ result_text() }} as value
    from match_rows
    where status != 'scheduled' and not is_moved
    union all
    select
        row_id,
        match_id,
        source,
        load_id,
        recorded_at,
        kickoff_date,
        'date' as field,
        kickoff_date::text as value
    from match_rows
    union all
    select
        row_id,
        match_id,
        source,
        load_id,
        recorded_at,
        kickoff_date,
        'time' as field,
        strftime(kickoff_at, '%H:%M UTC') as value
    from match_rows
    where kickoff_at is not null
),

changes as (
    select
        *,
        lag(value) over (partition by match_id, source, field order by load_id, kickoff_date) as old_value
    from statements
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
