-- The build's only pass over every settled forecast. Every scope is rolled up from these sums.
{{ config(materialized='table', schema='internal') }}

select
    forecaster,
    basis,
    competition,
    season,
    {{ measure_sums() }}
from {{ ref('settled_forecasts') }}
group by forecaster, basis, competition, season
