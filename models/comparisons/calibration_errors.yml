models:
  - name: calibration_errors
    description: The ten-bin calibration error for each forecaster, basis, scope and outcome.
