{{ config(materialized='view') }}

with loads as (
    select
        load_id,
        source
    from {{ ref('stg_loads') }}
    union all
    -- The seeds.
    select
        0 as load_id,
        'user' as source
),

parts as (
    select
        load_id,
        unnest([source, 'forecasts']) as source
    from loads
)

select
    *,
    row_number() over (order by {{ spelling_rank('source') }}, load_id) as seniority
from parts
