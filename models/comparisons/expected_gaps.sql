{{ config(schema='internal') }}

with live_starts as (
    select
        forecaster,
        min(first_date) as live_from_date
    from {{ ref('score_sums') }}
    where basis = 'live'
    group by all
),

-- Later backtest days would share whatever has gone wrong with the live record, and hide it.
earlier_days as (
    select history.*
    from {{ ref('gap_history') }} as history
    inner join live_starts on history.forecaster = live_starts.forecaster
    where
        history.basis != 'live'
        and history.rival_basis != 'live'
        and history.match_date < live_starts.live_from_date
    qualify row_number() over (
        partition by history.forecaster, history.basis, history.rival order by history.match_date desc
    ) <= {{ var('expected_match_days') }}
),

totals as (
    select
        forecaster,
        basis,
        rival,
        {{ day_moments() }}
    from earlier_days
    group by all
)

select
    forecaster,
    rival,
    basis as expected_basis,
    gap_sum / n as expected_diff,
    gap_sum / n + {{ t_critical(effective_days()) }} * {{ clustered_error() }} as expected_high
from totals
where match_days >= {{ min_match_days() }}
qualify row_number() over (partition by forecaster, rival order by basis = 'backtest' desc) = 1
