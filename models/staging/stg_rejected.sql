select * from {{ source('ledger', 'rejected') }}
