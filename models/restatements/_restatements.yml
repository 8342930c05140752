models:
  - name: live_forecasts
    description: One row per forecast that is or once was live, beside its match.
  - name: excluded_forecasts
    description: One row per such forecast that does not count for a reason of its own.
  - name: target_states
    description: >-
      One row per target that has live forecasts or could come to, with what its match now gives them.
  - name: new_forecast_notes
    description: One row per live forecast whose exclusion differs from the ledger's last note of it.
  - name: new_target_notes
    description: >-
      One row per target whose state differs from the ledger's last note of it, or that has a new forecast
      note. The last step of a write appends both kinds.
  - name: forecast_histories
    description: >-
      One row per note and live forecast of its target, with what the warehouse then said of that forecast.
      Targets that only waited and were settled are left out.
