unit_tests:
  - name: the_last_live_forecast_counts_and_the_first_imported_load
    model: displaced_forecasts
    given:
      - input: ref('timed_forecasts')
        format: sql
        rows: |
          select
              *, 7 as target_number, 0 as target_block, 8 as target_bit,
              false as is_retracted, false as is_two_way, true as is_playable
          from (
              values
              (1, 1, 'live', true, null, false),
              (2, 2, 'live', true, null, false),
              (3, 3, 'live', false, null, false),
              (4, 3, 'log', false, timestamp '2024-08-17 12:00', false),
              (5, 3, 'log', false, timestamp '2024-08-17 11:00', false),
              (6, 3, 'log', false, timestamp '2024-08-17 16:00', true)
          ) as given (row_id, load_id, forecaster, is_live, made_at, is_made_late)
    expect:
      rows:
        - {row_id: 1, is_loaded_late: false}
        - {row_id: 3, is_loaded_late: true}
        - {row_id: 5, is_loaded_late: false}
        - {row_id: 6, is_loaded_late: false}
