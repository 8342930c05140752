with seed_rows as (
    select
        seed.*,
        0 as load_id
    from {{ ref('stg_seed_forecasts') }} as seed
    cross join {{ ref('stg_sample') }} as shown
    where shown.is_shown or not {{ is_sample('seed.competition') }}
),

all_rows as (
    select
        forecasts.*,
        loads.recorded_at,
        loads.retracted_at
    from {{ source('ledger', 'forecasts') }} as forecasts
    inner join {{ ref('stg_loads') }} as loads on forecasts.load_id = loads.load_id
    union all by name
    select * from seed_rows
)

select
    row_id,
    load_id,
    line,
    recorded_at,
    retracted_at,
    forecaster,
    coalesce(competition, '') as competition,
    coalesce(kickoff_date, made_at::date) as target_date,
    kickoff_date is null as is_undated,
    home_team,
    away_team,
    made_at,
    prob_home,
    prob_draw,
    prob_away,
    pick_home_goals,
    pick_away_goals,
    pick_outcome,
    confidence,
    model_version,
    coalesce(is_two_way, false) as is_two_way
from all_rows
