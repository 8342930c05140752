select
    run_id,
    forecaster,
    family,
    matches,
    brier_added
from {{ source('training', 'ablations') }}
