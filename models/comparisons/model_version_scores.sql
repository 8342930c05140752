with versioned as (
    select * from {{ ref('settled_forecasts') }}
),

{{ score_slices('versioned', 'model_version') }}
