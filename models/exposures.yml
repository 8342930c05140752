exposures:
  - name: name_pairing
    label: Pairing names
    type: application
    description: >-
      The last step of a write reads these, and appends the pairs that it finds to `ledger.aliases`. They are
      built first, and again after each new pair.
    owner: &owner {name: Fulltime}
    depends_on:
      - ref('fulltime', 'listings')
      - ref('fulltime', 'schedule_overlaps')
      - ref('fulltime', 'competition_overlaps')

  - name: noting
    label: Noting what changed
    type: application
    description: After the build, a write appends these to the ledger, from which `restatements` comes.
    owner: *owner
    depends_on:
      - ref('fulltime', 'new_target_notes')
      - ref('fulltime', 'new_forecast_notes')

  - name: training
    label: fulltime retrain and predict
    type: ml
    description: The meta-learner learns from these, and stores its forecasts in the `model` schema and the ledger.
    owner: *owner
    depends_on:
      - ref('fulltime', 'training_matches')
      - ref('fulltime', 'usable_forecasts')
      - ref('fulltime', 'standings')
      - ref('fulltime', 'remaining_matches')

  - name: scorecard
    label: fulltime score and compare
    type: application
    description: The terminal's figures, through the table macros that are stored in the warehouse.
    owner: *owner
    depends_on:
      - ref('fulltime', 'score_sums')
      - ref('fulltime', 'settled_forecasts')
      - ref('fulltime', 'head_to_head')
      - ref('fulltime', 'first_settled_forecasts')

  - name: site
    label: fulltime report
    type: dashboard
    description: The static site that publishes the track record.
    owner: *owner
    depends_on:
      - ref('fulltime', 'forecast_record')
      - ref('fulltime', 'forecast_coverage')
      - ref('fulltime', 'settled_forecasts')
      - ref('fulltime', 'brier_scores')
      - ref('fulltime', 'accuracy_rates')
      - ref('fulltime', 'calibration_bins')
      - ref('fulltime', 'brier_decomposition')
      - ref('fulltime', 'head_to_head')
      - ref('fulltime', 'gap_history')
      - ref('fulltime', 'drift')
      - ref('fulltime', 'confidence_bands')
      - ref('fulltime', 'lead_time_scores')
      - ref('fulltime', 'model_version_scores')
      - ref('fulltime', 'biggest_surprises')
      - ref('fulltime', 'upcoming_forecasts')
      - ref('fulltime', 'season_forecasts')
      - ref('fulltime', 'loads')
      - ref('fulltime', 'restatements')
      - ref('fulltime', 'first_settled_forecasts')
      - ref('fulltime', 'forecasters')
      - ref('fulltime', 'conflicts')
      - ref('fulltime', 'corrections')
      - ref('fulltime', 'aliases')
      - ref('fulltime', 'warehouse_status')
