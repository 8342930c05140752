with matches as (
    select *, {{ result_text() }} as kept_value from {{ ref('matches') }}
),

statements as (
    select match_id, source, {{ result_text() }} as value from {{ ref('source_outcomes') }}
)

select
    matches.match_id,
    matches.competition,
    matches.match_date,
    matches.home_team,
    matches.away_team,
    matches.kept_value,
    statements.source as overruled_source,
    statements.value as overruled_value,
    matches.sources
from matches
inner join statements on matches.match_id = statements.match_id
where statements.value != matches.kept_value
