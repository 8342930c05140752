{{ config(materialized='table') }}

with targets as (
    select
        home_team,
        away_team,
        competition,
        target_date,
        is_undated,
        target_season,
        target_round,
        min(load_id) as stored_load_id,
        min(if(retraction_id is null, standing_load_id, null)) as first_load_id,
        -- The seeds have neither.
        min(if(row_id > 0, row_id, null)) as target_row_id,
        min(recorded_at) as first_recorded_at
    from {{ ref('stg_forecasts') }}
    group by all
),

names as (
    select
        name,
        {{ name_key('name') }} as name_key
    from (select distinct unnest([home_team, away_team]) as name from targets) as used
)

select
    {{ target_hash('targets') }} as target_id,
    targets.*,
    home.name_key as home_key,
    away.name_key as away_key,
    -- The days on which its match is sought, give or take the match window if it is dated.
    try_cast(regexp_extract(targets.target_season, '^\d{4}') as integer) as season_year,
    coalesce(make_date(season_year, if(contains(targets.target_season, '/'), 7, 1), 1), targets.target_date)
        as first_date,
    case
        when season_year is not null then make_date(season_year + 1, 6, 30)
        when targets.target_season is not null then targets.target_date + {{ var('dateless_window_days') }}
        when targets.is_undated then targets.target_date + {{ var('undated_window_days') }}
        else targets.target_date
    end as last_date
from targets
inner join names as home on targets.home_team = home.name
inner join names as away on targets.away_team = away.name
qualify
    case
        when count(*) over (partition by target_id) = 1 then true
        else
            error(
                'Two targets share a hash, one of them ' || targets.home_team || ' v ' || targets.away_team
            )
    end
