select
    run_id,
    forecaster,
    method,
    matches,
    max(brier) filter (where method = 'none') over (partition by run_id, forecaster) as brier_before,
    brier as brier_after,
    is_chosen
from {{ ref('stg_calibrations') }}
