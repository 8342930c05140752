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
    match_rows.authority,
    match_rows.tier,
    match_rows.status,
    match_rows.home_goals,
    match_rows.away_goals,
    match_rows.score_period
from match_rows
anti join overtaken on match_rows.row_id = overtaken.row_id
where match_rows.status != 'scheduled'
qualify
    row_number() over (
        partition by match_rows.match_id, match_rows.tier, if(match_rows.tier = 0, '', match_rows.source)
        order by match_rows.last_load_id desc, match_rows.last_place desc
    ) = 1
