-- The distinct matches that forecasts describe. Far fewer than the forecasts, so they are resolved first.
with pairings as (
    select
        home_team,
        away_team,
        competition,
        target_date,
        is_undated,
        min(load_id) filter (where load_id not in (
            select loads.load_id from {{ ref('stg_loads') }} as loads where loads.retracted_at is not null
        )) as first_load_id
    from {{ ref('stg_forecasts') }}
    group by all
),

names as (
    select name, {{ name_key('name') }} as name_key
    from (select distinct unnest([home_team, away_team]) as name from pairings)
)

select
    row_number() over () as pairing_id,
    pairings.*,
    home.name_key as home_key,
    away.name_key as away_key
from pairings
inner join names as home on pairings.home_team = home.name
inner join names as away on pairings.away_team = away.name
