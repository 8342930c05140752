-- The match that each pairing means: by clubs and nearest date within 3 days, else reversed within a day.
-- A pairing without a date means the next match within 14 days. `fits` above 1 is a tie.
with pairings as (
    select * from {{ ref('forecast_pairings') }}
),

listings as (
    select distinct
        match_id,
        home_team_id,
        away_team_id,
        match_date,
        if(is_far, kickoff_date, match_date) as listed_date
    from {{ ref('match_rows') }}
    union
    select
        match_id,
        home_team_id,
        away_team_id,
        match_date,
        kickoff_date
    from {{ ref('match_rows') }}
    where kickoff_date != match_date
),

matches as (
    select
        listed.match_id,
        {{ match_competition('listed') }} as competition
    from {{ ref('match_rows') }} as listed
    group by all
),

sought as (
    select
        pairings.pairing_id,
        pairings.competition as label,
        pairings.target_date,
        pairings.is_undated,
        unnest([false, true]) as is_flipped,
        unnest([home.team_id, away.team_id]) as home_team_id,
        unnest([away.team_id, home.team_id]) as away_team_id
    from pairings
    inner join {{ ref('team_spellings') }} as home on pairings.home_key = home.name_key
    inner join {{ ref('team_spellings') }} as away on pairings.away_key = away.name_key
),

candidates as (
    select
        sought.pairing_id,
        sought.label,
        sought.is_flipped,
        listings.match_id,
        if(
            sought.is_undated,
            listings.match_date > sought.target_date + 14,
            abs(listings.match_date - sought.target_date) > 3
        )
            as is_moved,
        min(abs(if(is_moved, listings.listed_date, listings.match_date) - sought.target_date)) as distance
    from sought
    inner join
        listings
        on sought.home_team_id = listings.home_team_id and sought.away_team_id = listings.away_team_id
    where
        case
            when
                sought.is_flipped
                then listings.listed_date - sought.target_date between -1 + sought.is_undated::integer and 1
            when sought.is_undated then listings.listed_date - sought.target_date between 0 and 14
            else abs(listings.listed_date - sought.target_date) <= 3
        end
    group by all
),

ranked as (
    select
        candidates.*,
        candidates.is_flipped::integer * 1000 + candidates.distance * 10 + candidates.is_moved::integer * 4
        + (competitions.squad != labels.squad)::integer * 2
        + (competitions.competition is distinct from labels.competition)::integer as misfit
    from candidates
    inner join {{ ref('forecast_labels') }} as labels on candidates.label = labels.label
    inner join matches on candidates.match_id = matches.match_id
    inner join {{ ref('competitions') }} as competitions on matches.competition = competitions.competition
    where
        coalesce(labels.country = competitions.country, true)
        and (labels.label = '' or labels.squad = competitions.squad or matches.competition = 'Other')
    qualify misfit = min(misfit) over (partition by candidates.pairing_id)
)

select
    pairing_id,
    count(*) as fits,
    if(count(*) = 1, min(match_id), null) as match_id,
    count(*) = 1 and bool_or(is_flipped) as is_flipped,
    count(*) = 1 and bool_or(is_moved) as is_moved
from ranked
group by pairing_id
