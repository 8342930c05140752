-- Each pair of clubs' last six meetings, at either ground, at the end of each day on which they met.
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
    count(*) over last_six as meetings,
    avg(first_team_margin) over last_six as first_team_margin,
    avg((first_team_margin = 0)::int) over last_six as draw_rate
from meetings
window
    in_order as (partition by first_team_id, second_team_id order by match_date, match_id),
    last_six as (in_order rows 5 preceding)
qualify lead(match_date) over in_order is distinct from match_date
