{{ config(schema='internal') }}

with benchmarks as (
    select * from {{ ref('settled_forecasts') }}
    where forecaster in ('market', 'market_closing', 'base_rate')
),

pairs as (
    {{ pair_forecasts(ref('settled_forecasts'), 'benchmarks') }}
)

select * from pairs
where forecaster != rival
