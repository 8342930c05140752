{#
The counterparts of the table macros scorecard() and compare_many() for live records as they were first
settled. They have rows only where something was restated.
#}
{% macro create_first_settled_macros(first_settled_forecasts, restatements) -%}
{%- set filters, filtered = filter_parameters(' := null'), filter_parameters() -%}

create or replace macro internal.first_settled_by(names, {{ filtered }}) as table
select * from {{ first_settled_forecasts }} where {{ is_chosen() }} and {{ is_in_days() }};

create or replace macro internal.restated_by(names, {{ filtered }}) as table
select forecaster, 'live' as basis, count(distinct row_id) as restated_n
from {{ restatements }} where {{ is_chosen() }} and {{ is_in_days() }}
group by all;

create or replace macro scorecard_as_first_settled(names, {{ filters }}) as table
select
    restated.forecaster,
    restated.basis,
    restated.restated_n,
    count(firsts.brier) as brier_n,
    avg(firsts.brier) as brier,
    {% for kind in ['outcome', 'exact'] -%}
        count(firsts.is_{{ kind }}_hit) as {{ kind }}_n,
        count(nullif(firsts.is_{{ kind }}_hit, false)) as {{ kind }}_hits,
        avg(firsts.is_{{ kind }}_hit::int) as {{ kind }}_accuracy{{ ',' if loop.first }}
    {% endfor %}
from internal.restated_by(names, {{ filtered }}) as restated
left join internal.first_settled_by(names, {{ filtered }}) as firsts on restated.forecaster = firsts.forecaster
group by all;

-- Each live forecast of `names` beside each of the `rivals`, both judged by the result that it was first given.
create or replace macro internal.first_pairs(names, rivals, {{ filtered }}) as table
with ours as (
    select * from internal.first_settled_by(names, {{ filtered }}) where brier is not null
),
theirs as (
    select forecaster, basis, match_id, prob_home, prob_draw, prob_away
    from internal.first_settled_by(rivals, {{ filtered }})
    union all
    select forecaster, basis, match_id, prob_home, prob_draw, prob_away
    from internal.forecasts_by(rivals, null, {{ filtered }})
    where basis != 'live' and forecaster not in ('market', 'market_closing')
)
select
    ours.forecaster, ours.basis, theirs.forecaster as rival, theirs.basis as rival_basis, ours.match_date,
    ours.brier, {{ brier('theirs.prob', 'ours.outcome') }} as rival_brier
from ours inner join theirs on ours.match_id = theirs.match_id
{% for market in ['market', 'market_closing'] -%}
    union all
    select forecaster, basis, '{{ market }}', 'imported', match_date, brier, {{ market }}_brier
    from ours where list_contains(rivals, '{{ market }}')
{% endfor %};

create or replace macro compare_as_first_settled(names, b, {{ filters }}) as table
with either_way as (
    select * from internal.first_pairs(names, [b], {{ filtered }})
    union all
    select rival, rival_basis, forecaster, basis, match_date, rival_brier, brier
    from internal.first_pairs([b], names, {{ filtered }})
    where rival_basis != 'live'
),
pairs as (
    select *, false as is_score_uncertain from either_way where rival_brier is not null
),
restated as (
    select * from internal.restated_by(null, {{ filtered }})
),
{{ compare_pairs('pairs', var('brier_difference')) }}
select
    compared.forecaster, compared.basis, rival, rival_basis,
    coalesce(ours.restated_n, 0) + coalesce(theirs.restated_n, 0) as restated_n,
    n, brier, rival_brier, brier_diff, verdict_low, verdict_high, verdict
from compared
left join restated as ours on compared.forecaster = ours.forecaster and compared.basis = ours.basis
left join restated as theirs on rival = theirs.forecaster and rival_basis = theirs.basis
where (compared.forecaster != rival or compared.basis != rival_basis) and coalesce(ours.basis, theirs.basis) is not null
{%- endmacro %}
