select
    competition,
    competition_name,
    country,
    tier::integer as tier,
    is_calendar_year::boolean as is_calendar_year,
    calendar_last_date::date as calendar_last_date,
    has_uneven_format::boolean as has_uneven_format,
    list_concat(string_split(labels, '|'), [competition, competition_name]) as labels
from {{ ref('known_competitions') }}
