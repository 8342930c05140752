models:
  - name: drift
    description: >-
      Is the live record worse than the backtest gave reason to expect? One row per forecaster with a live
      record, rival, rival basis and shared match day.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: drift_key
          arguments:
            columns: [forecaster, rival, rival_basis, match_date]
            by_forecaster: true
    columns:
      - name: forecaster
        data_type: string
        description: '{{ doc("forecaster") }}'
      - name: rival
        data_type: string
        description: '{{ doc("score_rival") }}'
      - name: rival_basis
        data_type: string
        description: '{{ doc("score_rival_basis") }}'
      - name: match_date
        data_type: date
        description: A day on which they shared a match.
      - name: cumulative_n
        data_type: bigint
        description: Shared matches up to and including that day.
      - name: rolling_n
        data_type: bigint
        description: Shared matches in the latest `rolling_match_days`.
      - name: rolling_diff
        data_type: double
        description: Mean Brier score minus the rival's over the latest `rolling_match_days`.
      - name: diff_low
        data_type: double
        description: >-
          The highest anytime-valid lower bound on the mean live gap, over stretches that end on that day.
          Null under 20 match days.
      - name: expected_basis
        data_type: string
        description: >-
          The record that sets the expectation: `backtest`, else `imported`. Null if neither has 20 match
          days before the live record began.
      - name: expected_diff
        data_type: double
        description: >-
          That record's mean gap to the rival over its last `expected_match_days` before the live record. Null
          without such a record.
      - name: expected_high
        data_type: double
        description: Upper end of the 95% t interval of `expected_diff`. Null without such a record.
      - name: is_drifting
        data_type: boolean
        description: True if `diff_low` is above `expected_high`. Null if either is null.
