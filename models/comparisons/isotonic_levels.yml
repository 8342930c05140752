models:
  - name: isotonic_levels
    description: >-
      The isotonic regression of outcomes on probabilities rounded to 0.01. One row per forecaster, basis,
      scope, outcome and level.
