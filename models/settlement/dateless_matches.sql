with targets as (
    select
        *,
        -- One file may forecast several meetings of the same clubs, and its rounds then give their order.
        try_cast(regexp_extract(target_round, '\d+') as integer) as round_number,
        dense_rank() over (same_clubs order by round_number) as place,
        count(distinct coalesce(round_number, -1)) over same_clubs as meetings_forecast
    from {{ ref('forecast_targets') }}
    where target_season is not null
    window same_clubs as (partition by home_key, away_key, competition, target_season, stored_load_id)
),

matches as (
    select * from {{ ref('matches') }}
    where exists (select 1 from targets)
),

-- On neutral ground, either club may be named first.
sides as (
    select
        *,
        max(match_date) over (partition by competition, season) as season_last_date,
        unnest(if(is_neutral, [false, true], [false])) as is_flipped,
        if(is_flipped, away_team_id, home_team_id) as first_team_id,
        if(is_flipped, home_team_id, away_team_id) as second_team_id
    from matches
),

meetings as (
    select
        targets.target_id,
        targets.target_date,
        targets.target_season,
        targets.last_date,
        targets.place,
        targets.meetings_forecast,
        sides.match_id,
        sides.match_date,
        sides.season,
        sides.season_last_date,
        sides.is_flipped,
        greatest(sides.match_date, sides.kickoff_at::date) < targets.target_date as is_past
    from targets
    inner join {{ ref('team_spellings') }} as home on targets.home_key = home.name_key
    inner join {{ ref('team_spellings') }} as away on targets.away_key = away.name_key
    inner join sides on home.team_id = sides.first_team_id and away.team_id = sides.second_team_id
    inner join {{ ref('forecast_labels') }} as labels on targets.competition = labels.label
    inner join {{ ref('competitions') }} as competitions on sides.competition = competitions.competition
    where
        coalesce(labels.country = competitions.country, true)
        and (labels.label = '' or labels.squad = competitions.squad or sides.competition = 'Other')
        and targets.target_season in ('', sides.season, left(sides.season, 4))
    qualify
        rank() over (
            partition by targets.target_id
            order by
                competitions.squad != labels.squad,
                competitions.competition is distinct from labels.competition,
                sides.season != targets.target_season
        ) = 1
),

-- With no season named, it is the first that was not over: a match already played is not next year's.
in_season as (
    select * from meetings
    where target_season != '' or (season_last_date >= target_date and match_date <= last_date)
    qualify season = arg_min(season, match_date) over (partition by target_id)
),

counted as (
    select
        *,
        row_number() over (partition by target_id order by match_date, match_id) as meeting,
        count(*) over (partition by target_id) as meeting_count,
        count(*) filter (where is_past) over (partition by target_id) as past_count,
        -- The season's every meeting, if that is what was forecast. Otherwise those still to come.
        meeting_count = meetings_forecast and (target_season != '' or past_count < meeting_count) as is_whole,
        target_season != '' and past_count = meeting_count and not is_whole as is_tied
    from in_season
)

select
    target_id,
    is_tied,
    if(is_tied, null, min(match_id)) as match_id,
    if(is_tied, list(match_id), null) as tied_match_ids,
    not is_tied and bool_or(is_flipped) as is_flipped,
    false as is_moved
from counted
where is_tied or meeting = place + if(is_whole, 0, past_count)
group by target_id, is_tied
