with listings as (
    select * from {{ ref('listings') }}
),

schedules as (
    select * from {{ ref('schedules') }}
),

-- Results are only left over where a steadier source covers the same competition on that day.
open_rows as (
    select * from listings
    where is_open and source = 'forecasts'
    union all
    select listings.* from listings
    semi join schedules
        on
            listings.competition = schedules.competition
            and listings.source != schedules.source
            and listings.seniority > schedules.seniority
            and listings.listed_date between schedules.first_date and schedules.last_date
    where listings.is_open and listings.source != 'forecasts'
),

sides as (
    select
        source,
        listed_date,
        unnest([true, false]) as is_home,
        unnest([home_name, away_name]) as name,
        unnest([home_key, away_key]) as name_key,
        unnest([home_teams, away_teams]) as teams,
        unnest([away_teams[1], home_teams[1]]) as opponent_id
    from open_rows
),

shared_clubs as (
    select team_id from {{ ref('team_identities') }}
    group by all
    having count(distinct source) > 1
),

left_over as (
    select * from sides
    where
        case
            when source = 'forecasts' then len(teams) = 0 else
                teams[1] not in (select shared_clubs.team_id from shared_clubs)
        end
),

match_sides as (
    select
        match_date,
        unnest([true, false]) as is_home,
        unnest([home_team, away_team]) as club,
        unnest([away_team_id, home_team_id]) as opponent_id
    from {{ ref('matches') }}
),

opponents as (
    select
        left_over.name,
        match_sides.club,
        count(*) as times
    from left_over
    inner join match_sides
        on left_over.opponent_id = match_sides.opponent_id and left_over.is_home = match_sides.is_home
    where
        abs(left_over.listed_date - match_sides.match_date) <= {{ var('match_window_days') }}
        and left_over.name != match_sides.club
    group by all
)

select
    left_over.name,
    left_over.name_key,
    count(*) as row_count,
    min(left_over.listed_date) as first_date,
    max(left_over.listed_date) as last_date,
    (
        select list(opponents.club order by opponents.times desc, opponents.club asc) from opponents
        where opponents.name = left_over.name
    ) as possible_clubs
from left_over
group by left_over.name, left_over.name_key
