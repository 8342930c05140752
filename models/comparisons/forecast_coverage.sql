with stored as (
    select
        forecaster,
        case when was_live then 'live' else basis end as basis,
        count(*) as stored_n,
        count(*) filter (where status = 'settled') as settled_n,
        count(*) filter (where status = 'pending') as pending_n,
        count(*) filter (where status = 'superseded') as superseded_n,
        count(*) filter (where status = 'late') as late_n,
        count(*) filter (where status = 'unmatched') as unmatched_n,
        count(*) filter (where status = 'void') as void_n,
        count(*) filter (where status = 'retracted') as retracted_n
    from {{ ref('forecast_record') }}
    group by all
),

-- A forecaster could have forecast every match of a competition between its first there and its last.
spans as (
    select
        forecaster,
        basis,
        competition,
        min(first_date) as first_date,
        max(last_date) as last_date
    from {{ ref('score_sums') }}
    group by all
),

provenance as (
    select
        forecaster,
        basis,
        sum(uncertain_n)::bigint as uncertain_n,
        sum(own_result_n)::bigint as own_result_n,
        sum(own_price_n)::bigint as own_price_n
    from {{ ref('score_sums') }}
    group by all
),

restated as (
    select
        forecaster,
        count(distinct row_id) as restated_n
    from {{ ref('restatements') }}
    group by all
),

played as (
    select
        competition,
        match_date,
        count(*) as day_n,
        sum(count(*)) over (partition by competition order by match_date) as n_through
    from {{ ref('matches') }}
    where outcome is not null
    group by competition, match_date
),

available as (
    select
        spans.forecaster,
        spans.basis,
        sum(last_day.n_through - first_day.n_through + first_day.day_n)::bigint as available_n
    from spans
    inner join played as first_day
        on spans.competition = first_day.competition and spans.first_date = first_day.match_date
    inner join played as last_day
        on spans.competition = last_day.competition and spans.last_date = last_day.match_date
    group by all
)

select
    stored.forecaster,
    stored.basis,
    stored.stored_n,
    stored.settled_n,
    stored.pending_n,
    stored.superseded_n,
    stored.late_n,
    stored.unmatched_n,
    stored.void_n,
    stored.retracted_n,
    available.available_n,
    available.available_n - stored.settled_n as skipped_n,
    stored.settled_n / available.available_n as coverage,
    coalesce(restated.restated_n, 0) as restated_n,
    coalesce(provenance.uncertain_n, 0) as uncertain_n,
    coalesce(provenance.own_result_n, 0) as own_result_n,
    coalesce(provenance.own_price_n, 0) as own_price_n
from stored
left join available on stored.forecaster = available.forecaster and stored.basis = available.basis
left join provenance on stored.forecaster = provenance.forecaster and stored.basis = provenance.basis
left join restated on stored.forecaster = restated.forecaster and stored.basis = 'live'
