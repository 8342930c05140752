models:
  - name: stg_loads
    description: >-
      One row per load, with when it was retracted. A table, so that the views over the ledger show what the
      last build saw and nothing newer.
  - name: stg_repeats
    description: >-
      One row per run of stored rows that a later load gave again. A row's id plus `shift` is its place in that load.
  - name: stg_repeated_rows
    description: >-
      One row per stored result that several loads gave, and per such forecast whose own load is retracted. It
      belongs to the first of those loads that stands, and is retracted only when they all are.
  - name: stg_forecaster_decisions
    description: One row per merge, split or hiding of a forecaster's name.
  - name: stg_target_notes
    description: One row each time that what the warehouse says of a live forecast's target changed.
  - name: stg_forecast_notes
    description: One row each time that a live forecast stopped counting, or counted again.
  - name: stg_results
    description: >-
      One row per stored result or fixture, from the ledger and the seeds. Retracted ones stay, and are
      marked. Odds that cannot be right are null.
  - name: stg_forecasts
    description: >-
      One row per stored forecast, from the ledger and the seeds. Retracted ones stay, and are marked.
  - name: stg_aliases
    description: >-
      One row per alias entry. An undo cancels the earlier entries for its two names, in either order.
  - name: stg_rejected
    description: One row per bad row that a load skipped.
  - name: stg_seed_results
    description: One row per line of `seeds/results.csv`, typed and checked. A bad line stops the build.
  - name: stg_seed_forecasts
    description: One row per line of `seeds/forecasts.csv`, typed and checked. A bad line stops the build.
  - name: stg_sample
    description: >-
      One row, which says whether the sample is shown. It is only while nothing of the user's own is stored.
  - name: stg_known_competitions
    description: One row per competition that Fulltime knows, with the labels that mean it.
  - name: stg_known_renames
    description: One row per club that is known to have changed its name, as name keys.
  - name: stg_backtest
    description: One row per match and built-in forecaster, from the latest retrain.
  - name: stg_positions
    description: The source `model.positions`, as it stands.

  - name: stg_points
    description: The source `model.points`, as it stands.

  - name: stg_rankings
    description: The source `model.rankings`, as it stands.

  - name: stg_ratings
    description: One row per finished match, with the ratings before it.
  - name: stg_upcoming
    description: One row per fixture and built-in forecaster, from the latest `retrain` or `predict`.
  - name: stg_runs
    description: One row per retrain.
  - name: stg_calibrations
    description: One row per retrain, meta-learner and calibration method.
  - name: stg_ablations
    description: One row per retrain with `--ablation`, meta-learner and feature family.
  - name: stg_kept_keys
    description: One row per result row or team label that took over a key when a load was retracted.
