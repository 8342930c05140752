{{ config(materialized='ephemeral') }}

select
    competition,
    min(label) as label,
    min(country) as country,
    list(label_key) || [lower(competition)] as keys
from {{ ref('competition_labels') }}
group by competition
