models:
  - name: match_cutoffs
    description: One row per finished or scheduled match, with the first day that its forecast may not know.
  - name: team_form
    description: One row per club and day played, with its recent matches up to the end of that day.
  - name: meeting_form
    description: One row per pair of clubs and day they met, with their recent meetings.
  - name: match_features
    description: One row per finished or scheduled match, with form, rest and head-to-head at its cutoff.
  - name: training_matches
    description: One row per finished or scheduled match, with all that the models read.
  - name: usable_forecasts
    description: One row per loaded forecaster and match that it forecast in time.

unit_tests:
  - name: the_cutoff_is_the_last_tuesday_or_friday
    model: match_cutoffs
    given:
      - input: ref('fulltime', 'matches')
        format: csv
        rows: |
          match_id,match_date,status,home_goals
          1,2031-08-04,finished,1
          2,2031-08-05,finished,1
          3,2031-08-07,finished,1
          4,2031-08-08,scheduled,
          5,2031-08-10,scheduled,
          6,2031-08-10,awarded,
    expect:
      format: csv
      rows: |
        match_id,cutoff_date
        1,2031-08-01
        2,2031-08-05
        3,2031-08-05
        4,2031-08-08
        5,2031-08-08

  - name: features_stop_before_the_cutoff
    model: match_features
    given:
      - input: ref('fulltime', 'match_cutoffs')
        format: csv
        rows: |
          match_id,match_date,cutoff_date,home_team_id,away_team_id
          1,2031-08-11,2031-08-08,2,1
      - input: ref('fulltime', 'team_form')
        format: csv
        rows: |
          team_id,match_date,matches_played,points
          2,2031-08-05,4,1.5
          2,2031-08-08,5,3
      - input: ref('fulltime', 'meeting_form')
        format: csv
        rows: |
          first_team_id,second_team_id,match_date,meetings,first_team_margin
          1,2,2031-03-01,2,0.5
    expect:
      format: csv
      rows: |
        home_form_points,home_rest_days,away_form_points,away_matches_played,meeting_goal_difference
        1.5,6,,0,-0.5
