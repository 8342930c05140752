{{ config(materialized='table') }}

select
    target_row_id,
    row_id as forecast_row_id,
    exclusion
from {{ ref('live_forecasts') }}
where exclusion is not null
