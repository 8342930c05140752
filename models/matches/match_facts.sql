{{ config(materialized='view') }}

with measures as (
    select
        {% for column in (measure_columns() if execute else []) -%}
            arg_min({{ turned(column.name, 'results', 'listed.is_reversed') }}, listed.priority)
                as {{ column.name }},
        {% endfor -%}
        {% for price in ['odds', 'closing_odds'] -%}
            arg_min(listed.authority != 'published', listed.priority)
            filter (where results.{{ price }}_home is not null) as is_own_{{ price }},
        {% endfor -%}
        listed.match_id
    from {{ ref('match_rows') }} as listed
    inner join {{ ref('stg_results') }} as results on listed.row_id = results.row_id
    where not listed.is_moved
    group by listed.match_id
)

select
    matches.*,
    competitions.country,
    competitions.tier,
    -- DuckDB 1.1 cannot open a file with a view that qualifies an excluded column.
    measures.* exclude (match_id)  -- noqa: RF02
from {{ ref('matches') }} as matches
inner join {{ ref('competitions') }} as competitions on matches.competition = competitions.competition
inner join measures on matches.match_id = measures.match_id
