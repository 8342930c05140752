-- An example to copy or delete: how often the home club wins, in each competition and season.
select
    competition,
    season,
    count(*) as n,
    avg((outcome = 'home')::int) as home_win_rate
from {{ ref('matches') }}
where status = 'finished'
group by competition, season
