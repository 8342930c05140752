models:
  - name: aliases
    description: >-
      Which names were paired or parted, and why? One row per alias entry in the ledger.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: aliases_key
          arguments: {columns: [row_id]}
    columns:
      - name: kind
        data_type: string
        description: >-
          `team` or `competition`.
      - name: name
        data_type: string
        description: The name as a file, or the user, spelled it.
      - name: paired_with
        data_type: string
        description: The name it means.
      - name: origin
        data_type: string
        description: >-
          `inferred` from fixtures, or `typed` by the user.
      - name: action
        data_type: string
        description: >-
          `add` or `undo`.
      - name: evidence
        data_type: string
        description: What it rests on.
      - name: is_active
        data_type: boolean
        description: False once it is undone, redone or retracted.
      - name: source
        data_type: string
        description: The source whose spelling it is, or `forecasts`. Null where it holds for all.
      - name: competition
        data_type: string
        description: The competition it was found in, or null.
      - name: load_id
        data_type: integer
        description: '{{ doc("load_id") }}'
      - name: recorded_at
        data_type: timestamp
        description: '{{ doc("recorded_at") }}'
      - name: row_id
        data_type: bigint
        description: Its row in `ledger.aliases`.
