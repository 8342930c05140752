-- Built after every other table, so that a build cut short leaves it empty.
-- depends_on: {{ ref('score_sums') }}
{{ config(materialized='table') }}

select
    shown.is_shown and exists (select 1 from {{ ref('matches') }}) as is_sample,
    (select arg_max(loads.hash, loads.load_id) from {{ ref('stg_loads') }} as loads) as head_hash,
    (select max(loads.load_id) from {{ ref('stg_loads') }} as loads) as last_load_id,
    {{ built_at() }} as built_at
from {{ ref('stg_sample') }} as shown
