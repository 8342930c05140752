with schedules as (
    select * from {{ ref('schedules') }}
)

select
    mine.seniority,
    mine.label,
    theirs.seniority as other_seniority,
    theirs.label as other_label,
    theirs.source as other_source
from schedules as mine
inner join schedules as theirs
    on
        mine.seniority > theirs.seniority
        and theirs.first_date <= mine.last_date + {{ var('match_window_days') }}
        and mine.first_date <= theirs.last_date + {{ var('match_window_days') }}
where
    mine.may_be_open and theirs.source != 'forecasts'
    -- A publisher spells its clubs one way, until a file brings a name it has not used before.
    and (mine.source != theirs.source or mine.source = 'user' or mine.has_new_names or theirs.has_new_names)
    and (mine.competition = theirs.competition or not (mine.is_known and theirs.is_known))
    and coalesce(mine.country = theirs.country, true)
    and (mine.squad = theirs.squad or mine.label = '' or theirs.label = '')
-- Where its own competition is there to compare with, the others need not be searched.
qualify
    mine.competition = theirs.competition
    or count(*) filter (where mine.competition = theirs.competition and mine.label != '')
        over (partition by mine.seniority, mine.label)
    = 0
