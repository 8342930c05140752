models:
  - name: conflicts
    description: >-
      Where do sources disagree? One row per match and source whose result was overruled.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: conflicts_key
          arguments: {columns: [match_id, overruled_source]}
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
      - name: kept_value
        data_type: string
        description: The score or status that counts.
      - name: overruled_source
        data_type: string
        description: The source that says otherwise.
      - name: overruled_value
        data_type: string
        description: What it says.
      - name: sources
        data_type: string
        description: '{{ doc("sources") }}'
