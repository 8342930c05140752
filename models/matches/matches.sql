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
        {{ source_names('listed.source') }} as sources,
        {{ match_competition('listed') }} as competition,
        coalesce(
            arg_min(listed.given_season, listed.priority), arg_min(listed.dated_season, listed.priority)
        ) as season,
        arg_min(listed.kickoff_at, listed.priority)
        filter (where listed.is_result or listed.kickoff_date = listed.match_date) as kickoff_at
    from match_rows as listed
    group by all
),

-- Awarded or abandoned from any source wins, then a score known to leave out extra time, then by source.
outcomes as (
    select * from {{ ref('source_outcomes') }}
    qualify
        row_number() over (
            partition by match_id
            order by
                status not in ('awarded', 'abandoned'),
                score_period is distinct from 'regular',
                score_period is not distinct from 'uncertain',
                {{ source_rank('source') }}
        ) = 1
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
    if(outcomes.status = 'finished', outcomes.home_goals, null) as home_goals,
    if(outcomes.status = 'finished', outcomes.away_goals, null) as away_goals,
    if(outcomes.status = 'finished', {{ outcome_of('outcomes.home_goals', 'outcomes.away_goals') }}, null)
        as outcome,
    merged.home_team_id,
    merged.away_team_id,
    coalesce(merged.is_neutral, false) as is_neutral,
    coalesce(outcomes.score_period = 'uncertain', false) as is_score_uncertain,
    {{ is_sample('merged.competition') }} and merged.anchor_key < 0 as is_sample,
    deadlines.deadline_at,
    deadlines.live_before_at,
    merged.sources,
    merged.anchor_key
from merged
inner join {{ ref('match_deadlines') }} as deadlines on merged.match_id = deadlines.match_id
inner join teams as home on merged.home_team_id = home.team_id
inner join teams as away on merged.away_team_id = away.team_id
left join outcomes on merged.match_id = outcomes.match_id
left join latest_results as latest on merged.competition = latest.competition
