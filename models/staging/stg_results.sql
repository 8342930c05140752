with repeated as (
    select * from {{ ref('stg_repeated_rows') }}
    where table_name = 'results'
),

ledger_rows as (
    select
        results.* replace (coalesce(repeated.load_id, results.load_id) as load_id),
        results.load_id as stored_load_id,
        coalesce(repeated.last_load_id, results.load_id) as last_load_id,
        coalesce(repeated.last_place, results.row_id) as last_place,
        loads.source,
        loads.recorded_at,
        case when repeated.row_id is null then loads.retracted_at else repeated.retracted_at end
            as retracted_at,
        coalesce(repeated.has_forecasts, loads.has_forecasts) as has_forecasts,
        {{ authority('loads', 'coalesce(repeated.format_version, loads.format_version)') }} as authority
    from {{ source('ledger', 'results') }} as results
    inner join {{ ref('stg_loads') }} as loads on results.load_id = loads.load_id
    left join repeated on results.row_id = repeated.row_id
),

seed_rows as (
    select
        seed.*,
        0 as load_id,
        0 as last_load_id,
        seed.line as last_place,
        'user' as source,
        'own' as authority,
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
        case when is_kickoff_local is null then kickoff_at end as kickoff_at,
        case
            when status in ('postponed', 'abandoned', 'awarded', 'cancelled') then status
            when home_goals is not null then 'finished'
            else 'scheduled'
        end as status
    ),
    case when is_kickoff_local then kickoff_at end as local_kickoff
from all_rows
