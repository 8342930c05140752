{{ config(schema='main') }}

with listed as (
    select
        matches.*,
        matches.status in ('finished', 'awarded') as is_played,
        -- `matches` has goals only for those that were played out. After extra time, it is a draw.
        case matches.status when 'awarded' then outcomes.home_goals else matches.home_goals end as home_score,
        case matches.status when 'awarded' then outcomes.away_goals else matches.away_goals end as away_score
    from {{ ref('matches') }} as matches
    left join {{ ref('match_outcomes') }} as outcomes on matches.match_id = outcomes.match_id
),

counted as (
    select listed.*
    from listed
    inner join {{ ref('season_shapes') }} as shapes
        on listed.competition = shapes.competition and listed.season = shapes.season
    qualify
        not shapes.has_play_offs
        or row_number() over (
            partition by listed.competition, listed.season, listed.home_team_id, listed.away_team_id
            order by listed.is_played desc, listed.match_date asc
        ) = 1
),

sides as (
    select
        competition,
        season,
        is_played,
        unnest([home_team_id, away_team_id]) as team_id,
        unnest([home_team, away_team]) as team,
        unnest([home_score, away_score]) as scored,
        unnest([away_score, home_score]) as conceded,
        is_after_extra_time or scored = conceded as is_drawn
    from counted
),

totals as (
    select
        competition,
        season,
        team_id,
        team,
        count(*) filter (where is_played)::integer as played,
        count(*) filter (where scored > conceded)::integer as won,
        count(*) filter (where is_drawn)::integer as drawn,
        count(*) filter (where scored < conceded)::integer as lost,
        coalesce(sum(scored), 0)::integer as goals_for,
        coalesce(sum(conceded), 0)::integer as goals_against
    from sides
    group by all
)

select
    *,
    goals_for - goals_against as goal_difference,
    3 * won + drawn as points,
    row_number() over (
        partition by competition, season order by points desc, goal_difference desc, goals_for desc, team asc
    )::integer as position
from totals
