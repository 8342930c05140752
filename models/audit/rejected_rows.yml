models:
  - name: rejected_rows
    description: >-
      What did `--skip-bad-rows` leave out? One row per bad row.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: rejected_rows_key
          arguments: {columns: [row_id]}
    columns:
      - name: load_id
        data_type: integer
        description: '{{ doc("load_id") }}'
      - name: file_name
        data_type: string
        description: The file it was in.
      - name: sheet
        data_type: string
        description: Its sheet. Null outside a workbook.
      - name: line
        data_type: integer
        description: Its line or row number.
      - name: reason
        data_type: string
        description: What is wrong with it.
      - name: content
        data_type: string
        description: The row's text.
      - name: row_id
        data_type: bigint
        description: Its row in `ledger.rejected`.
