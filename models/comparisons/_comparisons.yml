models:
  - name: benchmark_pairs
    description: One row for each settled forecast and each benchmark's forecast of the same match.
  - name: calibration_errors
    description: One row per forecaster, basis, scope and outcome, with its ten-bin calibration error.
  - name: isotonic_levels
    description: >-
      The isotonic regression of outcomes on probabilities rounded to 0.01. One row per forecaster, basis,
      scope, outcome and level.
  - name: expected_gaps
    description: >-
      One row per forecaster with a live record and rival, with the gap that its earlier record gives reason
      to expect.
