with ledger_rows as (
    select
        results.*,
        loads.source,
        loads.recorded_at,
        loads.retracted_at,
        loads.has_forecasts
    from {{ source('ledger', 'results') }} as results
    inner join {{ ref('stg_loads') }} as loads on results.load_id = loads.load_id
),

seed_rows as (
    select
        seed.*,
        0 as load_id,
        'user' as source,
        false as has_forecasts
    from {{ ref('stg_seed_results') }} as seed
    cross join {{ ref('stg_sample') }} as shown
    where shown.is_shown or not {{ is_sample('seed.competition') }}
),

all_rows as (
    select * from ledger_rows
    union all by name
    select * from seed_rows
)

select
    * replace (
        {% for price in (measure_columns() if execute else []) if price.config.meta.market -%}
            case when {{ are_valid_odds(price.config.meta.market) }} then {{ price.name }} end
                as {{ price.name }},
        {% endfor -%}
        coalesce(competition, '') as competition,
        coalesce(country, '') as country,
        case
            when status in ('postponed', 'abandoned', 'awarded', 'cancelled') then status
            when home_goals is not null then 'finished'
            else 'scheduled'
        end as status
    )
from all_rows
