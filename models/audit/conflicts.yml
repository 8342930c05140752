models:
  - name: conflicts
    description: >-
      Where do files disagree? One row per match, source and result that does not count, or that is suspect.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: conflicts_key
          arguments: {columns: [match_id, kind, overruled_source, overruled_value]}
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
      - name: kind
        data_type: string
        description: >-
          `result` (another result for this match), `other competition` (an own file has these clubs on this
          day under another label, as a match of its own) or `suspected repeat` (the same result stands on an
          earlier day, and both count).
      - name: load_id
        data_type: integer
        description: The last load that gave the other result. Null unless the kind is `result`.
