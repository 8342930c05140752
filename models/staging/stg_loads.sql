{{ config(materialized='table') }}

with loads as (
    select * exclude (salt) from {{ source('ledger', 'loads') }}
),

retractions as (
    select
        retracts_load_id as load_id,
        min(load_id) as retraction_id,
        min(recorded_at) as retracted_at
    from loads
    group by all
),

with_forecasts as (
    select load_id from {{ source('ledger', 'forecasts') }}
    union
    select load_id from {{ source('ledger', 'repeats') }}
    where table_name = 'forecasts'
)

select
    loads.* replace (coalesce(loads.is_overrule, false) as is_overrule),
    retractions.retraction_id,
    retractions.retracted_at,
    loads.load_id in (select with_forecasts.load_id from with_forecasts) as has_forecasts
from loads
left join retractions on loads.load_id = retractions.load_id
