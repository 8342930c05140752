models:
  - name: gap_history
    description: >-
      When was the gap to a benchmark won or lost? One row per forecaster, basis, rival, rival basis and
      shared match day.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: gap_history_key
          arguments:
            columns: [forecaster, basis, rival, rival_basis, match_date]
            by_forecaster: true
    columns:
      - name: forecaster
        data_type: string
        description: '{{ doc("forecaster") }}'
      - name: basis
        data_type: string
        description: '{{ doc("basis") }}'
      - name: rival
        data_type: string
        description: '{{ doc("score_rival") }}'
      - name: rival_basis
        data_type: string
        description: '{{ doc("score_rival_basis") }}'
      - name: match_date
        data_type: date
        description: A day on which they shared a match.
      - name: match_day
        data_type: bigint
        description: Which of their shared match days this is, from 1.
      - name: day_n
        data_type: bigint
        description: Shared matches on that day.
      - name: day_gap
        data_type: double
        description: The forecaster's Brier scores minus the rival's, summed over that day.
      - name: cumulative_n
        data_type: bigint
        description: Shared matches up to and including that day.
      - name: cumulative_gap
        data_type: double
        description: "`day_gap` summed up to and including that day. Below zero means ahead of the rival."
      - name: rolling_n
        data_type: bigint
        description: Shared matches in the latest `rolling_match_days`.
      - name: rolling_diff
        data_type: double
        description: Mean Brier score minus the rival's over the latest `rolling_match_days`.
