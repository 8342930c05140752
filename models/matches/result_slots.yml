unit_tests:
  - name: two_results_in_one_file_stay_apart_and_another_file_joins_the_nearest
    model: result_slots
    given:
      - input: ref('result_rows')
        format: csv
        rows: |
          row_id,load_id,kickoff_date,competition
          1,1,2024-01-06,Cup
          2,1,2024-01-09,League
          3,2,2024-01-08,Other
          4,1,2024-03-02,League
          5,2,2024-03-03,Other
      - input: ref('result_islands')
        format: csv
        rows: |
          row_id,load_id,island_id,kickoff_date
          1,1,1,2024-01-06
          2,1,1,2024-01-09
          3,2,1,2024-01-08
          4,1,4,2024-03-02
          5,2,4,2024-03-03
    expect:
      format: csv
      rows: |
        row_id,slot_id
        1,1
        2,2
        3,2
        4,4
        5,4
