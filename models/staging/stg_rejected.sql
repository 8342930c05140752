{{ config(materialized='ephemeral') }}

select * from {{ source('ledger', 'rejected') }}
