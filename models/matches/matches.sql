{{ config(schema='main') }}

with match_rows as (
    select * from {{ ref('match_rows') }}
),

merged as (
    select
        listed.match_id,
        listed.match_date,
        listed.home_team_id,
        listed.away_team_id,
        listed.anchor_key,
        arg_min(listed.is_neutral, listed.priority) as is_neutral,
        arg_min(listed.round, listed.priority) as round,
        {{ source_names('listed.source') }} as sources,
        {{ match_competition('listed') }} as competition,
        coalesce(
            arg_min(listed.given_season, listed.priority), arg_min(listed.dated_season, listed.priority)
        ) as season,
        arg_min(listed.kickoff_at, listed.priority)
        filter (where (listed.is_result and not listed.is_moved) or listed.kickoff_date = listed.match_date)
            as kickoff_at
    from match_rows as listed
    group by all
),

outcomes as (
    select * from {{ ref('match_outcomes') }}
),

-- Extra time follows a draw, unless it was the aggregate of two legs that was level.
second_legs as (
    select merged.match_id
    from merged
    inner join outcomes on merged.match_id = outcomes.match_id and outcomes.is_after_extra_time
    where
        (outcomes.score_period = 'shootout' and outcomes.home_goals != outcomes.away_goals)
        or exists (
            select 1 from merged as first_leg
            where
                first_leg.home_team_id = merged.away_team_id and first_leg.away_team_id = merged.home_team_id
                and first_leg.competition = merged.competition and merged.is_neutral is not true
                and merged.match_date - first_leg.match_date between 1 and {{ var('first_leg_window_days') }}
        )
),

latest_results as (
    select
        merged.competition,
        max(merged.match_date) as result_date
    from merged
    inner join outcomes on merged.match_id = outcomes.match_id and outcomes.status = 'finished'
    group by all
),

teams as (
    select distinct
        team_id,
        team
    from {{ ref('team_identities') }}
)

select
    merged.match_id,
    merged.competition,
    merged.season,
    merged.match_date,
    merged.kickoff_at,
    home.team as home_team,
    away.team as away_team,
    case
        when outcomes.status is not null then outcomes.status
        when latest.result_date >= merged.match_date + {{ var('postponed_after_days') }} then 'postponed'
        else 'scheduled'
    end as status,
    {% for side in ['home', 'away'] -%}
        if(outcomes.status = 'finished' and not outcomes.is_after_extra_time, outcomes.{{ side }}_goals, null)
            as {{ side }}_goals,
    {% endfor -%}
    case
        when outcomes.status != 'finished' or second_legs.match_id is not null then null
        when outcomes.is_after_extra_time then 'draw'
        else {{ outcome_of('outcomes.home_goals', 'outcomes.away_goals') }}
    end as outcome,
    merged.home_team_id,
    merged.away_team_id,
    coalesce(merged.is_neutral, false) as is_neutral,
    coalesce(outcomes.score_period = 'uncertain', false) as is_score_uncertain,
    {{ is_sample('merged.competition') }} and merged.anchor_key < 0 as is_sample,
    deadlines.deadline_at,
    deadlines.live_before_at,
    merged.sources,
    merged.anchor_key,
    coalesce(outcomes.is_after_extra_time, false) as is_after_extra_time,
    coalesce(outcomes.is_own_result, false) as is_own_result,
    merged.round
from merged
inner join {{ ref('match_deadlines') }} as deadlines on merged.match_id = deadlines.match_id
inner join teams as home on merged.home_team_id = home.team_id
inner join teams as away on merged.away_team_id = away.team_id
left join outcomes on merged.match_id = outcomes.match_id
left join second_legs on merged.match_id = second_legs.match_id
left join latest_results as latest on merged.competition = latest.competition
