with results as not materialized (
    select
        listed.*,
        loads.path_sha256,
        {{ result_text('listed') }} as value
    from {{ ref('match_rows') }} as listed
    left join {{ ref('stg_loads') }} as loads on listed.last_load_id = loads.load_id
    where listed.status != 'scheduled' and not listed.is_moved
),

matches as not materialized (
    select
        matches.*,
        {{ result_text('outcomes') }} as kept_value
    from {{ ref('matches') }} as matches
    inner join {{ ref('match_outcomes') }} as outcomes on matches.match_id = outcomes.match_id
),

-- What a source has itself corrected is in `corrections`, and a postponement that is over is neither.
disputes as (
    select
        results.match_id,
        'result' as kind,
        results.source,
        results.value,
        results.last_load_id
    from results
    inner join matches on results.match_id = matches.match_id and results.value != matches.kept_value
    anti join results as later
        on
            results.match_id = later.match_id and results.source = later.source and results.tier = later.tier
            and results.last_load_id < later.last_load_id
            and (
                results.path_sha256 = later.path_sha256
                or (results.kickoff_date = later.kickoff_date and results.is_reversed = later.is_reversed)
            )
    where results.status != 'postponed' or results.kickoff_date >= matches.match_date
),

-- An own file's label that is not known to be the publisher's makes another match of a different score.
shadows as (
    select
        published.match_id,
        'other competition' as kind,
        'user' as source,
        own.kept_value || ' in ' || own.competition as value,
        null as last_load_id
    from matches as own
    inner join matches as published
        on
            own.home_team = published.home_team and own.away_team = published.away_team
            and own.match_date = published.match_date
    inner join {{ ref('competitions') }} as mine on own.competition = mine.competition
    inner join {{ ref('competitions') }} as theirs on published.competition = theirs.competition
    where
        own.is_own_result and not published.is_own_result and own.kept_value != published.kept_value
        and mine.squad = theirs.squad
),

meetings as (
    select
        *,
        lag(match_date) over same_sides as earlier_date,
        kept_value = lag(kept_value) over same_sides as is_same_score
    from matches
    where status = 'finished'
    window same_sides as (partition by competition, season, home_team_id, away_team_id order by match_date)
),

-- The same score twice is suspect in a season where no other clubs meet twice at the same ground.
repeats as (
    select
        match_id,
        'suspected repeat' as kind,
        sources as source,
        kept_value || ' on ' || earlier_date as value,
        null as last_load_id
    from meetings
    qualify is_same_score and bool_and(is_same_score) over (partition by competition, season)
),

listed as (
    select * from disputes
    union all
    select * from shadows
    union all
    select * from repeats
)

select
    matches.match_id,
    matches.competition,
    matches.match_date,
    matches.home_team,
    matches.away_team,
    matches.kept_value,
    listed.source as overruled_source,
    listed.value as overruled_value,
    matches.sources,
    listed.kind,
    max(listed.last_load_id) as load_id
from matches
inner join listed on matches.match_id = listed.match_id
group by all
