-- The sample stays only while the warehouse holds nothing of the user's own.
{{ config(materialized='table') }}

with own_rows as (
    select 1 as found from {{ ref('stg_loads') }}
    where kind = 'file' and rows_added > 0
    union all
    select 1 as found from {{ ref('stg_seed_results') }}
    where not {{ is_sample('competition') }}
    union all
    select 1 as found from {{ ref('stg_seed_forecasts') }}
    where not {{ is_sample('competition') }}
)

select count(*) = 0 as is_shown from own_rows
