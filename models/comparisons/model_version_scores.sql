{{ score_slices(ref('settled_forecasts'), 'model_version') }}
