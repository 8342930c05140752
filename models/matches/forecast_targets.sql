-- Each pairing with all that settlement needs of its match, so that every forecast takes a single join.
-- `verdict` is what the match alone decides: void, unmatched, pending or settled.
with found as (
    select
        pairings.*,
        found.match_id,
        found.fits,
        coalesce(found.is_flipped, false) as is_flipped,
        found.is_moved,
        pairings.target_date + if(pairings.is_undated, 14, 0) as last_date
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
        -- Revisions of a forecast share this key even before their match is known.
        coalesce(found.match_id, -{{ stable_id('found.home_key, found.away_key, found.target_date') }}) as target_key,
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
            when found.is_moved then {'verdict': 'void', 'reason': 'played more than 3 days from the date forecast'}
            when matches.status = 'finished' then {'verdict': 'settled', 'reason': null}
            when matches.status = 'scheduled' then {'verdict': 'pending', 'reason': 'no result yet'}
            when matches.status is not null then {'verdict': 'void', 'reason': 'match ' || matches.status}
            when found.fits > 1 then {'verdict': 'unmatched', 'reason': 'two matches fit equally'}
            when {{ day_ends_everywhere('found.last_date') }} < {{ built_at() }}
                then {'verdict': 'unmatched', 'reason': 'no such match is known'}
            else {'verdict': 'pending', 'reason': 'its fixture is not loaded yet'}
        end as finding
    from found
    left join {{ ref('matches') }} as matches on found.match_id = matches.match_id
)

select
    * exclude (finding),
    finding.verdict,
    finding.reason,
    finding.verdict in ('settled', 'pending') as is_playable,
    finding.verdict = 'settled' as is_finished
from explained
