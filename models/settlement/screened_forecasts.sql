{{ config(tags=['portable']) }}

select
    forecasts.*,
    case
        when forecasts.is_retracted then 'retracted'
        when forecasts.is_two_way then 'two-way'
        when forecasts.is_hindsight then 'hindsight'
        when forecasts.is_live and not forecasts.is_in_time then 'late'
        when forecasts.is_made_late then 'made late'
        when displaced.is_loaded_late then 'loaded late'
        when displaced.is_superseded then 'superseded'
    end as exclusion
from {{ ref('timed_forecasts') }} as forecasts
left join {{ ref('displaced_forecasts') }} as displaced on forecasts.row_id = displaced.row_id
