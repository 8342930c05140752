select
    repeats.table_name,
    repeats.first_row_id,
    repeats.last_row_id,
    repeats.place - repeats.first_row_id as shift,
    repeats.load_id,
    loads.recorded_at,
    loads.retraction_id,
    loads.retracted_at,
    loads.has_forecasts
from {{ source('ledger', 'repeats') }} as repeats
inner join {{ ref('stg_loads') }} as loads on repeats.load_id = loads.load_id
