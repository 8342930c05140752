-- The margin is removed by the power method: find k so that the inverse odds, each raised to k, sum to 1.
-- The log of that sum is convex and nearly straight in k, so a few Newton steps reach machine precision.
with step_0 as (
    {% for forecaster, price in [('market', 'odds'), ('market_closing', 'closing_odds')] -%}
        select
            match_id,
            '{{ forecaster }}' as forecaster,
            is_own_{{ price }} as is_own_price,
            -ln({{ price }}_home) as h,
            -ln({{ price }}_draw) as d,
            -ln({{ price }}_away) as a,
            1::double as k
        from {{ ref('match_facts') }}
        where {{ price }}_home is not null
        {{ 'union all' if loop.first }}
    {% endfor %}
),

{% for step in range(1, 7) -%}
    step_{{ step }} as (
        select * exclude (p, q, r) replace (k - (p + q + r) * ln(p + q + r) / (p * h + q * d + r * a) as k)
        from (select
            *,
            exp(k * h) as p,
            exp(k * d) as q,
            exp(k * a) as r
        from step_{{ step - 1 }})
    ),
{% endfor %}

powers as (
    select
        match_id,
        forecaster,
        is_own_price,
        exp(k * h) as p,
        exp(k * d) as q,
        exp(k * a) as r
    from step_6
)

select
    match_id,
    forecaster,
    p / (p + q + r) as prob_home,
    q / (p + q + r) as prob_draw,
    r / (p + q + r) as prob_away,
    is_own_price
from powers
