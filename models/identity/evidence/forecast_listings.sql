{{ config(materialized='view') }}

with meanings as (
    select
        name_key,
        list(team_id order by team_id) as teams
    from {{ ref('team_spellings') }}
    group by all
)

select
    files.seniority,
    'forecasts' as source,
    targets.competition as label,
    labels.competition,
    labels.country,
    labels.squad,
    false as is_known,
    targets.first_date as listed_date,
    targets.home_team as home_name,
    targets.away_team as away_name,
    targets.home_key,
    targets.away_key,
    coalesce(home.teams, []) as home_teams,
    coalesce(away.teams, []) as away_teams,
    null as score,
    found.match_id,
    targets.last_date - targets.first_date as days_ahead,
    found.target_id is null as is_open
from {{ ref('forecast_targets') }} as targets
inner join {{ ref('load_seniority') }} as files
    on targets.first_load_id = files.load_id and files.source = 'forecasts'
inner join {{ ref('forecast_labels') }} as labels on targets.competition = labels.label
left join {{ ref('target_matches') }} as found on targets.target_id = found.target_id
left join meanings as home on targets.home_key = home.name_key
left join meanings as away on targets.away_key = away.name_key
