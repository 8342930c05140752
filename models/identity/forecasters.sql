{{ config(schema='main', materialized='view') }}

select
    forecaster,
    sum(stored_n)::bigint as stored_n,
    list_sort(list(spelling)) as spellings,
    list_sort(list(spelling) filter (where is_merged)) as merged_names,
    bool_or(is_hidden) as is_hidden
from {{ ref('forecaster_spellings') }}
where stored_n > 0
group by forecaster
