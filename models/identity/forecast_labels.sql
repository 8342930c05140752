select
    used.competition as label,
    {{ squad('used.competition') }} as squad,
    min(known.competition) as competition,
    if(count(distinct known.country) = 1, min(known.country), null) as country
from (select distinct competition from {{ ref('forecast_targets') }}) as used
left join {{ ref('competition_labels') }} as known
    on
        {{ name_key('used.competition') }} in (known.label_key, lower(known.competition))
        and used.competition != ''
group by all
