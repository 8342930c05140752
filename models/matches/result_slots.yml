unit_tests:
  - name: two_results_in_one_file_stay_apart_and_another_file_joins_the_nearest
    model: result_slots
    given:
      - input: ref('result_rows')
        format: sql
        rows: |
          select *, null as kickoff_at, true as is_result, 1 as home_goals, 0 as away_goals
          from (
              values
              (1, 1, date '2024-01-06', 'Cup'),
              (2, 1, date '2024-01-09', 'League'),
              (3, 2, date '2024-01-08', 'Other')
          ) as given (row_id, load_id, kickoff_date, competition)
      - input: ref('result_islands')
        format: sql
        rows: |
          from (values (1, 1, date '2024-01-06', 1), (2, 1, date '2024-01-09', 1), (3, 2, date '2024-01-08', 1))
              as given (row_id, load_id, kickoff_date, island_id)
    expect:
      format: sql
      rows: from (values (1, 1), (2, 2), (3, 2)) as expected (row_id, slot_id)
