{# Joins two relations of settled forecasts: one row for each match on which both gave probabilities. #}
{% macro pair_forecasts(ours, theirs) -%}
select
    ours.forecaster,
    ours.basis,
    theirs.forecaster as rival,
    theirs.basis as rival_basis,
    ours.competition,
    ours.season,
    ours.match_date,
    ours.is_score_uncertain,
    ours.brier,
    theirs.brier as rival_brier
from {{ ours }} as ours
inner join {{ theirs }} as theirs on ours.match_id = theirs.match_id
where ours.prob_home is not null and theirs.prob_home is not null
{%- endmacro %}


{#
Compares two forecasters from the rows of pair_forecasts(), once for each pair and each value of
`extra_keys`. These are the steps of a `with` clause, ending in `compared`: head_to_head and the compare()
table macro both select from it.
#}
{% macro compare_pairs(pairs, difference, extra_keys=[]) -%}
{%- set keys = (['forecaster', 'basis', 'rival', 'rival_basis'] + extra_keys) | join(', ') -%}
days as (
    select
        {{ keys }},
        match_date,
        count(*) as day_n,
        sum(brier - rival_brier) as day_gap,
        sum(rival_brier) as day_rival_brier,
        count(nullif(is_score_uncertain, false)) as day_uncertain_n
    from {{ pairs }}
    group by all
),

totals as (
    select
        {{ keys }},
        min(match_date) as first_date,
        max(match_date) as last_date,
        sum(day_rival_brier) as rival_sum,
        sum(day_uncertain_n)::bigint as uncertain_n,
        {{ day_moments() }}
    from days
    group by all
),

estimates as (
    select
        *,
        gap_sum / n as brier_diff,
        {{ clustered_error() }} as std_error,
        {{ effective_days() }} as effective_days,
        {{ t_critical('effective_days') }} as t_value,
        match_days < {{ min_match_days() }} as is_small,
        'live' in (basis, rival_basis) as is_sequential
    from totals
),

margins as (
    select
        *,
        case when is_sequential then {{ sequence_widening('match_days') }} else 1 end
        * t_value * std_error as verdict_margin,
        match_days * pow(std_error / {{ difference }}, 2) as days_per_unit
    from estimates
),

{# 80% power needs the difference to be (critical value + 0.8416) standard errors. The critical value
   depends on the days needed, but only weakly, so it is taken at a first guess of them. #}
guessed as (
    select
        *,
        greatest({{ min_match_days() }}, days_per_unit * pow(case when is_sequential then 4 else 2.8 end, 2))
            as days_guessed
    from margins
),

needed as (
    select
        *,
        days_per_unit * pow(
            case when is_sequential then {{ sequence_widening('days_guessed') }} else 1 end
            * {{ t_critical('(days_guessed * effective_days / match_days)') }} + 0.841621,
            2
        ) as days_needed
    from guessed
),

compared as (
    select
        {{ keys }},
        n,
        match_days,
        first_date,
        last_date,
        (rival_sum + gap_sum) / n as brier,
        rival_sum / n as rival_brier,
        brier_diff,
        std_error,
        brier_diff - t_value * std_error as ci_low,
        brier_diff + t_value * std_error as ci_high,
        -gap_sum / nullif(rival_sum, 0) as skill_score,
        is_small,
        is_sequential,
        brier_diff - verdict_margin as verdict_low,
        brier_diff + verdict_margin as verdict_high,
        -- The tolerance keeps rounding error from separating two copies of one forecaster.
        case
            when is_small then 'undecided'
            when verdict_high < -1e-12 then 'better'
            when verdict_low > 1e-12 then 'worse'
            else 'undecided'
        end as verdict,
        case when std_error is not null then
            ceil(greatest({{ min_match_days() }}, days_needed) * n / match_days)::bigint
        end as matches_needed,
        {{ difference }}::double as difference_sought,
        uncertain_n
    from needed
)
{%- endmacro %}
