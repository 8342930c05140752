{{ config(tags=['portable']) }}

with joined as (
    select
        forecasts.row_id,
        forecasts.load_id as stored_load_id,
        forecasts.standing_load_id,
        forecasts.standing_place,
        forecasts.line,
        spellings.forecaster,
        forecasts.made_at,
        forecasts.is_made_local,
        -- Two times in one file share a zone, known or not.
        case when forecasts.is_made_local then coalesce(
            forecasts.local_kickoff,
            case when forecasts.standing_load_id = targets.local_load_id then targets.local_kickoff end
        ) end as same_zone_kickoff,
        forecasts.confidence,
        forecasts.model_version,
        forecasts.is_two_way,
        coalesce(forecasts.round, targets.match_round) as round,
        forecasts.prob_home + forecasts.prob_draw + forecasts.prob_away as total,
        case when targets.is_flipped then forecasts.prob_away else forecasts.prob_home end as home_share,
        forecasts.prob_draw as draw_share,
        case when targets.is_flipped then forecasts.prob_home else forecasts.prob_away end as away_share,
        case when targets.is_flipped then forecasts.pick_away_goals else forecasts.pick_home_goals end
            as pick_home_goals,
        case when targets.is_flipped then forecasts.pick_home_goals else forecasts.pick_away_goals end
            as pick_away_goals,
        case
            when targets.is_flipped and forecasts.pick_outcome = 'home' then 'away'
            when targets.is_flipped and forecasts.pick_outcome = 'away' then 'home'
            else forecasts.pick_outcome
        end as given_outcome,
        forecasts.recorded_at,
        forecasts.retraction_id,
        {{ is_in_time('forecasts.recorded_at', 'forecasts.load_id', 'targets') }} as is_in_time,
        {{ is_in_time('forecasts.retracted_at', 'forecasts.retraction_id', 'targets') }}
            as is_retracted_in_time,
        coalesce(
            forecasts.row_id <= targets.last_live_row_id and forecasts.recorded_at <= targets.last_live_at,
            false
        ) as is_noted_live,
        targets.*
    from {{ ref('stg_forecasts') }} as forecasts
    inner join {{ ref('resolved_targets') }} as targets
        on {{ target_hash('forecasts') }} = {{ target_hash('targets', 'given_') }}
    inner join {{ ref('forecaster_spellings') }} as spellings on forecasts.forecaster = spellings.spelling
),

-- What was once live stays on the live record, whatever has since become of its deadline.
timed as (
    select
        *,
        is_in_time or is_noted_live as is_live,
        case when is_made_local then {{ earliest_utc('made_at') }} else made_at end as made_from
    from joined
)

select
    *,
    case when is_live then stored_load_id else standing_load_id end as load_id,
    case when is_live then row_id else standing_place end as place,
    home_share / total as prob_home,
    draw_share / total as prob_draw,
    away_share / total as prob_away,
    -- A live forecast cannot be withdrawn once its match may have kicked off.
    retraction_id is not null and (is_retracted_in_time or not is_live) as is_retracted,
    coalesce(is_live and stored_load_id >= result_load_id, false) as is_hindsight,
    coalesce(not is_live and (made_from >= deadline_at or made_at >= same_zone_kickoff), false)
        as is_made_late,
    is_made_local or is_deadline_local as is_zone_unknown,
    not is_live and (is_made_local or is_deadline_local) and same_zone_kickoff is null
    and case when is_made_local then {{ latest_utc('made_at') }} else made_at end >= live_before_at
        as is_timing_unknown
from timed
