models:
  - name: loads
    description: >-
      What was put in the ledger, when, and from where? One row per load.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: loads_key
          arguments: {columns: [load_id]}
    columns:
      - name: load_id
        data_type: integer
        description: The load's place in the chain, from 1.
      - name: kind
        data_type: string
        description: '{{ doc("load_kind") }}'
      - name: recorded_at
        data_type: timestamp
        description: The ledger's clock (UTC).
      - name: source
        data_type: string
        description: >-
          As in `matches.sources`, or `fulltime` for its own forecasts. Null for other kinds.
      - name: layout
        data_type: string
        description: How the file was read. Null unless it is a file.
      - name: file_name
        data_type: string
        description: The file's name, with any folders below the one loaded.
      - name: file_sha256
        data_type: string
        description: The SHA-256 of the file's bytes.
      - name: options
        data_type: string
        description: The options it was loaded with, as JSON.
      - name: rows_added
        data_type: bigint
        description: Rows stored, corrections included.
      - name: rows_known
        data_type: bigint
        description: Rows that it gave and the ledger already held. They are stored once.
      - name: rows_corrected
        data_type: bigint
        description: Added rows that changed a score.
      - name: rows_rejected
        data_type: bigint
        description: Bad rows, kept in `rejected_rows`.
      - name: notes
        data_type: string
        description: What else was left out, with counts. Null if nothing.
      - name: is_retracted
        data_type: boolean
        description: True if a later load withdrew it.
      - name: retracts_load_id
        data_type: integer
        description: For a retraction, the load it withdrew.
      - name: reason
        data_type: string
        description: For a retraction, an overrule or a reset of the clock, why.
      - name: hash
        data_type: string
        description: The chain's head after this load.
      - name: is_overrule
        data_type: boolean
        description: True if its rows outrank every source.
      - name: format_version
        data_type: integer
        description: The ledger format that it was stored in.
