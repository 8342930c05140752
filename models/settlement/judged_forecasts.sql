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

-- The rules are numbered, since comparing a number for each forecast is far quicker than comparing a status.
with ruled as (
    select
        forecasts.*,
        case
            when forecasts.is_retracted then 1
            when forecasts.is_two_way then 2
            when not forecasts.is_playable then 3
            when forecasts.is_made_late then 4
            when displaced.is_loaded_late then 5
            when displaced.row_id is not null then 6
            when not forecasts.is_finished then 7
            else 8
        end as rule
    from {{ ref('timed_forecasts') }} as forecasts
    left join {{ ref('displaced_forecasts') }} as displaced on forecasts.row_id = displaced.row_id
)

select
    {{ (match_columns + forecast_columns) | join(', ') }},
    load_id,
    line,
    made_at,
    recorded_at,
    given_outcome,
    is_flipped,
    case when is_live then 'live' else 'imported' end as basis,
    rule = 8 as is_settled,
    case rule
        when 1 then 'retracted'
        when 2 then 'void'
        when 4 then 'late'
        when 5 then 'late'
        when 6 then 'superseded'
        else verdict
    end as status,
    case rule
        when 1 then 'its load was retracted'
        when 2 then 'not a three-way forecast'
        when 4 then 'made at or after the deadline'
        when 5 then 'loaded after the deadline, with a forecast already on record'
        when 6 then 'revised in time'
        else reason
    end as reason
from ruled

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
    matches.status = 'finished' as is_settled,
    {{ match_verdict('matches.status') }} as status,
    {{ match_reason('matches.status') }} as reason
from {{ ref('derived_forecasts') }} as derived
inner join {{ ref('matches') }} as matches on derived.match_id = matches.match_id
