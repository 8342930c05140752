{{ config(materialized='table') }}

with found as (
    select
        targets.*,
        found.match_id,
        found.is_tied,
        found.tied_match_ids,
        coalesce(found.is_flipped, false) as is_flipped,
        coalesce(found.is_moved, false) as is_moved,
        {{ day_ends_everywhere('targets.last_date') }} as over_at,
        over_at < {{ built_at() }} as is_past
    from {{ ref('forecast_targets') }} as targets
    left join {{ ref('target_matches') }} as found on targets.target_id = found.target_id
),

-- With no match, a result may still have been seen: that of a tied match, or a retracted one.
sightings as (
    select
        tied.target_id,
        deadlines.result_load_id
    from (select
        target_id,
        unnest(tied_match_ids) as match_id
    from found) as tied
    inner join {{ ref('match_deadlines') }} as deadlines on tied.match_id = deadlines.match_id
    union all
    select
        found.target_id,
        retracted.load_id
    from found
    inner join {{ ref('retracted_rows') }} as retracted
        on list_sort([found.home_key, found.away_key]) = list_sort([retracted.home_key, retracted.away_key])
    where
        found.match_id is null and retracted.is_result
        and abs(retracted.kickoff_date - found.target_date) <= {{ var('match_window_days') }}
),

seen as (
    select
        target_id,
        min(result_load_id) as result_load_id
    from sightings
    group by all
),

noted as (
    select
        target_row_id,
        max(last_live_row_id) as last_live_row_id,
        max(last_live_at) as last_live_at
    from {{ ref('stg_target_notes') }}
    group by all
),

own_prices as (
    select match_id from {{ ref('market_probabilities') }}
    where is_own_price
),

explained as (
    select
        found.target_row_id,
        found.first_recorded_at,
        found.home_team as given_home_team,
        found.away_team as given_away_team,
        found.competition as given_competition,
        found.target_date,
        found.is_undated,
        found.target_season,
        found.target_round,
        found.is_flipped,
        found.match_id,
        coalesce(matches.competition, nullif(found.competition, '')) as competition,
        matches.season,
        matches.round as match_round,
        coalesce(matches.match_date, found.target_date) as match_date,
        matches.kickoff_at,
        coalesce(matches.home_team, found.home_team) as home_team,
        coalesce(matches.away_team, found.away_team) as away_team,
        matches.home_goals,
        matches.away_goals,
        matches.outcome,
        matches.is_score_uncertain,
        matches.is_own_result,
        coalesce(found.match_id in (select own_prices.match_id from own_prices), false) as is_own_price,
        matches.deadline_at,
        coalesce(deadlines.is_deadline_local, false) as is_deadline_local,
        deadlines.local_kickoff,
        deadlines.local_load_id,
        coalesce(matches.live_before_at, {{ earliest_utc('found.target_date') }}) as live_before_at,
        coalesce(deadlines.result_load_id, seen.result_load_id) as result_load_id,
        noted.last_live_row_id,
        noted.last_live_at,
        case
            when found.is_moved then 'void'
            when matches.status is not null then {{ status_by_match('matches') }}
            when found.is_tied or found.is_past then 'unmatched'
            else 'pending'
        end as target_status,
        case
            when found.is_moved
                then 'played more than {{ var('match_window_days') }} days from the date forecast'
            when matches.status is not null then {{ reason_by_match('matches') }}
            when found.is_tied then 'two matches fit equally'
            when found.is_past then 'no such match is known'
            when found.target_season = '' then 'its clubs have no next match. For a past one, set --season'
            else 'its fixture is not loaded yet'
        end as target_reason,
        coalesce(
            matches.outcome is not null or matches.status in ('abandoned', 'awarded', 'cancelled'), false
        )
            as is_final,
        if(found.is_tied is null and not found.is_past, found.over_at, null) as unmatched_after_at,
        -- Targets of one match share this number, even before the match is known.
        dense_rank() over (
            order by
                matches.competition, coalesce(matches.match_date, found.target_date), found.match_id,
                if(found.match_id is null, [found.home_key, found.away_key, found.target_round], null),
                found.is_moved
        )::integer as match_number
    from found
    left join {{ ref('matches') }} as matches on found.match_id = matches.match_id
    left join {{ ref('match_deadlines') }} as deadlines on found.match_id = deadlines.match_id
    left join seen on found.target_id = seen.target_id
    left join noted on found.target_row_id = noted.target_row_id
)

select
    *,
    coalesce(first_recorded_at < live_before_at or last_live_row_id is not null, false) as may_have_live
from explained
