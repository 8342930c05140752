{{ config(materialized='ephemeral') }}

select * from {{ source('model', 'positions') }}
