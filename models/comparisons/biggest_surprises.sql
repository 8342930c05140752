with forecasts as (
    select
        *,
        {{ prob_of_outcome() }} as prob_outcome
    from {{ ref('settled_forecasts') }}
    where prob_home is not null
    -- With a single sort key DuckDB keeps ten rows for each record, instead of sorting them all.
    qualify row_number() over (partition by forecaster, basis order by row(prob_outcome, match_id)) <= 10
)

select
    forecaster,
    basis,
    row_number() over (partition by forecaster, basis order by prob_outcome, match_id) as surprise_rank,
    match_id,
    competition,
    match_date,
    home_team,
    away_team,
    home_goals,
    away_goals,
    outcome,
    prob_outcome,
    brier
from forecasts
