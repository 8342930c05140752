with first_uses as (
    select min(first_load_id) as load_id
    from {{ ref('team_labels') }}
    group by node
),

result_schedules as (
    select
        results.load_id,
        results.source,
        results.competition as label,
        min(labels.competition) as competition,
        case when count(distinct labels.country) = 1 then min(labels.country) end as country,
        min(labels.squad) as squad,
        bool_and(labels.is_known) as is_known,
        min(results.kickoff_date) as first_date,
        max(results.kickoff_date) as last_date
    from {{ ref('stg_results') }} as results
    inner join {{ ref('competition_labels') }} as labels
        on
            results.source = labels.source
            and results.competition = labels.label
            and results.country = labels.country_label
    where results.retracted_at is null
    group by all
)

select
    files.seniority,
    results.* exclude (load_id),  -- noqa: RF02
    results.load_id in (select first_uses.load_id from first_uses) as has_new_names,
    true as may_be_open
from result_schedules as results
inner join {{ ref('load_seniority') }} as files
    on results.load_id = files.load_id and results.source = files.source
union all
select
    seniority,
    source,
    label,
    competition,
    country,
    squad,
    is_known,
    min(listed_date) as first_date,
    max(listed_date + days_ahead::integer) as last_date,
    true as has_new_names,
    bool_or(is_open) as may_be_open
from {{ ref('forecast_listings') }}
group by all
