{{ config(schema='main') }}

select
    match_id,
    competition,
    season,
    match_date,
    kickoff_at,
    home_team,
    away_team,
    status,
    home_goals,
    away_goals,
    outcome,
    home_team_id,
    away_team_id,
    is_neutral,
    is_score_uncertain,
    is_sample,
    deadline_at,
    sources
from {{ ref('match_facts') }}
