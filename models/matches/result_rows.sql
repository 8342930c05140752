{{ config(materialized='view') }}

with results as not materialized (
    select * from {{ ref('stg_results') }}
    where retracted_at is null
),

seasons as (
    select
        season as season_label,
        regexp_extract(season, '^(\d{4})\s*[-/–]\s*(?:\d\d){1,2}$', 1) as first_year
    from (select distinct season from results) as used
)

select
    results.row_id,
    results.load_id,
    results.source,
    results.recorded_at,
    results.has_forecasts,
    results.kickoff_date,
    results.kickoff_at,
    results.status,
    results.home_goals,
    results.away_goals,
    results.score_period,
    results.is_neutral,
    home.team_id as home_team_id,
    away.team_id as away_team_id,
    competitions.competition,
    competitions.is_known as is_known_competition,
    results.competition != '' as has_competition,
    results.status in ('finished', 'abandoned', 'awarded') as is_result,
    case
        when seasons.first_year != '' then {{ season_starting('seasons.first_year::integer') }}
        when results.source = 'fivethirtyeight' and not competitions.is_calendar_year
            then {{ season_starting('try_cast(results.season as integer)') }}
        else results.season
    end as given_season,
    case
        when competitions.is_calendar_year then year(results.kickoff_date)::text
        else {{ season_starting('(year(results.kickoff_date - interval 6 month))') }}
    end as dated_season
from results
inner join {{ ref('team_identities') }} as home on {{ is_label_of('home', 'results', 'home') }}
inner join {{ ref('team_identities') }} as away on {{ is_label_of('away', 'results', 'away') }}
inner join {{ ref('competition_labels') }} as competitions
    on
        results.source = competitions.source
        and results.competition = competitions.label
        and results.country = competitions.country_label
left join seasons on results.season = seasons.season_label
