models:
  - name: model_version_scores
    description: Did a new version help? One row per forecaster, basis and model version.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: model_version_scores_key
          arguments:
            columns: [forecaster, basis, model_version]
            by_forecaster: true
    columns:
      - name: forecaster
        data_type: string
        description: '{{ doc("forecaster") }}'
      - name: basis
        data_type: string
        description: '{{ doc("basis") }}'
      - name: model_version
        data_type: string
        description: The version that the forecasts name. Null for those that name none.
      - name: n
        data_type: bigint
        description: '{{ doc("score_n") }}'
      - name: first_date
        data_type: date
        description: '{{ doc("score_first_date") }}'
      - name: last_date
        data_type: date
        description: '{{ doc("score_last_date") }}'
      - name: brier_n
        data_type: bigint
        description: '{{ doc("score_brier_n") }}'
      - name: brier
        data_type: double
        description: '{{ doc("score_brier") }}'
      - name: market_n
        data_type: bigint
        description: '{{ doc("score_market_n") }}'
      - name: market_diff
        data_type: double
        description: '{{ doc("score_market_diff") }}'
      - name: outcome_n
        data_type: bigint
        description: '{{ doc("score_outcome_n") }}'
      - name: outcome_hits
        data_type: bigint
        description: '{{ doc("score_outcome_hits") }}'
      - name: outcome_accuracy
        data_type: double
        description: '{{ doc("score_outcome_accuracy") }}'
      - name: outcome_ci_low
        data_type: double
        description: '{{ doc("score_outcome_ci_low") }}'
      - name: outcome_ci_high
        data_type: double
        description: '{{ doc("score_outcome_ci_high") }}'
      - name: is_outcome_small
        data_type: boolean
        description: '{{ doc("score_is_outcome_small") }}'
      - name: exact_n
        data_type: bigint
        description: '{{ doc("score_exact_n") }}'
      - name: exact_hits
        data_type: bigint
        description: '{{ doc("score_exact_hits") }}'
      - name: exact_accuracy
        data_type: double
        description: '{{ doc("score_exact_accuracy") }}'
      - name: exact_ci_low
        data_type: double
        description: '{{ doc("score_exact_ci_low") }}'
      - name: exact_ci_high
        data_type: double
        description: '{{ doc("score_exact_ci_high") }}'
      - name: is_exact_small
        data_type: boolean
        description: '{{ doc("score_is_exact_small") }}'
      - name: is_small
        data_type: boolean
        description: '{{ doc("score_is_small_brier") }}'
      - name: is_market_small
        data_type: boolean
        description: '{{ doc("score_is_market_small") }}'
      - name: uncertain_n
        data_type: bigint
        description: '{{ doc("uncertain_n") }}'
