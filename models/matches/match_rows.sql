-- Each result or fixture row with its match. A fixture without a result joins its pairing's next result in
-- the season. `priority` orders a match's rows: results before fixtures, then by source, then newest first.
with results as (
    select
        results.*,
        slots.slot_id,
        (not results.is_result)::bigint * 100000000000
        + {{ source_rank('results.source') }} * 10000000000 - greatest(results.row_id, 0) as priority
    from {{ ref('result_rows') }} as results
    inner join {{ ref('result_slots') }} as slots on results.row_id = slots.row_id
),

slots as (
    select
        slot_id,
        home_team_id,
        away_team_id,
        arg_min(kickoff_date, priority) as match_date,
        arg_min(home_goals * 100 + away_goals, priority) as score_order,
        arg_min(competition, priority) filter (where has_competition) as competition,
        arg_min(given_season, priority) as given_season,
        arg_min(dated_season, priority) as dated_season,
        bool_or(is_result) as has_result,
        bool_or(status = 'cancelled') as is_cancelled
    from results
    group by all
),

moves as (
    select
        fixture.slot_id,
        first(played.slot_id order by played.match_date, played.slot_id) as played_slot_id
    from slots as fixture
    inner join slots as played
        on fixture.home_team_id = played.home_team_id and fixture.away_team_id = played.away_team_id
    where
        not fixture.has_result and not fixture.is_cancelled
        and played.has_result and fixture.match_date <= played.match_date
        and coalesce(fixture.competition = played.competition, true)
        and coalesce(fixture.given_season = played.given_season, fixture.dated_season = played.dated_season)
    group by all
),

identified as (
    select
        slots.slot_id,
        slots.match_date,
        row_number() over (
            partition by slots.home_team_id, slots.away_team_id, slots.match_date
            order by slots.competition, slots.score_order, slots.slot_id
        ) as place_in_day,
        -- The club ids are hashes already, so mixing them is as good as hashing again.
        xor(slots.home_team_id >> 1, slots.away_team_id >> 2)
        + (slots.match_date - date '0001-01-01') * 1000::bigint + place_in_day as match_id
    from slots
    anti join moves on slots.slot_id = moves.slot_id
)

select
    identified.match_id,
    identified.match_date,
    results.* exclude (results.slot_id),
    abs(results.kickoff_date - identified.match_date) > 3 as is_far,
    moves.slot_id is not null as is_moved
from results
left join moves on results.slot_id = moves.slot_id
inner join identified on coalesce(moves.played_slot_id, results.slot_id) = identified.slot_id
