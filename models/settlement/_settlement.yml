models:
  - name: forecast_targets
    description: >-
      One row per target: the clubs, competition and date that forecasts name. There are far fewer than
      forecasts, so they are resolved first.
  - name: target_matches
    description: >-
      One row per target that fits a match: the nearest of the same clubs within `match_window_days`, else one
      with the sides reversed within `same_day_window_days`. A target without a date looks
      `undated_window_days` ahead.
  - name: resolved_targets
    description: >-
      One row per target, with all that settlement needs of its match, so that each forecast takes a single
      join. `target_status` is the status that the match alone would give.
  - name: timed_forecasts
    description: >-
      One row per stored forecast beside its match, with what can be said of it without looking at other
      forecasts.
  - name: contested_forecasts
    description: The rows of `timed_forecasts` whose forecaster has another forecast for the same match.
  - name: displaced_forecasts
    description: One row per forecast that loses to another by the same forecaster for the same match.
  - name: screened_forecasts
    description: >-
      One row per stored forecast, with the first reason of its own that keeps it from counting, if any.
  - name: derived_forecasts
    description: >-
      One row per forecast that belongs to a match by construction: the backtest's and the two markets'.
  - name: judged_forecasts
    description: >-
      One row per forecast of any kind, with one status: the first that applies.

  - name: dateless_matches
    description: >-
      One row per target with no date of any kind that has a match: its clubs' next one after it was loaded, else
      their only one in the season that it names.

unit_tests:
  - name: a_target_takes_the_nearest_match_and_is_flipped_only_within_a_day
    model: target_matches
    overrides:
      vars: {match_window_days: 3, same_day_window_days: 1, undated_window_days: 14}
    given:
      - {input: "ref('fulltime', 'dateless_matches')", rows: []}
      - input: ref('fulltime', 'forecast_targets')
        format: csv
        rows: |
          target_id,home_key,away_key,target_date,is_undated,competition
          1,ashby,brook,2024-03-06,false,L
          2,ashby,brook,2024-03-05,false,L
          3,brook,ashby,2024-03-08,false,L
          4,brook,ashby,2024-03-07,false,L
          5,ashby,brook,2024-02-24,true,L
          6,ashby,brook,2024-03-11,false,L
      - input: ref('fulltime', 'match_rows')
        format: csv
        rows: |
          match_id,home_team_id,away_team_id,match_date,kickoff_date,is_far,competition,priority
          7,1,2,2024-03-09,2024-03-09,false,L,1
          8,1,2,2024-03-13,2024-03-13,false,L,2
      - input: ref('fulltime', 'team_spellings')
        rows: [{name_key: ashby, team_id: 1}, {name_key: brook, team_id: 2}]
      - {input: "ref('fulltime', 'forecast_labels')", rows: [{label: L, squad: men}]}
      - {input: "ref('fulltime', 'competitions')", rows: [{competition: L, squad: men}]}
    expect:
      format: csv
      rows: |
        target_id,match_id,is_flipped,is_tied
        1,7,false,false
        3,7,true,false
        5,7,false,false
        6,,false,true

  - name: every_forecast_with_a_rival_is_contested
    model: contested_forecasts
    given:
      - input: ref('fulltime', 'timed_forecasts')
        format: csv
        rows: |
          row_id,forecaster,match_number
          1,twice,61
          2,twice,61
          3,twice,60
          4,twice,123
          5,thrice,61
          6,thrice,61
          7,thrice,61
          8,once,61
    expect:
      rows: [{row_id: 1}, {row_id: 2}, {row_id: 5}, {row_id: 6}, {row_id: 7}]

  - name: the_last_live_forecast_counts_and_the_first_imported_load
    model: displaced_forecasts
    given:
      - input: ref('fulltime', 'contested_forecasts')
        format: csv
        rows: |
          row_id,place,load_id,forecaster,is_live,made_at,is_made_late,is_retracted,is_two_way
          1,1,1,live,true,,false,false,false
          2,2,2,live,true,,false,false,false
          3,3,3,live,false,,false,false,false
          4,4,3,log,false,2024-08-17 12:00:00,false,false,false
          5,5,3,log,false,2024-08-17 11:00:00,false,false,false
          6,6,3,log,false,2024-08-17 16:00:00,true,false,false
      - {input: "ref('fulltime', 'stg_repeats')", rows: []}
    expect:
      format: csv
      rows: |
        row_id,is_loaded_late,is_superseded
        1,false,true
        3,true,false
        5,false,true
        6,false,true

  - name: the_first_status_that_applies_counts
    model: judged_forecasts
    given:
      - input: ref('fulltime', 'screened_forecasts')
        format: csv
        rows: |
          row_id,exclusion,target_status
          1,retracted,unmatched
          2,two-way,unmatched
          3,made late,unmatched
          4,made late,settled
          5,superseded,settled
          6,,pending
          7,,settled
      - {input: "ref('fulltime', 'derived_forecasts')", rows: []}
      - {input: "ref('fulltime', 'matches')", rows: []}
    expect:
      format: csv
      rows: |
        row_id,status
        1,retracted
        2,void
        3,unmatched
        4,late
        5,superseded
        6,pending
        7,settled
