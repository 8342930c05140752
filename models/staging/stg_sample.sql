{{ config(materialized='table') }}

with seed_rows as (
    select competition from {{ ref('stg_seed_results') }}
    union all
    select competition from {{ ref('stg_seed_forecasts') }}
),

own_loads as (
    select * from {{ ref('stg_loads') }}
    where kind = 'file' and rows_added > 0
)

select
    count(*) > 0 as has_own_seed_rows,
    count(*) = 0 and not exists (select 1 from own_loads) as is_shown
from seed_rows
where not {{ is_sample('competition') }}
