select
    load_id,
    kind,
    recorded_at,
    source,
    layout,
    file_name,
    file_sha256,
    options,
    rows_added,
    rows_known,
    rows_corrected,
    rows_rejected,
    notes,
    retracted_at is not null as is_retracted,
    retracts_load_id,
    reason,
    hash
from {{ ref('stg_loads') }}
