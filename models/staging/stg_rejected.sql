-- One row per bad row that a load skipped.
select * from {{ source('ledger', 'rejected') }}
