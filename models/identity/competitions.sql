{{ config(schema='main') }}

select
    competition,
    coalesce(min(competition_name), competition) as competition_name,
    min(country) as country,
    min(tier) as tier,
    min(squad) as squad,
    list(distinct label order by label) filter (where label != '') as labels
from {{ ref('competition_labels') }}
group by competition
