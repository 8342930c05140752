"""Between the warehouse and the models: read the features, then store runs and forecasts."""
