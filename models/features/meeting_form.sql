with meetings as (
    select
        match_id,
        match_date,
        least(home_team_id, away_team_id) as first_team_id,
        greatest(home_team_id, away_team_id) as second_team_id,
        (home_goals - away_goals) * sign(away_team_id - home_team_id) as first_team_margin
    from {{ ref('match_cutoffs') }}
    where home_goals is not null
)

select
    first_team_id,
    second_team_id,
    match_date,
    count(*) over recent as meetings,
    avg(first_team_margin) over recent as first_team_margin,
    avg((first_team_margin = 0)::int) over recent as draw_rate
from meetings
window
    in_order as (partition by first_team_id, second_team_id order by match_date, match_id),
    recent as (in_order rows {{ var('form_meetings') | int - 1 }} preceding)
qualify lead(match_date) over in_order is distinct from match_date
