models:
  - name: result_rows
    description: One row per standing result or fixture, with its clubs, competition and season resolved.
  - name: result_islands
    description: >-
      One row per result row, with its island: a run of the same two clubs' rows with no gap over
      `match_window_days`. Only rows of one island can be the same match.
  - name: result_slots
    description: >-
      One row per result row, with its slot: the rows of an island that are the same match.
  - name: match_rows
    description: >-
      One row per standing result or fixture, with its match. `priority` orders a match's rows: results before
      fixtures, then by source, then newest first.
  - name: source_outcomes
    description: >-
      One row per match and source, with what that source now says became of it: its newest row that says
      anything.
  - name: match_deadlines
    description: >-
      One row per match, with the earliest kickoff that any load gave within `match_window_days` of the day
      played.
  - name: match_facts
    description: >-
      One row per match with its statistics and prices, field by field from its best row that has them: a
      blank never replaces a value. A view, so that a query pays only for the columns it reads.
  - name: market_probabilities
    description: One row per match and market, with the probabilities that its odds imply.
  - name: key_holders
    description: >-
      One row per load and result row or team label, with the key of its match or club. `retract` reads it, to
      hand the keys on to what stays.

unit_tests:
  - name: two_results_in_one_file_stay_apart_and_another_file_joins_the_nearest
    model: result_slots
    overrides: &defaults
      vars: {match_window_days: 3}
    given:
      - input: ref('fulltime', 'result_rows')
        format: csv
        rows: |
          row_id,load_id,kickoff_date,competition,is_result,home_goals,away_goals
          1,1,2024-01-06,Cup,true,1,0
          2,1,2024-01-09,League,true,1,0
          3,2,2024-01-08,Other,true,1,0
      - input: ref('fulltime', 'result_islands')
        format: csv
        rows: |
          row_id,load_id,kickoff_date,island_id
          1,1,2024-01-06,1
          2,1,2024-01-09,1
          3,2,2024-01-08,1
    expect:
      rows: [{row_id: 1, slot_id: 1}, {row_id: 2, slot_id: 2}, {row_id: 3, slot_id: 2}]

  - name: a_kickoff_is_put_back_only_before_it_passes
    model: match_deadlines
    overrides: *defaults
    given:
      - input: ref('fulltime', 'match_rows')
        format: csv
        rows: |
          match_id,load_id,recorded_at,kickoff_date,kickoff_at,has_forecasts,is_far,is_moved
          1,1,2024-03-01 09:00:00,2024-03-09,2024-03-09 15:00:00,false,false,false
          1,2,2024-03-09 12:00:00,2024-03-09,2024-03-09 20:00:00,false,false,false
          2,1,2024-03-01 09:00:00,2024-03-09,2024-03-09 15:00:00,false,false,false
          2,3,2024-03-09 16:00:00,2024-03-09,2024-03-09 20:00:00,false,false,false
          3,1,2024-03-01 09:00:00,2024-03-09,,false,false,false
      - {input: "ref('fulltime', 'stg_results')", rows: []}
      - {input: "ref('fulltime', 'team_spellings')", rows: []}
    expect:
      format: csv
      rows: |
        match_id,deadline_at,live_before_at
        1,2024-03-09 20:00:00,2024-03-09 20:00:00
        2,2024-03-09 15:00:00,2024-03-09 15:00:00
        3,2024-03-10 00:00:00,2024-03-08 10:00:00
