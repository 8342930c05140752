with recursive mends as (
    select * from {{ ref('mended_rows') }}
),

-- A row may have been mended more than once.
mended as (
    select
        mends.row_id,
        slots.slot_id
    from mends
    inner join {{ ref('result_slots') }} as slots on mends.mended_row_id = slots.row_id
    union all
    select
        mends.row_id,
        mended.slot_id
    from mends
    inner join mended on mends.mended_row_id = mended.row_id
),

results as (
    select
        results.*,
        coalesce(slots.slot_id, mended.slot_id) as slot_id,
        mended.row_id is not null as is_mended
    from {{ ref('result_rows') }} as results
    left join {{ ref('result_slots') }} as slots on results.row_id = slots.row_id
    left join mended on results.row_id = mended.row_id
),

slots as (
    select
        slot_id,
        min(row_id) as oldest_row_id,
        arg_min(home_team_id, priority) as home_team_id,
        arg_min(away_team_id, priority) as away_team_id,
        coalesce(
            arg_min(kickoff_date, priority) filter (where not is_mended and (is_result or tier = 0)),
            arg_min(kickoff_date, priority) filter (where not is_mended)
        ) as match_date,
        arg_min(competition, priority) filter (where has_competition) as competition,
        arg_min(given_season, priority) as given_season,
        arg_min(dated_season, priority) as dated_season,
        bool_or(is_result) as has_result,
        bool_or(status = 'cancelled') as is_cancelled
    from results
    group by all
),

-- A fixture without a result was moved: it is the same clubs' next result in that competition and season.
moves as (
    select
        fixture.slot_id,
        min(fixture.oldest_row_id) as oldest_row_id,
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

matches as (
    select
        slots.slot_id,
        slots.match_date,
        slots.home_team_id,
        slots.away_team_id,
        least(min(slots.oldest_row_id), min(moved_here.oldest_row_id)) as oldest_row_id
    from slots
    anti join moves on slots.slot_id = moves.slot_id
    left join moves as moved_here on slots.slot_id = moved_here.played_slot_id
    group by all
),

-- A match is anchored to its oldest row, so later loads leave its keys alone. If that row was retracted,
-- the others have kept it. Should they since have parted into two matches, the older one has it.
anchored as (
    select
        matches.*,
        case
            when kept.kept_key is null then matches.oldest_row_id
            when matches.oldest_row_id = min(matches.oldest_row_id) over (partition by kept.kept_key)
                then kept.kept_key
            else matches.oldest_row_id
        end as anchor_key
    from matches
    left join {{ ref('stg_kept_keys') }} as kept
        on kept.kind = 'match' and matches.oldest_row_id = kept.holder_id
),

-- The id comes from what that row says, so a file that is retracted and loaded again gives the same ids.
described as (
    select
        anchored.*,
        {{ stable_id(
            'anchor.source, anchor.competition, anchor.country, anchor.kickoff_date, anchor.home_team, anchor.away_team'
        ) }} as description_id,
        row_number() over (partition by description_id order by anchored.anchor_key) as place
    from anchored
    inner join {{ ref('stg_results') }} as anchor on anchored.anchor_key = anchor.row_id
)

select
    case described.place
        when 1 then described.description_id
        else {{ stable_id('described.description_id, described.place') }}
    end as match_id,
    described.anchor_key,
    described.match_date,
    results.home_team_id != described.home_team_id as is_reversed,
    results.* exclude (results.slot_id, results.one_team_id, results.other_team_id) replace (
        described.home_team_id as home_team_id,
        described.away_team_id as away_team_id,
        if(is_reversed, results.away_goals, results.home_goals) as home_goals,
        if(is_reversed, results.home_goals, results.away_goals) as away_goals
    ),
    abs(results.kickoff_date - described.match_date) > {{ var('match_window_days') }} as is_far,
    moves.slot_id is not null or results.is_mended as is_moved
from results
left join moves on results.slot_id = moves.slot_id
inner join described on coalesce(moves.played_slot_id, results.slot_id) = described.slot_id
