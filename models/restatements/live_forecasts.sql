{{ config(materialized='ephemeral') }}

-- The first condition changes no result. It spares a warehouse of imported forecasts from reading them.
select * from {{ ref('screened_forecasts') }}
where may_have_live and is_live
