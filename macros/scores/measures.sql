{# The sums over settled forecasts from which every score and rate follows. #}
{% macro measure_sums() -%}
min(match_date) as first_date,
max(match_date) as last_date,
count(*) as n,
count(brier) as brier_n,
sum(brier) as brier_sum,
sum(rps) as rps_sum,
sum(log_loss) as log_loss_sum,
count(is_outcome_hit) as outcome_n,
count(nullif(is_outcome_hit, false)) as outcome_hits,
count(is_exact_hit) as exact_n,
count(nullif(is_exact_hit, false)) as exact_hits,
count(nullif(is_score_uncertain, false)) as uncertain_n,
count(nullif(is_own_result, false)) as own_result_n,
count(nullif(is_own_price, false)) as own_price_n
{%- endmacro %}


{# The mean `brier`, `rps` or `log_loss`, from measure_sums(). #}
{% macro mean_score(name) -%}
{{ name }}_sum / nullif(brier_n, 0)
{%- endmacro %}


{# The count, rate and interval of `outcome` or `exact` hits, from measure_sums(). #}
{% macro accuracy_columns(kind) -%}
{{ kind }}_n,
{{ kind }}_hits,
{{ kind }}_hits / nullif({{ kind }}_n, 0) as {{ kind }}_accuracy,
{{ wilson_low(kind ~ '_hits', kind ~ '_n') }} as {{ kind }}_ci_low,
{{ wilson_high(kind ~ '_hits', kind ~ '_n') }} as {{ kind }}_ci_high,
{{ is_small(kind ~ '_n') }} as is_{{ kind }}_small
{%- endmacro %}


{#
What each slice of a record achieved, for slices told apart by `keys`. Slices hold different matches, so
the gap to the market on each slice's own matches is given beside the raw score. It continues a `with` clause.
#}
{% macro score_slices(forecasts, keys) -%}
market as (
    select
        match_id,
        brier as market_brier
    from {{ ref('settled_forecasts') }}
    where forecaster = 'market'
),

sums as (
    select
        forecaster,
        basis,
        {{ keys }},
        count(brier - market_brier) as market_n,
        avg(brier - market_brier) as market_diff,
        {{ measure_sums() }}
    from {{ forecasts }}
    left join market using (match_id)
    group by all
)

select
    forecaster,
    basis,
    {{ keys }},
    n,
    first_date,
    last_date,
    brier_n,
    {{ mean_score('brier') }} as brier,
    market_n,
    market_diff,
    {{ accuracy_columns('outcome') }},
    {{ accuracy_columns('exact') }},
    {{ is_small('brier_n') }} as is_small,
    {{ is_small('market_n') }} as is_market_small,
    uncertain_n
from sums
{%- endmacro %}
