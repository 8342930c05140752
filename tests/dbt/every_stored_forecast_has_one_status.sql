with counts as (
    select
        (select count(*) from {{ ref('stg_forecasts') }}) as stored_count,
        (
            select count(record.status) from {{ ref('forecast_record') }} as record
            where record.load_id is not null
        ) as status_count
)

select * from counts
where stored_count != status_count
