models:
  - name: model_calibrations
    description: >-
      Did calibration help? One row per retrain, meta-learner and method. Each method is fitted on earlier
      out-of-fold forecasts and scored on later ones. A meta-learner with under 600 forecasts has no rows.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: model_calibrations_key
          arguments: {columns: [run_id, forecaster, method]}
    columns:
      - name: run_id
        data_type: integer
        description: The retrain, as in `model_runs`.
      - name: forecaster
        data_type: text
        description: The meta-learner.
      - name: method
        data_type: text
        description: One of none, temperature and isotonic.
      - name: matches
        data_type: integer
        description: Forecasts scored.
      - name: brier_before
        data_type: double
        description: Their Brier score without calibration.
      - name: brier_after
        data_type: double
        description: Their Brier score with this method.
      - name: is_chosen
        data_type: boolean
        description: Whether the current model uses it. A method must win by three standard errors.
