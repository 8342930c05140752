models:
  - name: warehouse_status
    description: >-
      What do the marts reflect? One row, or none while a build is owed.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: warehouse_status_key
          arguments: {columns: [version]}
    columns:
      - name: is_sample
        data_type: boolean
        description: True while the marts hold the synthetic sample.
      - name: head_hash
        data_type: string
        description: The ledger's head at the build. Null for an empty ledger.
      - name: last_load_id
        data_type: integer
        description: The last load in the build. Null for an empty ledger.
      - name: built_at
        data_type: timestamp
        description: When the build ran (UTC).
      - name: last_run_id
        data_type: integer
        description: The last retrain in the build. Null before the first.
      - name: version
        data_type: string
        description: The release of Fulltime that built the marts.
      - name: project
        data_type: string
        description: A hash of the folder of the dbt project that `fulltime` built with. Null after plain dbt.
      - name: defined_at
        data_type: timestamp
        description: When dbt started, by the host's clock (UTC). Project files edited later are not reflected.
      - name: expires_at
        data_type: timestamp
        description: When the next forecast whose match is not loaded turns `unmatched` (UTC). Null if none will.
