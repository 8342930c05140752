models:
  - name: warehouse_status
    description: >-
      What do the marts reflect? One row, or none while a build is owed.
    config:
      contract: {enforced: true}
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
