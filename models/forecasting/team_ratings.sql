select
    unnest([matches.home_team_id, matches.away_team_id]) as team_id,
    unnest([matches.home_team, matches.away_team]) as team,
    matches.match_id,
    matches.competition,
    matches.season,
    matches.match_date,
    unnest([ratings.home_strength, ratings.away_strength]) as strength,
    unnest([ratings.home_elo, ratings.away_elo]) as elo,
    unnest([ratings.home_shots_rating, ratings.away_shots_rating]) as shots_rating,
    unnest([ratings.home_attack, ratings.away_attack]) as attack,
    unnest([ratings.home_defence, ratings.away_defence]) as defence
from {{ ref('stg_ratings') }} as ratings
inner join {{ ref('matches') }} as matches on {{ is_stored_for('ratings', 'matches') }}
