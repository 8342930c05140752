models:
  - name: outcome_forecasts
    description: Three rows for each settled forecast with probabilities, one for each outcome.
