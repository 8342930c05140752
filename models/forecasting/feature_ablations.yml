models:
  - name: feature_ablations
    description: >-
      What does each feature family add? One row per `retrain --ablation`, meta-learner and family.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: feature_ablations_key
          arguments: {columns: [run_id, forecaster, family]}
    columns:
      - name: run_id
        data_type: integer
        description: The retrain, as in `model_runs`.
      - name: forecaster
        data_type: text
        description: The meta-learner.
      - name: family
        data_type: text
        description: The features left out.
      - name: matches
        data_type: integer
        description: Matches scored.
      - name: brier_added
        data_type: double
        description: How much the stack's walk-forward Brier score rises without them. Above 0, they help.
