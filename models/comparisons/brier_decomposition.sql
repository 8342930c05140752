with scores as (
    select
        forecaster,
        basis,
        scope,
        competition,
        season,
        outcome,
        sum(n)::bigint as n,
        sum(observed * pow(1 - level, 2) + (n - observed) * pow(level, 2)) / sum(n) as brier,
        -- A fitted rate is the mean outcome of its block, so the block scores rate * (1 - rate).
        sum(n * fitted_rate * (1 - fitted_rate)) / sum(n) as recalibrated_brier,
        sum(observed) / sum(n) * (1 - sum(observed) / sum(n)) as uncertainty
    from {{ ref('isotonic_levels') }}
    group by all
),

by_outcome as (
    select
        scores.*,
        errors.calibration_error,
        errors.calibration_error_if_perfect
    from scores
    inner join {{ ref('calibration_errors') }} as errors
        on
            scores.forecaster = errors.forecaster
            and scores.basis = errors.basis
            and scores.scope = errors.scope
            and scores.outcome = errors.outcome
            and scores.competition is not distinct from errors.competition
            and scores.season is not distinct from errors.season
)

select
    forecaster,
    basis,
    scope,
    competition,
    season,
    coalesce(outcome, 'all') as outcome,
    max(n) as n,
    sum(brier) as brier,
    sum(brier - recalibrated_brier) as miscalibration,
    sum(uncertainty - recalibrated_brier) as discrimination,
    sum(uncertainty) as uncertainty,
    avg(calibration_error) as calibration_error,
    avg(calibration_error_if_perfect) as calibration_error_if_perfect
from by_outcome
group by forecaster, basis, scope, competition, season, rollup (outcome)
