{{ config(schema='main') }}

with shares as (
    select
        *,
        runs / sum(runs) over club as prob,
        -- Points are whole, so a total is inside the interval if the middle of its share is.
        (sum(runs) over (club order by points) - runs / 2) / sum(runs) over club as middle
    from {{ ref('stg_points') }}
    window club as (partition by competition, season, team_id)
),

totals as (
    select
        competition,
        season,
        team_id,
        made_at,
        played,
        sum(prob * points) as expected_points,
        min(points) filter (where middle >= 0.1) as points_low,
        max(points) filter (where middle <= 0.9) as points_high
    from shares
    group by all
),

places as (
    select
        *,
        max(position) over (partition by competition, season) - position as places_below
    from {{ ref('position_forecasts') }}
),

chances as (
    select
        competition,
        season,
        team_id,
        team,
        sum(prob * position) as expected_position,
        sum(prob) filter (where position = 1) as prob_first,
        least(sum(prob) filter (where position <= 4), 1) as prob_top_four,
        least(sum(prob) filter (where places_below < 3), 1) as prob_last_three
    from places
    group by all
)

select
    chances.competition,
    chances.season,
    chances.team_id,
    chances.team,
    totals.expected_points,
    totals.points_low,
    totals.points_high,
    chances.expected_position,
    chances.prob_first,
    chances.prob_top_four,
    chances.prob_last_three,
    totals.played,
    totals.made_at
from chances
inner join totals
    on
        chances.competition = totals.competition and chances.season = totals.season
        and chances.team_id = totals.team_id
