{{ config(materialized='table') }}

{% set window_days = var('match_window_days') %}

-- A match is found by the day it was played, and by any other day that a file gave it.
with match_days as (
    select distinct
        match_id,
        home_team_id,
        away_team_id,
        match_date,
        unnest([kickoff_date, if(is_far, kickoff_date, match_date)]) as listed_date
    from {{ ref('match_rows') }}
),

matches as (
    select
        listed.match_id,
        {{ match_competition('listed') }} as competition,
        min(listed.tier) as tier
    from {{ ref('match_rows') }} as listed
    group by all
),

-- Each target as given and reversed, with how many days before and after its date the match may be.
sought as (
    select
        targets.target_id,
        targets.competition as label,
        targets.target_date,
        if(targets.is_undated, 0, {{ window_days }}) as days_before,
        if(targets.is_undated, {{ var('undated_window_days') }}, {{ window_days }}) as days_after,
        unnest([false, true]) as is_flipped,
        unnest([home.team_id, away.team_id]) as home_team_id,
        unnest([away.team_id, home.team_id]) as away_team_id
    from {{ ref('forecast_targets') }} as targets
    inner join {{ ref('team_spellings') }} as home on targets.home_key = home.name_key
    inner join {{ ref('team_spellings') }} as away on targets.away_key = away.name_key
    where targets.target_season is null
),

candidates as (
    select
        sought.target_id,
        sought.label,
        sought.is_flipped,
        days.match_id,
        days.match_date - sought.target_date not between -sought.days_before and sought.days_after
            as is_moved,
        min(abs(if(is_moved, days.listed_date, days.match_date) - sought.target_date)) as distance
    from sought
    inner join match_days as days
        on sought.home_team_id = days.home_team_id and sought.away_team_id = days.away_team_id
    where
        days.listed_date - sought.target_date between -sought.days_before and sought.days_after
        and (
            not sought.is_flipped
            or abs(days.listed_date - sought.target_date) <= {{ var('same_day_window_days') }}
        )
    group by all
),

best as (
    select candidates.*
    from candidates
    inner join {{ ref('forecast_labels') }} as labels on candidates.label = labels.label
    inner join matches on candidates.match_id = matches.match_id
    inner join {{ ref('competitions') }} as competitions on matches.competition = competitions.competition
    where
        coalesce(labels.country = competitions.country, true)
        and (labels.label = '' or labels.squad = competitions.squad or matches.competition = 'Other')
    qualify
        rank() over (
            partition by candidates.target_id
            order by
                candidates.is_flipped,
                candidates.distance,
                candidates.is_moved,
                competitions.squad != labels.squad,
                competitions.competition is distinct from labels.competition,
                matches.tier
        ) = 1
)

select
    target_id,
    count(*) > 1 as is_tied,
    if(is_tied, null, min(match_id)) as match_id,
    if(is_tied, list(match_id), null) as tied_match_ids,
    not is_tied and bool_or(is_flipped) as is_flipped,
    not is_tied and bool_or(is_moved) as is_moved
from best
group by target_id
union all
select * from {{ ref('dateless_matches') }}
