{{ config(materialized='ephemeral') }}

select * from {{ source('ledger', 'forecast_notes') }}
