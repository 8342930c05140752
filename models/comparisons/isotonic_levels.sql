{{ config(schema='internal') }}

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
        -- Halves round up, also when normalising has left them a hair below.
        floor(prob * 100 + 0.5 + 1e-9) / 100 as level,
        count(*) as n,
        count(*) filter (where is_observed) as observed
    from forecasts
    group by all
),

levels as (
    select
        sums.forecaster,
        sums.basis,
        {{ scope_columns('sums') }},
        sums.outcome,
        sums.level,
        sum(sums.n)::double as n,
        sum(sums.observed)::double as observed
    from sums
    cross join {{ scopes() }}
    group by all
),

-- A run of levels has the totals through its last level, less the totals before its first.
runs as (
    select
        *,
        sum(n) over upwards as n_through,
        sum(observed) over upwards as observed_through
    from levels
    window upwards as (partition by forecaster, basis, scope, competition, season, outcome order by level)
),

run_ends as (
    select
        *,
        list((n_through, observed_through)) over (
            partition by forecaster, basis, scope, competition, season, outcome order by level
            rows between current row and unbounded following
        ) as ends
    from runs
),

lowest_rates as (
    select
        *,
        list_min(
            list_transform(ends, lambda e: (e[2] - observed_through + observed) / (e[1] - n_through + n))
        ) as lowest_rate
    from run_ends
)

-- The max-min formula gives what pooling adjacent violators would, without iterating: a level's fitted
-- rate is the highest, over starts at or below it, of the lowest rate of any run from that start.
select
    forecaster,
    basis,
    scope,
    competition,
    season,
    outcome,
    level,
    n,
    observed,
    max(lowest_rate) over (
        partition by forecaster, basis, scope, competition, season, outcome order by level
    ) as fitted_rate
from lowest_rates
