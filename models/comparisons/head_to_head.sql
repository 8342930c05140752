{{ config(post_hook="{{ create_table_macros(ref('settled_forecasts'), ref('score_sums')) }}") }}

with pairs as (
    select * from {{ ref('benchmark_pairs') }}
),

scoped_pairs as (
    select
        pairs.forecaster,
        pairs.basis,
        pairs.rival,
        pairs.rival_basis,
        {{ scope_columns('pairs') }},
        pairs.match_date,
        pairs.is_score_uncertain,
        pairs.brier,
        pairs.rival_brier
    from pairs
    cross join {{ scopes() }}
),

{{ compare_pairs('scoped_pairs', var('brier_difference'), ['scope', 'competition', 'season']) }}

select
    forecaster,
    basis,
    rival,
    rival_basis,
    scope,
    competition,
    season,
    n,
    match_days,
    first_date,
    last_date,
    brier,
    rival_brier,
    brier_diff,
    std_error,
    ci_low,
    ci_high,
    skill_score,
    is_small,
    is_sequential,
    verdict_low,
    verdict_high,
    verdict,
    matches_needed,
    difference_sought,
    uncertain_n
from compared
