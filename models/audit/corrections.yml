models:
  - name: corrections
    description: >-
      What did a source change its mind about? One row per change to a match's result, date, time or sides.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: corrections_key
          arguments: {columns: [row_id, load_id, field]}
    columns:
      - name: match_id
        data_type: bigint
        description: '{{ doc("match_id") }}'
      - name: competition
        data_type: string
        description: '{{ doc("competition") }}'
      - name: match_date
        data_type: date
        description: '{{ doc("match_date") }}'
      - name: home_team
        data_type: string
        description: '{{ doc("home_team") }}'
      - name: away_team
        data_type: string
        description: '{{ doc("away_team") }}'
      - name: source
        data_type: string
        description: '{{ doc("source") }}'
      - name: field
        data_type: string
        description: >-
          `result`, `date`, `time` or `sides`.
      - name: old_value
        data_type: string
        description: What the source said before.
      - name: new_value
        data_type: string
        description: What it said in this load.
      - name: load_id
        data_type: integer
        description: '{{ doc("load_id") }}'
      - name: recorded_at
        data_type: timestamp
        description: '{{ doc("recorded_at") }}'
      - name: row_id
        data_type: bigint
        description: The row of `ledger.results` that gave the new value.
