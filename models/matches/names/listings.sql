-- What names are paired from: each match as each source, or each of the user's files, lists it. A row is
-- open while no steadier source (a lower rank) is known to list the same match.
{{ config(materialized='view') }}

with result_listings as (
    select
        {{ spelling_rank('listed.source') }}::bigint * 1000000000
        + case when listed.source = 'user' then listed.load_id else 0 end
            as rank,
        listed.source,
        results.competition as label,
        listed.competition,
        home.country,
        home.squad,
        listed.is_known_competition as is_known,
        listed.kickoff_date as listed_date,
        results.home_team as home_name,
        results.away_team as away_name,
        home.name_key as home_key,
        away.name_key as away_key,
        [listed.home_team_id] as home_teams,
        [listed.away_team_id] as away_teams,
        case when listed.status = 'finished' then listed.home_goals || '-' || listed.away_goals end as score,
        listed.match_id,
        false as is_undated,
        rank = min(rank) over (partition by listed.match_id) as is_open
    from {{ ref('match_rows') }} as listed
    inner join {{ ref('stg_results') }} as results on listed.row_id = results.row_id
    inner join {{ ref('team_labels') }} as home on {{ is_label_of('home', 'results', 'home') }}
    inner join {{ ref('team_labels') }} as away on {{ is_label_of('away', 'results', 'away') }}
    -- A result and the fixture it completes are one listing, not two that a name could fit.
    qualify row_number() over (partition by listed.match_id, rank order by listed.priority, listed.row_id) = 1
),

meanings as (
    select
        name_key,
        list(team_id order by team_id) as teams
    from {{ ref('team_spellings') }}
    group by all
),

forecast_listings as (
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
)

select * from result_listings
union all
select * from forecast_listings
