with recursive shapes as (
    select
        *,
        even_meetings is null and not has_play_offs
        and (is_grouped or repeat_n > {{ var('play_off_share') }} * double_round_n) as is_uneven
    from {{ ref('season_shapes') }}
),

with_neighbours as (
    select
        *,
        lag(club_n) over in_order as earlier_club_n,
        lag(even_meetings) over in_order as earlier_meetings,
        lag(is_uneven) over in_order as was_uneven,
        -- It has been left behind if a later one has begun, or is listed while this has no fixtures.
        count(last_result_date) over later = 0 and (count(*) over later = 0 or scheduled_n > 0) as is_current
    from shapes
    window
        in_order as (partition by competition order by first_date, season),
        later as (in_order rows between 1 following and unbounded following)
),

current_seasons as (
    select
        with_neighbours.*,
        competitions.is_cup,
        coalesce(with_neighbours.was_uneven, known.has_uneven_format, false) as is_usually_uneven,
        -- Half of a double round robin looks like a single one, until a fixture list shows that it is all.
        coalesce(
            with_neighbours.even_meetings >= with_neighbours.earlier_meetings
            or with_neighbours.scheduled_n >= with_neighbours.club_n,
            false
        ) and with_neighbours.even_meetings is not null as is_listed_whole
    from with_neighbours
    inner join {{ ref('competitions') }} as competitions
        on with_neighbours.competition = competitions.competition
    left join {{ ref('stg_known_competitions') }} as known on with_neighbours.competition = known.competition
    where with_neighbours.is_current
),

pairs as (
    select pairs.*
    from {{ ref('season_pairs') }} as pairs
    inner join current_seasons
        on pairs.competition = current_seasons.competition and pairs.season = current_seasons.season
    where not current_seasons.is_cup
),

-- The clubs that a chain of matches joins to one of them.
joined as (
    select
        competition,
        season,
        min(home_team_id) as team_id
    from pairs
    group by all
    union
    select
        pairs.competition,
        pairs.season,
        unnest([pairs.home_team_id, pairs.away_team_id]) as team_id
    from joined
    inner join pairs
        on
            joined.competition = pairs.competition and joined.season = pairs.season
            and joined.team_id in (pairs.home_team_id, pairs.away_team_id)
),

told as (
    select
        *,
        case when is_listed_whole then even_meetings else coalesce(earlier_meetings, 2) end as meetings,
        (meetings + 1) // 2 as most_hosted,
        club_n = (
            select count(*) from joined
            where joined.competition = current_seasons.competition and joined.season = current_seasons.season
        ) as is_joined
    from current_seasons
)

select
    competition,
    season,
    is_listed_whole,
    meetings,
    case
        when is_cup then 'it is a cup or a tournament'
        when is_usually_uneven and was_uneven then 'its last season had a split, play-offs or conferences'
        when is_usually_uneven then 'it is known to have a split, play-offs or conferences'
        when is_grouped or (not is_joined and fewest_matches >= 5)
            then 'its clubs play in groups or conferences'
        when
            not is_listed_whole and not has_play_offs and (
                select
                    count(*) filter (where pairs.played_n > told.most_hosted) > 0
                    or count(*) filter (where pairs.played_n + pairs.scheduled_n > told.most_hosted) > 2
                from pairs
                where pairs.competition = told.competition and pairs.season = told.season
            )
            then 'some clubs meet more often than a round robin allows, as after a split or in play-offs'
        -- Ten rounds are listed ahead, and everyone meets and has as many matches: that is the whole list.
        when
            even_meetings is null and earlier_meetings is null and scheduled_n >= 5 * club_n
            and 2 * met_n = double_round_n and fewest_matches = most_matches
            then 'its fixtures have some clubs meet more often than others, as in conferences'
        when not is_listed_whole and meetings % 2 = 1
            then 'its clubs meet an odd number of times, so it needs the whole list of fixtures'
        when most_matches - fewest_matches > {{ var('most_matches_in_hand') }}
            then 'some clubs have far fewer matches than others: one may have two names'
        when club_n != coalesce(earlier_club_n, 0) and (not is_joined or fewest_matches < 2)
            then 'too few of its matches are loaded to know its clubs'
    end as reason
from told
