with banded as (
    select
        *,
        (least(floor(confidence / 20), 4) * 20)::bigint as confidence_from,
        confidence_from + 20 as confidence_to
    from {{ ref('settled_forecasts') }}
    where confidence is not null
),

{{ score_slices('banded', 'confidence_from, confidence_to') }}
