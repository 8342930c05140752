{{ config(schema='main') }}

select
    competition,
    coalesce(min(competition_name), competition) as competition_name,
    min(country) as country,
    min(tier) as tier,
    min(squad) as squad,
    list(distinct label order by label) filter (where label != '') as labels,
    bool_or(is_national) as is_national,
    min(tier) is null and (bool_or(is_national) or {{ is_cup('competition') }}) as is_cup
from {{ ref('competition_labels') }}
group by competition
