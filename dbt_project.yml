name: fulltime
version: "0.1.1"
profile: fulltime
require-dbt-version: ">=1.11.0"

test-paths: [tests/dbt]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false
  # Writing logs/dbt.log takes a tenth of a small build. `--log-level-file debug` turns it back on.
  log_level_file: none

query-comment: null

on-run-start:
  - "{{ create_storage() }}"

models:
  fulltime:
    +materialized: table
    scores:
      +materialized: view
      +tags: [portable]
    comparisons:
      +materialized: view
    staging:
      +schema: internal
      +materialized: view
    matches:
      +schema: internal
    settlement:
      +schema: internal
      +tags: [portable]
    features:
      +schema: internal
      +materialized: view
    forecasting:
      +materialized: view
    audit:
      +materialized: view

seeds:
  fulltime:
    +schema: internal
