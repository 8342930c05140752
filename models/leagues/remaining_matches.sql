with formats as (
    select * from {{ ref('season_formats') }}
    where reason is null
),

pairs as (
    select * from {{ ref('season_pairs') }}
),

clubs as (
    select distinct
        formats.*,
        unnest([pairs.home_team_id, pairs.away_team_id]) as team_id
    from formats
    inner join pairs on formats.competition = pairs.competition and formats.season = pairs.season
),

counted as (
    select
        home.competition,
        home.season,
        home.team_id as home_team_id,
        away.team_id as away_team_id,
        coalesce(pairs.is_neutral, false) as is_neutral,
        case when home.is_listed_whole then coalesce(pairs.listed_n, 0) else home.meetings // 2 end
        - coalesce(pairs.played_n + pairs.cancelled_n, 0) as remaining_n
    from clubs as home
    inner join clubs as away
        on home.competition = away.competition and home.season = away.season and home.team_id != away.team_id
    left join pairs
        on
            home.competition = pairs.competition and home.season = pairs.season
            and home.team_id = pairs.home_team_id and away.team_id = pairs.away_team_id
)

select * from counted
where remaining_n > 0
