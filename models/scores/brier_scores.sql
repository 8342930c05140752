with sums as (
    select * from {{ ref('score_sums') }}
),

scoped as (
    select
        sums.forecaster,
        sums.basis,
        {{ scope_columns('sums') }},
        sum(sums.brier_n)::bigint as brier_n,
        sum(sums.brier_sum) as brier_sum,
        sum(sums.rps_sum) as rps_sum,
        sum(sums.log_loss_sum) as log_loss_sum,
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
    brier_n,
    {{ mean_score('brier') }} as brier,
    {{ mean_score('brier') }} / 3 as brier_per_class,
    {{ mean_score('rps') }} as rps,
    {{ mean_score('log_loss') }} as log_loss,
    {{ is_small('brier_n') }} as is_small,
    uncertain_n
from scoped
