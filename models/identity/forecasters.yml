models:
  - name: forecasters
    description: >-
      Whose forecasts are stored, and under which names? One row per forecaster.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: forecasters_key
          arguments: {columns: [forecaster]}
    columns:
      - name: forecaster
        data_type: string
        description: >-
          The name that every other mart uses: its first spelling, or what it was merged into.
      - name: stored_n
        data_type: bigint
        description: Its forecasts in the ledger and the seeds, whatever became of them.
      - name: spellings
        data_type: varchar[]
        description: Every name that files gave it.
      - name: merged_names
        data_type: varchar[]
        description: Those of them that a merge brought in. Null if none.
      - name: is_hidden
        data_type: boolean
        description: True if the site leaves it out.
