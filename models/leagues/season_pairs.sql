-- An abandoned match is played again, and an awarded one counts with the score that it was awarded.
select
    competition,
    season,
    home_team_id,
    away_team_id,
    count(*) as listed_n,
    count(*) filter (where status in ('finished', 'awarded')) as played_n,
    count(*) filter (where status = 'cancelled') as cancelled_n,
    count(*) filter (where status = 'scheduled') as scheduled_n,
    coalesce(bool_and(is_neutral) filter (where status = 'scheduled'), false) as is_neutral,
    min(match_date) as first_date,
    max(match_date) filter (where status in ('finished', 'awarded')) as last_result_date
from {{ ref('matches') }}
where status != 'abandoned'
group by all
