{{ config(tags=['portable']) }}

{% set match_columns = [
    'match_id', 'competition', 'season', 'match_date', 'kickoff_at', 'deadline_at', 'home_team', 'away_team',
    'home_goals', 'away_goals', 'outcome', 'is_score_uncertain'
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
    forecasts.made_at,
    forecasts.recorded_at,
    forecasts.given_outcome,
    forecasts.is_flipped,
    case when forecasts.is_live then 'live' else 'imported' end as basis,
    case
        when forecasts.is_retracted then 'retracted'
        when forecasts.is_two_way then 'void'
        when not forecasts.is_playable then forecasts.target_status
        when forecasts.is_made_late or displaced.is_loaded_late then 'late'
        when displaced.is_superseded then 'superseded'
        else forecasts.target_status
    end as status,
    case
        when forecasts.is_retracted then 'its load was retracted'
        when forecasts.is_two_way then 'not a three-way forecast'
        when not forecasts.is_playable then forecasts.target_reason
        when forecasts.is_made_late then 'made at or after the deadline'
        when displaced.is_loaded_late then 'loaded after the deadline, with a forecast already on record'
        when displaced.is_superseded then 'revised in time'
        else forecasts.target_reason
    end as reason
from {{ ref('timed_forecasts') }} as forecasts
left join {{ ref('displaced_forecasts') }} as displaced on forecasts.row_id = displaced.row_id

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
    null as made_at,
    null as recorded_at,
    null as given_outcome,
    false as is_flipped,
    derived.basis,
    {{ status_by_match('matches.status') }} as status,
    {{ reason_by_match('matches.status') }} as reason
from {{ ref('derived_forecasts') }} as derived
inner join {{ ref('matches') }} as matches on derived.match_id = matches.match_id
