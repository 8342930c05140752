{{ config(tags=['portable']) }}

with joined as (
    select
        forecasts.row_id,
        forecasts.load_id,
        forecasts.line,
        forecasts.forecaster,
        forecasts.made_at,
        forecasts.confidence,
        forecasts.model_version,
        forecasts.is_two_way,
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
        forecasts.retracted_at,
        coalesce(forecasts.recorded_at < targets.live_before_at, false) as is_live,
        targets.*
    from {{ ref('stg_forecasts') }} as forecasts
    inner join {{ ref('resolved_targets') }} as targets
        on {{ target_hash('forecasts') }} = {{ target_hash('targets', 'given_') }}
)

select
    *,
    home_share / total as prob_home,
    draw_share / total as prob_draw,
    away_share / total as prob_away,
    -- A live forecast cannot be withdrawn once its match may have kicked off.
    retracted_at is not null and not (is_live and retracted_at >= live_before_at) as is_retracted,
    coalesce(made_at >= deadline_at, false) as is_made_late
from joined
