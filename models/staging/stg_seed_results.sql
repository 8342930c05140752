-- One row per line of seeds/results.csv, typed. A bad line stops the build.
{{ config(materialized='table') }}

{% set measures = measure_columns().split(',') %}
{% set details = ['competition', 'country', 'season', 'home_goals', 'away_goals', 'status', 'neutral'] %}

with cells as (
    select {{ seed_cells(ref('results'), ['kickoff', 'home_team', 'away_team'], details + measures) }}
    from {{ ref('results') }}
),

typed as (
    select
        * replace (
            {% for name in measures -%}
                {{ seed_number('results', name) }} as {{ name }},
            {% endfor -%}
            {{ seed_goals('results', 'home_goals') }} as home_goals,
            {{ seed_goals('results', 'away_goals') }} as away_goals,
            lower(status) as status
        ),
        {{ seed_date('results', 'kickoff') }} as kickoff_date,
        case when kickoff like '%:%' then {{ seed_time('results', 'kickoff') }} end as kickoff_at,
        {{ converted('results', 'neutral', 'try_cast(neutral as boolean)', 'true or false') }} as is_neutral
    from cells
    where coalesce(kickoff, home_team, away_team) is not null
),

checked as (
    select
        *,
        case
            when kickoff is null or home_team is null or away_team is null
                then 'kickoff, home_team and away_team are required'
            when home_team = away_team then 'a club cannot play itself'
            when (home_goals is null) != (away_goals is null) then 'a score needs both goal totals'
            when status not in ('scheduled', 'finished', 'postponed', 'abandoned', 'awarded', 'cancelled')
                then 'unknown status ' || status
            when status = 'finished' and home_goals is null then 'a finished match needs a score'
            when
                home_goals is not null and coalesce(status, 'finished') = 'finished'
                and coalesce(kickoff_at, {{ day_begins_anywhere('kickoff_date') }}) > {{ built_at() }}
                then 'a score for a kickoff in the future'
        end as problem
    from typed
)

select
    -- Below every ledger row's number, and the same wherever the row stands in the file.
    -{{ stable_id('kickoff, home_team, away_team, competition, home_goals, away_goals, status') }} as row_id,
    * exclude (kickoff, neutral, problem)
from checked
where case when problem is null then true else {{ refuse('results', 'problem') }} end
qualify row_number() over (partition by row_id order by line desc) = 1
