with match_rows as (
    select * from {{ ref('match_rows') }}
    where has_competition
),

spans as (
    select
        competition,
        bool_or(is_known_competition) as is_known,
        min(kickoff_date) as first_date,
        max(kickoff_date) as last_date
    from match_rows
    group by all
),

shared as (
    select
        mine.competition,
        theirs.competition as other,
        count(distinct mine.match_id) as shared_count
    from match_rows as mine
    inner join
        match_rows as theirs
        on mine.match_id = theirs.match_id and mine.competition != theirs.competition
    where
        not mine.is_known_competition
        and (theirs.is_known_competition or theirs.competition < mine.competition)
    group by all
),

counted as (
    select
        shared.competition,
        shared.other,
        shared.shared_count,
        count(distinct match_rows.match_id) as row_count
    from shared
    inner join spans on shared.other = spans.competition
    inner join match_rows
        on
            shared.competition = match_rows.competition
            and match_rows.kickoff_date >= spans.first_date - {{ var('match_window_days') }}
            and match_rows.kickoff_date <= spans.last_date + {{ var('match_window_days') }}
    group by all
),

-- A fixture on which the two disagree is not joined, and may only be a slip.
disputed as (
    select
        labels,
        count(*) as disputed_count
    from {{ ref('meeting_pairs') }}
    where is_disputed and days_apart <= {{ var('same_day_window_days') }}
    group by all
),

labels as (
    select * from {{ ref('competition_keys') }}
)

select
    mine.label,
    if(spans.is_known, counted.other, theirs.label) as other_label,
    counted.shared_count,
    counted.row_count
from counted
inner join spans on counted.other = spans.competition
inner join labels as mine on counted.competition = mine.competition
inner join labels as theirs on counted.other = theirs.competition
left join disputed on list_sort([counted.competition, counted.other]) = disputed.labels
anti join {{ ref('stg_aliases') }} as undone
    on
        undone.kind = 'competition' and undone.action = 'undo' and undone.is_active
        and list_has_all(mine.keys || theirs.keys, [undone.name_key, undone.paired_key])
where
    counted.shared_count >= 2 * coalesce(disputed.disputed_count, 1)
    and counted.shared_count + coalesce(disputed.disputed_count, 0) >= 0.8 * counted.row_count
qualify
    row_number() over (partition by counted.competition order by counted.shared_count desc, counted.other asc)
    = 1
