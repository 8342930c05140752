-- Each pairing with all that settlement needs of its match, so that every forecast takes a single join.
-- `verdict` is the status that the match alone would give.
with found as (
    select
        pairings.*,
        found.match_id,
        found.fits,
        coalesce(found.is_flipped, false) as is_flipped,
        coalesce(found.is_moved, false) as is_moved,
        pairings.target_date + if(pairings.is_undated, 14, 0) as last_date,
        {{ day_ends_everywhere('last_date') }} < {{ built_at() }} as is_past
    from {{ ref('forecast_pairings') }} as pairings
    left join {{ ref('pairing_matches') }} as found on pairings.pairing_id = found.pairing_id
),

explained as (
    select
        found.home_team as given_home_team,
        found.away_team as given_away_team,
        found.competition as given_competition,
        found.target_date,
        found.is_undated,
        found.is_flipped,
        found.match_id,
        coalesce(matches.competition, nullif(found.competition, '')) as competition,
        matches.season,
        coalesce(matches.match_date, found.target_date) as match_date,
        matches.kickoff_at,
        coalesce(matches.home_team, found.home_team) as home_team,
        coalesce(matches.away_team, found.away_team) as away_team,
        matches.home_goals,
        matches.away_goals,
        matches.outcome,
        matches.is_score_uncertain,
        matches.deadline_at,
        coalesce(matches.live_before_at, found.last_date + interval 1 day) as live_before_at,
        case
            when found.is_moved then 'void'
            when matches.status is not null then {{ match_verdict('matches.status') }}
            when found.fits > 1 or found.is_past then 'unmatched'
            else 'pending'
        end as verdict,
        case
            when found.is_moved then 'played more than 3 days from the date forecast'
            when matches.status is not null then {{ match_reason('matches.status') }}
            when found.fits > 1 then 'two matches fit equally'
            when found.is_past then 'no such match is known'
            else 'its fixture is not loaded yet'
        end as reason,
        -- Revisions of a forecast share this number, even before their match is known.
        dense_rank() over (
            order by
                matches.competition, coalesce(matches.match_date, found.target_date), found.match_id,
                if(found.match_id is null, [found.home_key, found.away_key], null)
        )::integer as target_number
    from found
    left join {{ ref('matches') }} as matches on found.match_id = matches.match_id
)

select
    *,
    -- Neighbouring matches share a block, with a bit each: see displaced_forecasts.
    target_number // 62 as target_block,
    1::bigint << (target_number % 62) as target_bit,
    verdict = 'settled' as is_finished,
    verdict in ('settled', 'pending') as is_playable
from explained
