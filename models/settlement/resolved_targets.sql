{{ config(materialized='table') }}

with found as (
    select
        targets.*,
        found.match_id,
        found.is_tied,
        coalesce(found.is_flipped, false) as is_flipped,
        coalesce(found.is_moved, false) as is_moved,
        targets.target_date + if(targets.is_undated, {{ var('undated_window_days') }}, 0) as last_date,
        {{ day_ends_everywhere('last_date') }} as over_at,
        over_at < {{ built_at() }} as is_past
    from {{ ref('forecast_targets') }} as targets
    left join {{ ref('target_matches') }} as found on targets.target_id = found.target_id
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
            when matches.status is not null then {{ status_by_match('matches.status') }}
            when found.is_tied or found.is_past then 'unmatched'
            else 'pending'
        end as target_status,
        case
            when found.is_moved
                then 'played more than {{ var('match_window_days') }} days from the date forecast'
            when matches.status is not null then {{ reason_by_match('matches.status') }}
            when found.is_tied then 'two matches fit equally'
            when found.is_past then 'no such match is known'
            else 'its fixture is not loaded yet'
        end as target_reason,
        if(found.is_tied is null and not found.is_past, found.over_at, null) as unmatched_after_at,
        -- Targets of one match share this number, even before the match is known.
        dense_rank() over (
            order by
                matches.competition, coalesce(matches.match_date, found.target_date), found.match_id,
                if(found.match_id is null, [found.home_key, found.away_key], null)
        )::integer as match_number
    from found
    left join {{ ref('matches') }} as matches on found.match_id = matches.match_id
)

select
    *,
    target_status in ('settled', 'pending') as is_playable
from explained
