models:
  - name: confidence_bands
    description: >-
      What did each level of stated confidence achieve? One row per forecaster, basis and band. Forecasts
      without a confidence are left out.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: confidence_bands_key
          arguments:
            columns: [forecaster, basis, confidence_from]
            by_forecaster: true
    columns:
      - name: forecaster
        data_type: string
        description: '{{ doc("forecaster") }}'
      - name: basis
        data_type: string
        description: '{{ doc("basis") }}'
      - name: confidence_from
        data_type: bigint
        description: "Lower edge of the band, included: 0, 20, 40, 60 or 80."
      - name: confidence_to
        data_type: bigint
        description: Upper edge of the band, excluded except for 100.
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
