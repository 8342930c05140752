with days as (
    select
        forecaster,
        basis,
        rival,
        rival_basis,
        match_date,
        count(*) as day_n,
        sum(brier - rival_brier) as day_gap
    from {{ ref('benchmark_pairs') }}
    group by all
)

select
    forecaster,
    basis,
    rival,
    rival_basis,
    match_date,
    row_number() over so_far as match_day,
    day_n,
    day_gap,
    (sum(day_n) over so_far)::bigint as cumulative_n,
    sum(day_gap) over so_far as cumulative_gap,
    (sum(day_n) over recent)::bigint as rolling_n,
    sum(day_gap) over recent / sum(day_n) over recent as rolling_diff
from days
window
    so_far as (partition by forecaster, basis, rival, rival_basis order by match_date),
    recent as (
        partition by forecaster, basis, rival, rival_basis order by match_date
        rows between {{ var('rolling_match_days') | int - 1 }} preceding and current row
    )
