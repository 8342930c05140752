with gaps as (
    select
        results.*,
        coalesce(
            results.kickoff_date - lag(results.kickoff_date) over meetings
            > {{ var('same_day_window_days') }},
            true
        )
            as is_first
    from {{ ref('result_rows') }} as results
    anti join {{ ref('mended_rows') }} as mended on results.row_id = mended.row_id
    window meetings as (
        partition by results.one_team_id, results.other_team_id, results.competition
        order by results.kickoff_date, results.row_id
    )
)

select
    row_id,
    last_value(case when is_first then row_id end ignore nulls)
        over (partition by one_team_id, other_team_id, competition order by kickoff_date, row_id)
        as meeting_id
from gaps
