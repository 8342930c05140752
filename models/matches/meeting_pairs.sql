{% set reach = 2 * var('match_window_days') %}

with results as not materialized (
    select
        results.*,
        meetings.meeting_id
    from {{ ref('result_rows') }} as results
    inner join {{ ref('result_meetings') }} as meetings on results.row_id = meetings.row_id
),

crowded as (
    select * from results
    window
        nearby as (
            partition by one_team_id, other_team_id order by kickoff_date
            range between {{ reach }} preceding and {{ reach }} following
        )
    qualify min(meeting_id) over nearby != max(meeting_id) over nearby
),

given as ({{ each_time_given('crowded') }}
),

meetings as (
    select
        meeting_id,
        one_team_id,
        other_team_id,
        competition,
        bool_or(has_competition) as has_competition,
        bool_or(is_known_competition) as is_known,
        min(kickoff_date) as first_date,
        max(kickoff_date) as last_date,
        list(distinct given_load_id) as load_ids,
        list(distinct source) filter (where source != 'user') as publishers,
        arg_min(home_team_id, priority) as home_team_id,
        -- A score that includes extra time, or may, disagrees with none.
        arg_min(if(home_team_id = one_team_id, [home_goals, away_goals], [away_goals, home_goals]), priority)
        filter (where status = 'finished' and coalesce(score_period, 'regular') = 'regular') as score,
        row_number() over (
            order by
                bool_or(is_result) desc, bool_or(is_known_competition) desc, bool_or(has_competition) desc,
                min(row_id) asc
        ) as seniority
    from given
    group by meeting_id, one_team_id, other_team_id, competition
),

competitions as (
    select * from {{ ref('competition_keys') }}
),

undone as (
    select * from {{ ref('stg_aliases') }}
    where kind = 'competition' and action = 'undo' and is_active
),

pairs as (
    select
        junior.meeting_id,
        senior.meeting_id as senior_id,
        junior.seniority,
        list_sort([junior.competition, senior.competition]) as labels,
        greatest(junior.first_date - senior.last_date, senior.first_date - junior.last_date, 0) as days_apart,
        junior.home_team_id != senior.home_team_id as is_reversed,
        coalesce(junior.score != senior.score, false) as is_disputed,
        junior.score = senior.score as is_agreed,
        list_has_any(junior.load_ids, senior.load_ids) as is_in_one_file,
        junior.competition = senior.competition as is_one_competition,
        junior.has_competition and senior.has_competition as are_named,
        (junior.is_known and senior.is_known) or mine.country != theirs.country
        or list_has_any(junior.publishers, senior.publishers)
        or exists (
            select 1 from undone
            where list_has_all(mine.keys || theirs.keys, [undone.name_key, undone.paired_key])
        ) as are_told_apart
    from meetings as junior
    inner join meetings as senior
        on
            junior.one_team_id = senior.one_team_id and junior.other_team_id = senior.other_team_id
            and junior.seniority > senior.seniority
    inner join competitions as mine on junior.competition = mine.competition
    inner join competitions as theirs on senior.competition = theirs.competition
    where days_apart <= {{ reach }}
),

-- Two labels also differ if, on the same fixtures, their scores disagree more often than not.
judged as (
    select
        *,
        are_named and not is_one_competition and (
            coalesce(are_told_apart, false) or is_in_one_file
            or sum(if(is_agreed, 1, -1))
            filter (where is_agreed is not null and days_apart <= {{ var('same_day_window_days') }})
                over (partition by labels)
            < 0
        ) is true as are_two_competitions
    from pairs
)

select
    meeting_id,
    senior_id,
    seniority,
    days_apart,
    labels,
    is_disputed,
    is_one_competition,
    case
        when is_one_competition
            then
                days_apart <= {{ var('match_window_days') }}
                and not (is_in_one_file or is_reversed or is_disputed)
        when are_two_competitions then false
        -- Two clubs meet once in a day, and a row that names no competition does not say otherwise.
        when not are_named and days_apart = 0 then true
        else days_apart <= {{ var('same_day_window_days') }} and not is_disputed
    end as may_join,
    not may_join and (is_in_one_file or is_disputed or are_two_competitions) as are_two_matches
from judged
