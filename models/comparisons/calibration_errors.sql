{{ config(schema='internal') }}

select
    forecaster,
    basis,
    scope,
    competition,
    season,
    outcome,
    sum(n * abs(observed_rate - mean_prob)) / sum(n) as calibration_error,
    -- A true rate p is missed in n trials by sqrt(2 p (1 - p) / (pi n)) on average.
    sum(sqrt(2 / pi() * n * greatest(0, mean_prob * (1 - mean_prob)))) / sum(n)
        as calibration_error_if_perfect
from {{ ref('calibration_bins') }}
group by all
