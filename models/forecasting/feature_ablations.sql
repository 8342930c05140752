select
    run_id,
    forecaster,
    family,
    matches,
    brier_added
from {{ ref('stg_ablations') }}
