with retracted as (
    select
        *,
        {{ name_key('home_team') }} as home_key,
        {{ name_key('away_team') }} as away_key
    from {{ ref('stg_results') }}
    where retracted_at is not null
),

-- Its names may be the only ones of their kind, so it is found by any club that they could mean.
meant as (
    select distinct
        retracted.row_id,
        listed.match_id
    from retracted
    inner join {{ ref('team_spellings') }} as home on retracted.home_key = home.name_key
    inner join {{ ref('team_spellings') }} as away on retracted.away_key = away.name_key
    inner join {{ ref('match_rows') }} as listed
        on
            least(home.team_id, away.team_id) = least(listed.home_team_id, listed.away_team_id)
            and greatest(home.team_id, away.team_id) = greatest(listed.home_team_id, listed.away_team_id)
    where abs(retracted.kickoff_date - listed.match_date) <= {{ var('match_window_days') }}
)

select
    retracted.row_id,
    meant.match_id,
    retracted.stored_load_id as load_id,
    retracted.recorded_at,
    retracted.retracted_at,
    retracted.authority,
    retracted.has_forecasts,
    retracted.home_key,
    retracted.away_key,
    retracted.kickoff_date,
    retracted.kickoff_at,
    retracted.local_kickoff,
    {{ is_result('retracted.status') }} as is_result
from retracted
left join meant on retracted.row_id = meant.row_id
