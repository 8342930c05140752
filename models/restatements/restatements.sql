{{ config(schema='main', materialized='table') }}

with histories as (
    select
        *,
        if(status = 'settled', coalesce(home_goals || '-' || away_goals, 'draw'), null) as score
    from {{ ref('forecast_histories') }}
),

changes as (
    select
        later.*,
        unnest(['basis', 'status', 'score', 'market']) as field,
        unnest([
            earlier.basis,
            concat_ws(' ', earlier.status, earlier.score),
            earlier.score,
            {{ market_text('earlier') }}
        ]) as old_value,
        unnest([
            later.basis, concat_ws(' ', later.status, later.score), later.score, {{ market_text('later') }}
        ]) as new_value,
        unnest([
            earlier.basis != later.basis,
            earlier.basis = later.basis and earlier.status != later.status,
            earlier.score != later.score,
            earlier.status = 'settled'
            and later.status = 'settled'
            and {{ markets_differ('earlier', 'later') }}
        ]) as has_changed
    from histories as earlier
    inner join histories as later on earlier.row_id = later.row_id and earlier.step + 1 = later.step
    where
        later.note_id > later.first_final_id
        -- Until its match is over, a forecast may be revised, withdrawn or proved live.
        -- It may not be found late, lose its match, or be pushed out after the day by another name's.
        or later.status = 'late' or earlier.status = 'late' or later.exclusion = 'hindsight'
        or (later.status = 'unmatched' and later.has_lost_match)
        or (later.status = 'retracted' and later.cause_kind is distinct from 'retraction')
        or (
            later.status = 'superseded' and later.cause_kind in ('alias', 'forecaster')
            and later.caused_at >= later.match_date
        )
)

select
    forecaster,
    match_id,
    competition,
    season,
    match_date,
    home_team,
    away_team,
    field,
    old_value,
    new_value,
    cause_load_id as load_id,
    caused_at as recorded_at,
    row_id,
    step
from changes
where has_changed
