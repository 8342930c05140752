select
    forecaster as spelling,
    {{ forecaster_key('forecaster') }} as name_key,
    min(row_id) as first_row_id,
    min(if(retraction_id is null, row_id, null)) as first_standing_row_id,
    count(*) as stored_n
from {{ ref('stg_forecasts') }}
group by forecaster
