{#
DuckDB table macros, kept in the warehouse file so that any client can call them:

    from compare('meta', 'market', in_competition := 'E0', from_date := '2023-08-01')
#}
{% macro create_table_macros(settled_forecasts, score_sums) -%}
{%- set filters, filtered = filter_parameters(' := null'), filter_parameters() -%}
{%- set brier_difference = 'coalesce(difference, ' ~ var('brier_difference') ~ ')' -%}

-- A filter may be one value or a list of them.
create or replace macro internal.as_list(given) as
case when ends_with(typeof(given), '[]') then try_cast(given as text[]) else [given::text] end;

create or replace macro internal.forecasts_by(names, of_basis, {{ filtered }}) as table
select * from {{ settled_forecasts }}
where {{ is_chosen() }} and {{ is_in_days() }} and (of_basis is null or basis = of_basis);

create or replace macro compare_many(names, b, basis_a := null, basis_b := null, {{ filters }}, difference := null)
as table
with pairs as (
    {{ pair_forecasts(
        'internal.forecasts_by(names, basis_a, ' ~ filtered ~ ')',
        'internal.forecasts_by([b], basis_b, ' ~ filtered ~ ')'
    ) }}
),
{{ compare_pairs('pairs', brier_difference) }}
select * from compared
where forecaster != rival or basis != rival_basis;

create or replace macro compare(a, b, basis_a := null, basis_b := null, {{ filters }}, difference := null)
as table
select * from compare_many(
    [a], b, basis_a := basis_a, basis_b := basis_b, in_competition := in_competition, in_season := in_season,
    from_date := from_date, to_date := to_date, difference := difference
);

create or replace macro scorecard(names, {{ filters }}) as table
-- The stored sums answer everything but a range of days, which needs the forecasts themselves.
with parts as (
    select * exclude (competition, season) from {{ score_sums }}
    where from_date is null and to_date is null and {{ is_chosen() }}
    union all by name
    select forecaster, basis, {{ measure_sums() }}
    from internal.forecasts_by(names, null, {{ filtered }})
    where from_date is not null or to_date is not null
    group by all
),
sums as (
    select
        forecaster,
        basis,
        min(first_date) as first_date,
        max(last_date) as last_date,
        sum(columns('(^n|_n|_hits)$'))::bigint,
        sum(columns('_sum$'))
    from parts
    group by all
)
select
    forecaster,
    basis,
    n,
    first_date,
    last_date,
    brier_n,
    {{ mean_score('brier') }} as brier,
    {{ mean_score('rps') }} as rps,
    {{ mean_score('log_loss') }} as log_loss,
    {{ accuracy_columns('outcome') }},
    {{ accuracy_columns('exact') }},
    {{ is_small('brier_n') }} as is_brier_small,
    uncertain_n,
    own_result_n,
    own_price_n
from sums
{%- endmacro %}


{% macro filter_parameters(default='') -%}
in_competition{{ default }}, in_season{{ default }}, from_date{{ default }}, to_date{{ default }}
{%- endmacro %}


{% macro is_chosen() -%}
(names is null or list_contains(names, forecaster))
and (in_competition is null or list_contains(internal.as_list(in_competition), competition))
and (in_season is null or list_contains(internal.as_list(in_season), season))
{%- endmacro %}


{% macro is_in_days() -%}
(from_date is null or match_date >= from_date::date) and (to_date is null or match_date <= to_date::date)
{%- endmacro %}
