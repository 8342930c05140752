sources:
  - name: ledger
    description: The append-only record. Python writes it, and no dbt command can change it.
    tables:
      - name: loads
      - name: results
      - name: forecasts
      - name: aliases
      - name: rejected

  - name: predictions
    schema: model
    description: The latest retrain's walk-forward forecasts.
    tables:
      - name: backtest
