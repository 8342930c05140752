models:
  - name: unmatched_names
    description: >-
      Which club names could not be placed? One row per name that only forecasts use, or whose results join
      none in a source that covers the same competition.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: unmatched_names_key
          arguments: {columns: [name]}
    columns:
      - name: name
        data_type: string
        description: The name as spelled.
      - name: name_key
        data_type: string
        description: The name without case, accents, dots or apostrophes.
      - name: row_count
        data_type: bigint
        description: The results, or distinct forecast fixtures, that use it.
      - name: first_date
        data_type: date
        description: The first of them.
      - name: last_date
        data_type: date
        description: The last of them.
      - name: possible_clubs
        data_type: "varchar[]"
        description: Clubs that played its opponents on those dates, likeliest first. Null if none.
