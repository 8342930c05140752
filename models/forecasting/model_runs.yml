models:
  - name: model_runs
    description: >-
      What was each model trained on, and how? One row per retrain. The fitted model itself is JSON in
      `model.runs.model`.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: model_runs_key
          arguments: {columns: [run_id]}
    columns:
      - name: run_id
        data_type: integer
        description: The retrain, counting from 1.
      - name: trained_at
        data_type: timestamp
        description: When it ran, in UTC.
      - name: model_version
        data_type: text
        description: A hash of the fitted model. Its forecasts carry it.
      - name: training_cutoff_date
        data_type: date
        description: The day of the last result it learned from.
      - name: matches
        data_type: integer
        description: Finished matches it learned from.
      - name: input_hash
        data_type: text
        description: SHA-256 of its inputs.
      - name: is_sample
        data_type: boolean
        description: Whether it learned from the synthetic sample.
      - name: has_lightgbm
        data_type: boolean
        description: False where LightGBM could not be loaded and the stack ran alone.
      - name: is_current
        data_type: boolean
        description: Whether it is the latest, which `predict` uses.
      - name: settings
        data_type: text
        description: The seed, options and settings, as JSON.
