-- By name, since two clubs that were wrongly kept apart must not hide a result.
with clubs as (
    select
        team_id,
        min(min(team_id)) over (partition by min(name_key), min(squad)) as namesake_id
    from {{ ref('team_identities') }}
    group by team_id
),

listed as not materialized (
    select
        listed.*,
        least(home.namesake_id, away.namesake_id) as one_team_id,
        greatest(home.namesake_id, away.namesake_id) as other_team_id
    from {{ ref('match_rows') }} as listed
    inner join clubs as home on listed.home_team_id = home.team_id
    inner join clubs as away on listed.away_team_id = away.team_id
),

stored_results as not materialized (
    select * from listed
    -- A seed has no place in time.
    where is_result and stored_load_id is not null
),

results as (
    select
        match_id,
        stored_load_id as load_id,
        recorded_at,
        not is_moved as is_standing
    from stored_results
    union all
    select
        match_id,
        load_id,
        recorded_at,
        false as is_standing
    from {{ ref('retracted_rows') }}
    where is_result
    union all
    -- The same clubs' result under another competition's name may be this match's, so it has been seen too.
    select
        listed.match_id,
        other.stored_load_id as load_id,
        other.recorded_at,
        false as is_standing
    from listed
    inner join stored_results as other
        on listed.one_team_id = other.one_team_id and listed.other_team_id = other.other_team_id
    where
        listed.match_id != other.match_id
        and abs(listed.match_date - other.kickoff_date) <= {{ var('same_day_window_days') }}
),

first_results as (
    select
        match_id,
        min(load_id) as result_load_id,
        min(recorded_at) as result_at,
        min(load_id) filter (where is_standing) as standing_load_id
    from results
    group by all
),

-- Once there is a result, an own file no longer changes which forecasts are live.
claims as (
    select
        claims.*,
        (claims.tier = 2 and claims.given_load_id > first_results.standing_load_id) is not true as is_timely
    from {{ ref('kickoff_claims') }} as claims
    left join first_results on claims.match_id = first_results.match_id
),

earliest as (
    select
        match_id,
        {% for name, counted in [('first', 'true'), ('timely', 'is_timely')] -%}
            min(kickoff_date) filter (where {{ counted }}) as {{ name }}_date,
            min(kickoff_at) filter (where {{ counted }}) as {{ name }}_at,
            min(local_kickoff) filter (where {{ counted }}) as {{ name }}_local,
        {% endfor -%}
        arg_min(load_id, local_kickoff) as local_load_id
    from claims
    group by all
),

-- A time counts if it can lie on the earliest day given.
on_the_day as (
    select
        * replace (
            {% for name in ['first', 'timely'] -%}
                if({{ name }}_at < {{ day_ends_everywhere(name ~ '_date') }}, {{ name }}_at, null)
                    as {{ name }}_at,
                if({{ name }}_local::date = {{ name }}_date, {{ name }}_local, null)
                    as {{ name }}_local{{ ',' if loop.first }}
            {% endfor %}
        )
    from earliest
)

-- Without a time and a zone, a forecast is proved early or late only by what holds everywhere.
select
    kickoffs.match_id,
    coalesce(
        kickoffs.first_at, {{ latest_utc('kickoffs.first_local') }}, kickoffs.first_date + interval 1 day
    )
        as deadline_at,
    least(
        coalesce(
            kickoffs.timely_at,
            {{ earliest_utc('coalesce(kickoffs.timely_local, kickoffs.timely_date, kickoffs.first_date)') }}
        ),
        first_results.result_at
    ) as live_before_at,
    first_results.result_load_id,
    kickoffs.first_at is null and kickoffs.first_local is not null as is_deadline_local,
    kickoffs.first_local as local_kickoff,
    kickoffs.local_load_id
from on_the_day as kickoffs
left join first_results on kickoffs.match_id = first_results.match_id
