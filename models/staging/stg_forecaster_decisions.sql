{{ config(materialized='ephemeral') }}

select
    decisions.*,
    loads.retracted_at is null as is_active
from {{ source('ledger', 'forecasters') }} as decisions
inner join {{ ref('stg_loads') }} as loads on decisions.load_id = loads.load_id
