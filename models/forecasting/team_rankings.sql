with last_matches as (
    select
        sides.team_id,
        arg_max(sides.team, sides.match_date) as team,
        -- Its league, if it has one.
        coalesce(
            arg_max(sides.competition, sides.match_date) filter (where not competitions.is_cup),
            arg_max(sides.competition, sides.match_date)
        ) as competition,
        max(sides.match_date) as last_match_date
    from (
        select
            competition,
            match_date,
            unnest([home_team_id, away_team_id]) as team_id,
            unnest([home_team, away_team]) as team
        from {{ ref('matches') }}
        where status = 'finished'
    ) as sides
    inner join {{ ref('competitions') }} as competitions on sides.competition = competitions.competition
    group by all
)

select
    rankings.team_id,
    last_matches.team,
    case when rankings.is_national then 'national' else 'club' end as scale,
    rankings.linked_group,
    rank() over (
        partition by rankings.is_national, rankings.linked_group order by rankings.rating desc
    )::integer as rank,
    rankings.rating,
    rankings.uncertainty,
    case when not rankings.is_national then last_matches.competition end as competition,
    last_matches.last_match_date,
    rankings.made_at
from {{ ref('stg_rankings') }} as rankings
inner join last_matches on rankings.team_id = last_matches.team_id
