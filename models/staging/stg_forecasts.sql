with seed_rows as (
    select
        seed.*,
        0 as load_id,
        0 as standing_load_id,
        seed.row_id as standing_place
    from {{ ref('stg_seed_forecasts') }} as seed
    cross join {{ ref('stg_sample') }} as shown
    where shown.is_shown or not {{ is_sample('seed.competition') }}
),

repeated as (
    select * from {{ ref('stg_repeated_rows') }}
    where table_name = 'forecasts'
),

all_rows as (
    select
        forecasts.*,
        loads.recorded_at,
        coalesce(repeated.load_id, forecasts.load_id) as standing_load_id,
        coalesce(repeated.place, forecasts.row_id) as standing_place,
        case when repeated.row_id is null then loads.retraction_id else repeated.retraction_id end
            as retraction_id,
        case when repeated.row_id is null then loads.retracted_at else repeated.retracted_at end
            as retracted_at
    from {{ source('ledger', 'forecasts') }} as forecasts
    inner join {{ ref('stg_loads') }} as loads on forecasts.load_id = loads.load_id
    left join repeated on forecasts.row_id = repeated.row_id
    union all by name
    select * from seed_rows
),

checked as (
    select
        *,
        coalesce(is_made_local and {{ earliest_utc('made_at') }} <= recorded_at, false) as may_be_local
    from all_rows
)

select
    row_id,
    load_id,
    standing_load_id,
    standing_place,
    line,
    recorded_at,
    retraction_id,
    retracted_at,
    forecaster,
    coalesce(competition, '') as competition,
    coalesce(kickoff_date, least(made_at, recorded_at)::date) as target_date,
    kickoff_date is null as is_undated,
    -- With no date of any kind, these help to find the match. They are null otherwise.
    case when is_dateless then coalesce(season, '') end as target_season,
    case when is_dateless then round end as target_round,
    round,
    home_team,
    away_team,
    -- Nothing was made after the ledger recorded it.
    case when made_at > recorded_at and not may_be_local then recorded_at else made_at end as made_at,
    may_be_local as is_made_local,
    case when is_kickoff_local then kickoff_at end as local_kickoff,
    prob_home,
    prob_draw,
    prob_away,
    pick_home_goals,
    pick_away_goals,
    pick_outcome,
    confidence,
    model_version,
    coalesce(is_two_way, false) as is_two_way
from checked
