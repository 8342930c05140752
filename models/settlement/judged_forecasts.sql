-- Every forecast in the ledger, the seeds and the backtest, with one status: the first that applies.
{{ config(materialized='view') }}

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
    forecasts.load_id,
    forecasts.line,
    forecasts.made_at,
    forecasts.recorded_at,
    forecasts.given_outcome,
    forecasts.is_flipped,
    if(forecasts.is_live, 'live', 'imported') as basis,
    case
        when forecasts.is_retracted then 'retracted'
        when forecasts.is_two_way then 'void'
        when forecasts.verdict in ('void', 'unmatched') then forecasts.verdict
        when forecasts.is_made_late or displaced.is_loaded_late then 'late'
        when displaced.row_id is not null then 'superseded'
        else forecasts.verdict
    end as status,
    case
        when forecasts.is_retracted then 'its load was retracted'
        when forecasts.is_two_way then 'not a three-way forecast'
        when forecasts.verdict in ('void', 'unmatched') then forecasts.reason
        when forecasts.is_made_late then 'made at or after the deadline'
        when displaced.is_loaded_late then 'loaded after the deadline, with a forecast already on record'
        when displaced.row_id is not null then 'revised in time'
        else forecasts.reason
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
    null as load_id,
    null as line,
    null as made_at,
    null as recorded_at,
    null as given_outcome,
    false as is_flipped,
    derived.basis,
    case matches.status when 'finished' then 'settled' when 'scheduled' then 'pending' else 'void' end as status,
    case matches.status
        when 'finished' then null
        when 'scheduled' then 'no result yet'
        else 'match ' || matches.status
    end as reason
from {{ ref('derived_forecasts') }} as derived
inner join {{ ref('matches') }} as matches on derived.match_id = matches.match_id
