{{ config(materialized='table') }}

with pairs as (
    select * from {{ ref('season_pairs') }}
),

either_way as (
    select
        competition,
        season,
        least(home_team_id, away_team_id) as one_team_id,
        greatest(home_team_id, away_team_id) as other_team_id,
        sum(listed_n) as meeting_n
    from pairs
    group by all
),

meetings as (
    select
        competition,
        season,
        count(*) as met_n,
        count(*) filter (where meeting_n > 1) as met_again_n,
        min(meeting_n) as fewest_meetings,
        max(meeting_n) as most_meetings
    from either_way
    group by all
),

club_matches as (
    select
        pairs.competition,
        pairs.season,
        sides.team_id,
        sum(pairs.listed_n) as listed_n
    from pairs, unnest([pairs.home_team_id, pairs.away_team_id]) as sides (team_id)
    group by all
),

clubs as (
    select
        competition,
        season,
        count(*) as club_n,
        min(listed_n) as fewest_matches,
        max(listed_n) as most_matches
    from club_matches
    group by all
),

totals as (
    select
        competition,
        season,
        sum(played_n) as played_n,
        sum(scheduled_n) as scheduled_n,
        count(*) filter (where played_n > 0) as hosted_n,
        sum(greatest(played_n - 1, 0)) as repeat_n,
        min(first_date) as first_date,
        max(last_result_date) as last_result_date
    from pairs
    group by all
),

shapes as (
    select
        totals.*,
        clubs.* exclude (competition, season),  -- noqa: RF02
        meetings.* exclude (competition, season),  -- noqa: RF02
        clubs.club_n * (clubs.club_n - 1) as double_round_n
    from totals
    inner join clubs on totals.competition = clubs.competition and totals.season = clubs.season
    inner join meetings on totals.competition = meetings.competition and totals.season = meetings.season
)

select
    *,
    -- How often every club meets every other, if that is the same for all.
    case when 2 * met_n = double_round_n and fewest_meetings = most_meetings then most_meetings end
        as even_meetings,
    -- A few more matches after a whole double round robin decide promotion, and leave the table alone.
    hosted_n = double_round_n and repeat_n between 1 and {{ var('play_off_share') }} * double_round_n
        as has_play_offs,
    -- Clubs meet again while many have yet to meet, as in groups or conferences.
    2 * met_n < 0.8 * double_round_n and met_again_n > 0.25 * met_n as is_grouped
from shapes
