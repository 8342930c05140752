{{ config(materialized='table') }}

-- What plain dbt has built is not yet noted, and counts all the same.
with target_notes as (
    select * exclude (row_id) from {{ ref('stg_target_notes') }}
    union all by name
    select
        *,
        {{ next_note() }} as load_id
    from {{ ref('new_target_notes') }}
),

forecast_notes as (
    select * exclude (row_id) from {{ ref('stg_forecast_notes') }}
    union all by name
    select
        *,
        {{ next_note() }} as load_id
    from {{ ref('new_forecast_notes') }}
),

steps as (
    select
        notes.*,
        causes.kind as cause_kind,
        causes.recorded_at as caused_at,
        lag(notes.is_final) over in_order as was_final,
        notes.match_id is null and lag(notes.match_id) over in_order is not null as has_lost_match
    from target_notes as notes
    left join {{ ref('stg_loads') }} as causes on notes.cause_load_id = causes.load_id
    window in_order as (partition by notes.target_row_id order by notes.load_id)
),

-- Nearly every target only waits and is then settled. Only the others' forecasts need a history.
eventful as (
    select target_row_id from steps
    where was_final or has_lost_match or cause_kind in ('alias', 'forecaster')
    union
    select target_row_id from forecast_notes
    where exclusion != 'superseded'
),

forecasts as (
    select forecasts.* from {{ ref('live_forecasts') }} as forecasts
    semi join eventful on forecasts.target_row_id = eventful.target_row_id
),

said as (
    select
        forecasts.row_id,
        steps.load_id as note_id,
        steps.cause_load_id,
        steps.cause_kind,
        steps.caused_at,
        steps.is_final,
        steps.has_lost_match,
        steps.status as target_status,
        coalesce(forecasts.row_id <= steps.last_live_row_id, false) as was_live,
        forecasts.forecaster,
        coalesce(forecasts.match_id, steps.match_id) as match_id,
        steps.competition,
        steps.season,
        steps.match_date,
        forecasts.home_team,
        forecasts.away_team,
        {% for name in ['home_goals', 'away_goals'] + market_columns() -%}
            {{ turned(name, 'steps', 'forecasts.is_flipped') }} as {{ name }},
        {% endfor -%}
        forecasts.prob_home,
        forecasts.prob_draw,
        forecasts.prob_away,
        forecasts.given_outcome,
        forecasts.pick_home_goals,
        forecasts.pick_away_goals
    from forecasts
    inner join steps on forecasts.target_row_id = steps.target_row_id and forecasts.load_id < steps.load_id
)

select
    said.*,
    notes.exclusion,
    if(said.was_live and notes.exclusion is distinct from 'hindsight', 'live', 'imported') as basis,
    {{ judged('status', 'notes.exclusion', 'said.target_status', 'said.target_status') }} as status,
    row_number() over (partition by said.row_id order by said.note_id) as step,
    min(said.note_id) filter (where said.is_final) over (partition by said.row_id) as first_final_id
from said
asof left join forecast_notes as notes
    on said.row_id = notes.forecast_row_id and said.note_id >= notes.load_id
