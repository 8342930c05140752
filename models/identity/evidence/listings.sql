{{ config(materialized='view') }}

with result_listings as (
    select
        files.seniority,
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
        [case when listed.is_reversed then listed.away_team_id else listed.home_team_id end] as home_teams,
        [case when listed.is_reversed then listed.home_team_id else listed.away_team_id end] as away_teams,
        case when listed.status = 'finished' then results.home_goals || '-' || results.away_goals end
            as score,
        listed.match_id,
        0 as days_ahead,
        files.seniority = min(files.seniority) over (partition by listed.match_id) as is_open
    from {{ ref('match_rows') }} as listed
    inner join {{ ref('load_seniority') }} as files
        on listed.load_id = files.load_id and listed.source = files.source
    inner join {{ ref('stg_results') }} as results on listed.row_id = results.row_id
    inner join {{ ref('team_labels') }} as home on {{ is_label_of('home', 'results', 'home') }}
    inner join {{ ref('team_labels') }} as away on {{ is_label_of('away', 'results', 'away') }}
    -- A result and the fixture it completes are one listing, not two that a name could fit.
    qualify row_number() over (partition by listed.match_id, listed.load_id order by listed.priority) = 1
)

select * from result_listings
union all
select * from {{ ref('forecast_listings') }}
