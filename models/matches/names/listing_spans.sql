-- One row per listing, from which Python sees whether any two could hold the same matches.
select
    rank,
    source,
    label,
    min(competition) as competition,
    if(count(distinct country) = 1, min(country), null) as country,
    min(squad) as squad,
    bool_and(is_known) as is_known,
    min(listed_date) - date '1970-01-01' as first_day,
    max(listed_date) - date '1970-01-01' as last_day,
    bool_or(is_open) as has_open_rows
from {{ ref('listings') }}
group by rank, source, label
