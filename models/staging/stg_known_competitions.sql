select
    competition,
    competition_name,
    country,
    tier::integer as tier,
    is_calendar_year::boolean as is_calendar_year,
    list_append(string_split(labels, '|'), competition) as labels
from {{ ref('known_competitions') }}
