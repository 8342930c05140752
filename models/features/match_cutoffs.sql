-- Odds are collected on Tuesdays and Fridays. A forecast may know no more than they did: only matches played
-- before the last Tuesday or Friday on or before its day.
select
    match_id,
    match_date,
    match_date - [3, 0, 1, 2, 0, 1, 2][isodow(match_date)] as cutoff_date,
    home_team_id,
    away_team_id,
    home_goals,
    away_goals
from {{ ref('matches') }}
where status = 'scheduled' or home_goals is not null
