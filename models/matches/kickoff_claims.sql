{{ config(materialized='view') }}

{% set claim -%}
    row_id, match_id, load_id, recorded_at, has_forecasts, kickoff_date, kickoff_at, local_kickoff
{%- endset %}

with listed as (
    select
        {{ claim }},
        {{ tier_of('authority') }} as tier,
        count(distinct coalesce(kickoff_at, kickoff_date)) over (partition by match_id) > 1 as is_disputed
    from {{ ref('match_rows') }}
    where not is_far or not is_moved
),

disputed as (
    select * from listed
    where is_disputed
),

current_claims as (
    {{ each_time_given('disputed') }}
    union all
    select
        *,
        load_id as given_load_id,
        recorded_at as given_at
    from listed
    where not is_disputed
),

claims as (
    select * exclude (is_disputed) from current_claims
    union all
    -- A retracted fixture still counts if it was in force when its kickoff passed.
    select
        {{ claim }},
        {{ tier_of('authority') }} as tier,
        load_id as given_load_id,
        recorded_at as given_at
    from {{ ref('retracted_rows') }}
    where match_id is not null and coalesce(kickoff_at, kickoff_date) between recorded_at and retracted_at
),

timed as (
    select
        *,
        coalesce(kickoff_at, {{ earliest_utc('kickoff_date') }}) as passed_at
    from claims
)

select timed.* from timed
-- A kickoff is put back only before it passes, so editing a fixture rescues no forecast.
anti join current_claims as later
    on
        timed.match_id = later.match_id
        and timed.given_load_id < later.given_load_id and timed.tier >= later.tier
        and coalesce(timed.kickoff_at < later.kickoff_at, timed.kickoff_date < later.kickoff_date)
        and timed.passed_at > later.given_at
        -- A forecaster's own file cannot put back a time that a fixture list gave.
        and (timed.has_forecasts or not later.has_forecasts)
-- It gives way to a higher tier, unless it only adds the time or was the best there was when it passed.
anti join listed as higher
    on
        timed.match_id = higher.match_id and timed.tier > higher.tier
        and (higher.kickoff_at is not null or timed.kickoff_date != higher.kickoff_date)
        and (timed.passed_at between timed.given_at and higher.recorded_at) is not true
