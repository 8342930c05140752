select
    run_id,
    trained_at,
    model_version,
    training_cutoff_date,
    matches,
    input_hash,
    is_sample,
    has_lightgbm,
    run_id = max(run_id) over () as is_current,
    settings
from {{ ref('stg_runs') }}
