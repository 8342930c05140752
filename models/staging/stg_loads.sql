{{ config(materialized='table') }}

with loads as (
    select * from {{ source('ledger', 'loads') }}
),

retractions as (
    select
        retracts_load_id as load_id,
        min(recorded_at) as retracted_at
    from loads
    group by all
)

select
    loads.*,
    retractions.retracted_at,
    loads.load_id in (select forecasts.load_id from {{ source('ledger', 'forecasts') }} as forecasts)
        as has_forecasts
from loads
left join retractions on loads.load_id = retractions.load_id
