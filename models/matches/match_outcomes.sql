with outcomes as (
    select
        *,
        coalesce(score_period in ('extra', 'shootout'), false) as is_after_extra_time,
        bool_or(authority = 'published') over same_result as is_published,
        bool_or(is_after_extra_time) over same_result as is_marked_elsewhere
    from {{ ref('source_outcomes') }}
    window same_result as (partition by match_id, status, home_goals, away_goals)
),

-- How well a row says what stood after 90 minutes. The lowest is the best.
graded as (
    select
        *,
        case
            when status in ('awarded', 'abandoned') then 0
            when score_period = 'regular' then 1
            when is_after_extra_time then 3
            when score_period = 'uncertain' or is_marked_elsewhere then 4
            else 2
        end as doubt
    from outcomes
),

by_rank as (
    select * from graded
    qualify row_number() over (partition by match_id order by tier, doubt, {{ source_rank('source') }}) = 1
),

-- Where a publisher's score includes extra time, or may, an own file can give the 90-minute score.
filled_in as (
    select own.*
    from by_rank
    inner join graded as own on by_rank.match_id = own.match_id
    where
        by_rank.tier = 1 and own.tier = 2 and own.status = 'finished'
        and by_rank.doubt > 2 and own.doubt < by_rank.doubt
        and own.home_goals <= by_rank.home_goals and own.away_goals <= by_rank.away_goals
        and (own.score_period is not null or own.home_goals = own.away_goals or own.is_published)
),

chosen as (
    select * from filled_in
    union all
    select by_rank.* from by_rank
    anti join filled_in on by_rank.match_id = filled_in.match_id
)

select
    match_id,
    status,
    home_goals,
    away_goals,
    score_period,
    is_after_extra_time and status = 'finished' and home_goals + away_goals > 0 as is_after_extra_time,
    not is_published as is_own_result
from chosen
