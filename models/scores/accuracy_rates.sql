with sums as (
    select * from {{ ref('score_sums') }}
),

scoped as (
    select
        sums.forecaster,
        sums.basis,
        {{ scope_columns('sums') }},
        min(sums.first_date) as first_date,
        max(sums.last_date) as last_date,
        sum(sums.outcome_n)::bigint as outcome_n,
        sum(sums.outcome_hits)::bigint as outcome_hits,
        sum(sums.exact_n)::bigint as exact_n,
        sum(sums.exact_hits)::bigint as exact_hits,
        sum(sums.uncertain_n)::bigint as uncertain_n
    from sums
    cross join {{ scopes() }}
    group by all
)

select
    forecaster,
    basis,
    scope,
    competition,
    season,
    first_date,
    last_date,
    {{ accuracy_columns('outcome') }},
    {{ accuracy_columns('exact') }},
    uncertain_n
from scoped
