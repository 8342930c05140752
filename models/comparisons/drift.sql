with live_days as (
    select * from {{ ref('gap_history') }}
    where basis = 'live'
),

-- A long good record would mask a recent decline, so a fresh confidence sequence starts every so often.
restarted as (
    select
        *,
        unnest(range(ceil(match_day / {{ var('rolling_match_days') }})::bigint)) as restart
    from live_days
),

running as (
    select
        forecaster,
        rival,
        rival_basis,
        match_date,
        cumulative_n,
        rolling_n,
        rolling_diff,
        -- Sequence k spends 1 / ((k + 1)(k + 2)) of the 5% error rate, and these shares add up to one.
        -- Only the lower end is used, so the two-sided rate is twice that.
        2 * 0.05 / ((restart + 1) * (restart + 2)) as alpha,
        {{ day_moments('over since_restart') }}
    from restarted
    window since_restart as (partition by forecaster, rival, rival_basis, restart order by match_date)
),

bounded as (
    select
        forecaster,
        rival,
        rival_basis,
        match_date,
        cumulative_n,
        rolling_n,
        rolling_diff,
        max(
            gap_sum / n
            - {{ sequence_widening('match_days', 'alpha') }} * {{ t_critical(effective_days()) }}
            * {{ clustered_error() }}
        ) filter (where match_days >= {{ min_match_days() }}) as diff_low
    from running
    group by all
)

select
    bounded.forecaster,
    bounded.rival,
    bounded.rival_basis,
    bounded.match_date,
    bounded.cumulative_n,
    bounded.rolling_n,
    bounded.rolling_diff,
    bounded.diff_low,
    expected.expected_basis,
    expected.expected_diff,
    expected.expected_high,
    bounded.diff_low > expected.expected_high + 1e-12 as is_drifting
from bounded
left join {{ ref('expected_gaps') }} as expected
    on bounded.forecaster = expected.forecaster and bounded.rival = expected.rival
