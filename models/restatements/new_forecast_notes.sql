with noted as (
    select
        target_row_id,
        forecast_row_id,
        arg_max_null(exclusion, row_id) as exclusion
    from {{ ref('stg_forecast_notes') }}
    group by all
)

select
    coalesce(excluded.target_row_id, noted.target_row_id) as target_row_id,
    coalesce(excluded.forecast_row_id, noted.forecast_row_id) as forecast_row_id,
    excluded.exclusion
from {{ ref('excluded_forecasts') }} as excluded
full outer join noted on excluded.forecast_row_id = noted.forecast_row_id
where excluded.exclusion is distinct from noted.exclusion
