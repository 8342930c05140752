{{ config(schema='main') }}

select
    positions.competition,
    positions.season,
    positions.team_id,
    standings.team,
    positions.position,
    positions.runs / sum(positions.runs) over (
        partition by positions.competition, positions.season, positions.team_id
    ) as prob
from {{ ref('stg_positions') }} as positions
inner join {{ ref('standings') }} as standings
    on
        positions.competition = standings.competition and positions.season = standings.season
        and positions.team_id = standings.team_id
inner join {{ ref('seasons') }} as seasons
    on positions.competition = seasons.competition and positions.season = seasons.season
where seasons.is_forecast
