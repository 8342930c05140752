models:
  - name: restatements
    description: >-
      What has changed on a live record since the warehouse first said it? One row per live forecast, change
      and field. A result arriving and a revision in time are not changes.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: restatements_key
          arguments: {columns: [row_id, step, field]}
    columns:
      - name: forecaster
        data_type: string
        description: '{{ doc("forecaster") }}'
      - name: match_id
        data_type: bigint
        description: Its match now, else the one that it had. Null if it has none and had none then.
      - name: competition
        data_type: string
        description: '{{ doc("competition") }}'
      - name: season
        data_type: string
        description: '{{ doc("season") }}'
      - name: match_date
        data_type: date
        description: '{{ doc("match_date") }}'
      - name: home_team
        data_type: string
        description: '{{ doc("home_team") }}'
      - name: away_team
        data_type: string
        description: '{{ doc("away_team") }}'
      - name: field
        data_type: string
        description: >-
          `basis`, `status`, `score` or `market`.
      - name: old_value
        data_type: string
        description: What the warehouse said before. A market is its probabilities of home, draw and away.
      - name: new_value
        data_type: string
        description: What it said after.
      - name: load_id
        data_type: integer
        description: The load that caused it. Null if a seed or a setting did.
      - name: recorded_at
        data_type: timestamp
        description: When that load was recorded (UTC).
      - name: row_id
        data_type: bigint
        description: The forecast's row in `ledger.forecasts`.
      - name: step
        data_type: bigint
        description: Orders one forecast's changes.
