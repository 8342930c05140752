with forecasts as (
    select * from {{ ref('outcome_forecasts') }}
),

sums as (
    select
        forecaster,
        basis,
        competition,
        season,
        outcome,
        -- Normalising can leave 0.3 a hair below itself, and it belongs in bin 3.
        least(floor(prob * 10 + 1e-9), 9)::bigint as bin,
        count(*) as n,
        sum(prob) as prob_sum,
        count(*) filter (where is_observed) as observed,
        count(*) filter (where is_score_uncertain) as uncertain_n
    from forecasts
    group by all
),

scoped as (
    select
        sums.forecaster,
        sums.basis,
        {{ scope_columns('sums') }},
        sums.outcome,
        sums.bin,
        sum(sums.n)::bigint as n,
        sum(sums.prob_sum) as prob_sum,
        sum(sums.observed)::bigint as observed,
        sum(sums.uncertain_n)::bigint as uncertain_n
    from sums
    cross join {{ scopes() }}
    group by all
)

select
    forecaster,
    basis,
    scope,
    competition,
    season,
    outcome,
    bin,
    n,
    prob_sum / n as mean_prob,
    observed / n as observed_rate,
    {{ wilson_low('observed', 'n') }} as ci_low,
    {{ wilson_high('observed', 'n') }} as ci_high,
    {{ is_small('n') }} as is_small,
    uncertain_n
from scoped
