-- One rule for results and fixtures alike, so a match has the same features before and after it is played.
with team_form as (
    select * from {{ ref('team_form') }}
)

select
    matches.match_id,
    matches.cutoff_date,
    {% for side in ['home', 'away'] -%}
        coalesce({{ side }}.matches_played, 0) as {{ side }}_matches_played,
        matches.match_date - {{ side }}.match_date as {{ side }}_rest_days,
        {{ side }}.points as {{ side }}_form_points,
        {{ side }}.goals_for as {{ side }}_form_goals_for,
        {{ side }}.goals_against as {{ side }}_form_goals_against,
    {% endfor -%}
    coalesce(met.meetings, 0) as meetings,
    met.first_team_margin * sign(matches.away_team_id - matches.home_team_id) as meeting_goal_difference,
    met.draw_rate as meeting_draw_rate
from {{ ref('match_cutoffs') }} as matches
asof left join team_form as home
    on matches.home_team_id = home.team_id and matches.cutoff_date > home.match_date
asof left join team_form as away
    on matches.away_team_id = away.team_id and matches.cutoff_date > away.match_date
asof left join {{ ref('meeting_form') }} as met
    on
        least(matches.home_team_id, matches.away_team_id) = met.first_team_id
        and greatest(matches.home_team_id, matches.away_team_id) = met.second_team_id
        and matches.cutoff_date > met.match_date
