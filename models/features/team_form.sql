with results as (
    select * from {{ ref('match_cutoffs') }}
    where home_goals is not null
),

appearances as (
    select
        match_id,
        match_date,
        unnest([home_team_id, away_team_id]) as team_id,
        unnest([home_goals, away_goals]) as goals_for,
        unnest([away_goals, home_goals]) as goals_against
    from results
)

select
    team_id,
    match_date,
    row_number() over in_order as matches_played,
    avg(3 * (goals_for > goals_against)::int + (goals_for = goals_against)::int) over recent as points,
    avg(goals_for) over recent as goals_for,
    avg(goals_against) over recent as goals_against
from appearances
window
    in_order as (partition by team_id order by match_date, match_id),
    recent as (in_order rows {{ var('form_matches') | int - 1 }} preceding)
qualify lead(match_date) over in_order is distinct from match_date
