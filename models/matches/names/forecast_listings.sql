-- The pairings that forecasts give, shaped like `listings`. They are open until they find a match.
{{ config(materialized='view') }}

with meanings as (
    select
        name_key,
        list(team_id order by team_id) as teams
    from {{ ref('team_spellings') }}
    group by all
)

select
    9000000000 + pairings.first_load_id as rank,
    'forecasts' as source,
    pairings.competition as label,
    labels.competition,
    labels.country,
    labels.squad,
    false as is_known,
    pairings.target_date as listed_date,
    pairings.home_team as home_name,
    pairings.away_team as away_name,
    pairings.home_key,
    pairings.away_key,
    coalesce(home.teams, []) as home_teams,
    coalesce(away.teams, []) as away_teams,
    null as score,
    found.match_id,
    pairings.is_undated,
    found.pairing_id is null as is_open
from {{ ref('forecast_pairings') }} as pairings
inner join {{ ref('forecast_labels') }} as labels on pairings.competition = labels.label
left join {{ ref('pairing_matches') }} as found on pairings.pairing_id = found.pairing_id
left join meanings as home on pairings.home_key = home.name_key
left join meanings as away on pairings.away_key = away.name_key
where pairings.first_load_id is not null
