models:
  - name: brier_decomposition
    description: >-
      Is the score lost to poor calibration, or to not telling matches apart? One row per forecaster, basis,
      scope and outcome, and one for the three outcomes summed.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: brier_decomposition_key
          arguments:
            columns: [forecaster, basis, scope, competition, season, outcome]
            by_forecaster: true
    columns:
      - name: forecaster
        data_type: string
        description: '{{ doc("forecaster") }}'
      - name: basis
        data_type: string
        description: '{{ doc("basis") }}'
      - name: scope
        data_type: string
        description: '{{ doc("score_scope") }}'
      - name: competition
        data_type: string
        description: '{{ doc("score_competition") }}'
      - name: season
        data_type: string
        description: '{{ doc("score_season") }}'
      - name: outcome
        data_type: string
        description: "`home`, `draw` or `away`, or `all` for their sum."
      - name: n
        data_type: bigint
        description: Settled forecasts that gave probabilities.
      - name: brier
        data_type: double
        description: >-
          Mean squared error of the probabilities rounded to 0.01. It equals `miscalibration -
          discrimination + uncertainty`.
      - name: miscalibration
        data_type: double
        description: What recalibrating by isotonic regression would take off the score. 0 is best.
      - name: discrimination
        data_type: double
        description: >-
          How far the recalibrated forecasts beat always giving the observed share. Higher is better.
      - name: uncertainty
        data_type: double
        description: The score of always giving the observed share. It depends only on the results.
      - name: calibration_error
        data_type: double
        description: >-
          Mean distance between probability and observed rate over ten bins, weighted by count. For `all`,
          the mean of the three.
      - name: calibration_error_if_perfect
        data_type: double
        description: >-
          The calibration error that chance alone would give perfectly calibrated forecasts in the same
          bins.
