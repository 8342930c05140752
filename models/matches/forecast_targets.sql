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
        coalesce(
            found.match_id, -{{ stable_id('found.home_key, found.away_key, found.target_date') }}
        ) as target_key,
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
            when found.is_moved then 'played more than 3 days from the date forecast'
            when matches.status = 'finished' then null
            when matches.status = 'scheduled' then 'no result yet'
            when matches.status is not null then 'match ' || matches.status
            when found.fits > 1 then 'two matches fit equally'
            when {{ day_ends_everywhere('found.last_date') }} < {{ built_at() }} then 'no such match is known'
            else 'its fixture is not loaded yet'
        end as reason,
        dense_rank() over (order by matches.competition, matches.match_date, target_key) as target_number
    from found
    left join {{ ref('matches') }} as matches on found.match_id = matches.match_id
)

select
    * exclude (target_number),
    -- Neighbouring matches share a block, with a bit each: see displaced_forecasts.
    target_number // 62 as target_block,
    1::bigint << (target_number % 62) as target_bit,
    reason is null as is_finished,
    is_finished or reason in ('no result yet', 'its fixture is not loaded yet') as is_playable,
    case
        when is_finished then 'settled'
        when is_playable then 'pending'
        when match_id is null then 'unmatched'
        else 'void'
    end as verdict
from explained
