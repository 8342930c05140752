{{ config(schema='main') }}

with remaining as (
    select
        competition,
        season,
        sum(remaining_n) as remaining_n
    from {{ ref('remaining_matches') }}
    group by all
)

select
    shapes.competition,
    shapes.season,
    shapes.club_n::integer as clubs,
    shapes.played_n::integer as played,
    case
        when formats.season is not null and formats.reason is null then coalesce(remaining.remaining_n, 0)
    end::integer as remaining,
    shapes.first_date,
    shapes.last_result_date,
    formats.season is not null as is_current,
    remaining.remaining_n is not null as is_forecast,
    formats.reason
from {{ ref('season_shapes') }} as shapes
left join {{ ref('season_formats') }} as formats
    on shapes.competition = formats.competition and shapes.season = formats.season
left join remaining on shapes.competition = remaining.competition and shapes.season = remaining.season
