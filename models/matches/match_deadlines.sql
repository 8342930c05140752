with current_rows as (
    select
        match_id,
        load_id,
        recorded_at,
        has_forecasts,
        kickoff_date,
        kickoff_at
    from {{ ref('match_rows') }}
    where not is_far or not is_moved
),

in_force_when_retracted as (
    select
        listed.match_id,
        retracted.load_id,
        retracted.recorded_at,
        retracted.has_forecasts,
        retracted.kickoff_date,
        retracted.kickoff_at
    from {{ ref('stg_results') }} as retracted
    inner join {{ ref('team_spellings') }} as home on {{ name_key('retracted.home_team') }} = home.name_key
    inner join {{ ref('team_spellings') }} as away on {{ name_key('retracted.away_team') }} = away.name_key
    inner join {{ ref('match_rows') }} as listed
        on home.team_id = listed.home_team_id and away.team_id = listed.away_team_id
    where
        retracted.retracted_at is not null
        and coalesce(
            retracted.kickoff_at, retracted.kickoff_date
        ) between retracted.recorded_at and retracted.retracted_at
        and abs(retracted.kickoff_date - listed.match_date) <= {{ var('match_window_days') }}
),

claims as (
    select * from current_rows
    union all
    select * from in_force_when_retracted
),

-- A later kickoff replaces an earlier one only if it was recorded before the earlier one passed, so editing
-- or retracting a fixture rescues no forecast.
standing as (
    select earlier.* from claims as earlier
    anti join current_rows as later
        on
            earlier.match_id = later.match_id
            and earlier.load_id < later.load_id
            and coalesce(earlier.kickoff_at < later.kickoff_at, earlier.kickoff_date < later.kickoff_date)
            and later.recorded_at
            < coalesce(earlier.kickoff_at, {{ day_begins_anywhere('earlier.kickoff_date') }})
            -- A forecaster's own file cannot put back a time that a fixture list gave.
            and (earlier.has_forecasts or not later.has_forecasts)
),

earliest as (
    select
        match_id,
        min(kickoff_date) as first_date,
        case
            when min(kickoff_at) < {{ day_ends_everywhere('min(kickoff_date)') }} then min(kickoff_at)
        end as first_at
    from standing
    group by all
)

-- With a date alone, a forecast is proved early only before the day begins, and late only once it is over.
select
    match_id,
    coalesce(first_at, first_date + interval 1 day) as deadline_at,
    coalesce(first_at, {{ day_begins_anywhere('first_date') }}) as live_before_at
from earliest
