-- The build's only pass over every settled forecast. Every scope is rolled up from these sums.
{{ config(materialized='table', schema='internal') }}

select
    forecaster,
    basis,
    competition,
    season,
    min(match_date) as first_date,
    max(match_date) as last_date,
    {{ measure_sums() }}
from {{ ref('settled_forecasts') }}
group by forecaster, basis, competition, season
