{{ config(materialized='ephemeral') }}

select * from {{ source('ledger', 'target_notes') }}
