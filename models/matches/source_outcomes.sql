with match_rows as (
    select * from {{ ref('match_rows') }}
    where not is_moved
),

-- A postponement is over once the match is listed on a later day.
overtaken as (
    select postponed.row_id
    from match_rows as postponed
    semi join match_rows as later
        on postponed.match_id = later.match_id and postponed.kickoff_date < later.kickoff_date
    where postponed.status = 'postponed'
)

select
    match_rows.match_id,
    match_rows.source,
    arg_max(match_rows.status, match_rows.row_id) as status,
    arg_max_null(match_rows.home_goals, match_rows.row_id) as home_goals,
    arg_max_null(match_rows.away_goals, match_rows.row_id) as away_goals,
    arg_max_null(match_rows.score_period, match_rows.row_id) as score_period
from match_rows
anti join overtaken on match_rows.row_id = overtaken.row_id
where match_rows.status != 'scheduled'
group by all
