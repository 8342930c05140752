{{ config(materialized='ephemeral') }}

with variants as (
    select * from {{ ref('forecaster_labels') }}
    qualify count(*) over (partition by name_key) > 1
),

-- Once live forecasts under a name are settled, no file or retraction changes whose they are.
settlements as (
    select
        load_id,
        max(last_live_row_id) as last_row_id
    from {{ ref('stg_target_notes') }}
    where is_final
    group by all
),

variant_rows as (
    select
        forecasts.* replace (forecasts.standing_load_id as load_id),
        variants.name_key,
        variants.first_row_id
    from {{ ref('stg_forecasts') }} as forecasts
    inner join variants on forecasts.forecaster = variants.spelling
    where
        forecasts.retraction_id is null
        or exists (
            select 1 from settlements
            where settlements.load_id between forecasts.load_id and forecasts.retraction_id
        )
),

given as ({{ each_time_given('variant_rows', 'forecasts') }}
),

clashes as (
    select
        given_load_id,
        list(distinct forecaster) as spellings,
        max(first_row_id) as first_row_id
    from given
    group by given_load_id, name_key, home_team, away_team, target_date
    having min(forecaster) != max(forecaster)
)

select distinct unnest(clashes.spellings) as spelling
from clashes
anti join settlements
    on clashes.given_load_id > settlements.load_id and clashes.first_row_id <= settlements.last_row_id
