exposures:
  - name: name_pairing
    label: Pairing names
    type: application
    description: >-
      The last step of a write reads these, and appends the pairs that it finds to `ledger.aliases`. They are
      built first, and again after each new pair.
    owner: &owner {name: Fulltime}
    depends_on:
      - ref('listings')
      - ref('schedule_overlaps')
      - ref('competition_overlaps')

  - name: training
    label: fulltime retrain and predict
    type: ml
    description: The meta-learner learns from these, and stores its forecasts in the `model` schema and the ledger.
    owner: *owner
    depends_on:
      - ref('training_matches')
      - ref('usable_forecasts')

  - name: scorecard
    label: fulltime score and compare
    type: application
    description: The terminal's figures, through the table macros that `head_to_head` stores in the warehouse.
    owner: *owner
    depends_on:
      - ref('score_sums')
      - ref('settled_forecasts')
      - ref('head_to_head')

  - name: site
    label: fulltime report
    type: dashboard
    description: The static site that publishes the track record.
    owner: *owner
    depends_on:
      - ref('forecast_record')
      - ref('forecast_coverage')
      - ref('settled_forecasts')
      - ref('brier_scores')
      - ref('accuracy_rates')
      - ref('calibration_bins')
      - ref('brier_decomposition')
      - ref('head_to_head')
      - ref('gap_history')
      - ref('drift')
      - ref('confidence_bands')
      - ref('lead_time_scores')
      - ref('model_version_scores')
      - ref('biggest_surprises')
      - ref('upcoming_forecasts')
      - ref('loads')
      - ref('corrections')
      - ref('aliases')
      - ref('warehouse_status')
