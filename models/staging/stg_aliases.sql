{{ config(materialized='table') }}

with entries as (
    select
        aliases.*,
        loads.recorded_at,
        loads.retracted_at,
        {{ name_key('aliases.name') }} as name_key,
        {{ name_key('aliases.paired_with') }} as paired_key
    from {{ source('ledger', 'aliases') }} as aliases
    inner join {{ ref('stg_loads') }} as loads on aliases.load_id = loads.load_id
),

latest as (
    select
        *,
        max(row_id) filter (where action = 'undo' and retracted_at is null) over pair as last_undo,
        max(row_id) filter (where action = 'add' and retracted_at is null) over pair as last_add
    from entries
    window pair as (partition by kind, least(name_key, paired_key), greatest(name_key, paired_key))
)

select
    * exclude (last_undo, last_add),
    retracted_at is null and row_id > coalesce(if(action = 'add', last_undo, last_add), 0) as is_active
from latest
