{{ config(materialized='view') }}

with gaps as (
    select
        *,
        coalesce(kickoff_date - lag(kickoff_date) over meetings > {{ var('match_window_days') }}, true)
            as starts_island
    from {{ ref('result_rows') }}
    window meetings as (partition by home_team_id, away_team_id order by kickoff_date, row_id)
)

select
    row_id,
    load_id,
    kickoff_date,
    last_value(case when starts_island then row_id end ignore nulls)
        over (partition by home_team_id, away_team_id order by kickoff_date, row_id) as island_id
from gaps
