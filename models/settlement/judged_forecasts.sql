{{ config(tags=['portable']) }}

{% set match_columns = [
    'match_id', 'competition', 'season', 'match_date', 'kickoff_at', 'deadline_at', 'home_team', 'away_team',
    'home_goals', 'away_goals', 'outcome', 'is_score_uncertain', 'is_own_result'
] %}
{% set forecast_columns = [
    'forecaster', 'prob_home', 'prob_draw', 'prob_away', 'pick_home_goals', 'pick_away_goals', 'confidence',
    'model_version'
] %}

select
    {% for name in match_columns + forecast_columns -%}
        forecasts.{{ name }},
    {% endfor -%}
    forecasts.row_id,
    forecasts.load_id,
    forecasts.line,
    forecasts.round,
    forecasts.made_at,
    forecasts.recorded_at,
    forecasts.given_outcome,
    forecasts.is_flipped,
    forecasts.is_zone_unknown,
    forecasts.is_own_price,
    forecasts.is_live as was_live,
    forecasts.exclusion is null and forecasts.target_status = 'settled' as is_settled,
    case when forecasts.is_live and not forecasts.is_hindsight then 'live' else 'imported' end as basis,
    {{ judged('status', 'forecasts.exclusion', 'forecasts.target_status', 'forecasts.target_status') }}
        as status,
    coalesce(
        {{ judged('reason', 'forecasts.exclusion', 'forecasts.target_status', 'forecasts.target_reason') }},
        case when forecasts.is_timing_unknown then 'its timing is unknown, since a time has no zone' end
    ) as reason
from {{ ref('screened_forecasts') }} as forecasts

union all

select
    {% for name in match_columns -%}
        matches.{{ name }},
    {% endfor -%}
    {% for name in forecast_columns -%}
        derived.{{ name }},
    {% endfor -%}
    null as row_id,
    null as load_id,
    null as line,
    matches.round,
    null as made_at,
    null as recorded_at,
    null as given_outcome,
    false as is_flipped,
    false as is_zone_unknown,
    derived.is_own_price,
    false as was_live,
    matches.outcome is not null as is_settled,
    derived.basis,
    {{ status_by_match('matches') }} as status,
    {{ reason_by_match('matches') }} as reason
from {{ ref('derived_forecasts') }} as derived
inner join {{ ref('matches') }} as matches on derived.match_id = matches.match_id
