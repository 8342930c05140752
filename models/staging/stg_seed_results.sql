{{ config(materialized='table') }}

{% set measures = measure_columns() | map(attribute='name') | list if execute else [] %}
{% set details = [
    'competition', 'country', 'season', 'home_goals', 'away_goals', 'status', 'neutral', 'score_period'
] %}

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
        {{ converted('results', 'neutral', 'try_cast(neutral as boolean)', 'true or false') }} as is_neutral,
        null::boolean as is_kickoff_local,
        -- The sample's dates are fixed, whatever the clock says.
        if({{ is_sample('competition') }}, null, {{ clock_now() }}) as checked_at
    from cells
    where coalesce(kickoff, home_team, away_team) is not null
)

select
    -- Below every ledger row's number, and the same wherever the row stands in the file.
    -{{ stable_id('kickoff, home_team, away_team, competition, home_goals, away_goals, status') }} as row_id,
    * exclude (kickoff, neutral, checked_at)
from typed
where {{ passes_row_checks('results') }}
qualify row_number() over (partition by row_id order by line desc) = 1
