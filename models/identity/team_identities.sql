with labels as (
    select
        labels.*,
        clusters.senior_node,
        coalesce(kept.kept_key, labels.label_id) as offered_id
    from {{ ref('team_labels') }} as labels
    inner join {{ ref('team_clusters') }} as clusters on labels.node = clusters.node
    left join {{ ref('stg_kept_keys') }} as kept on kept.kind = 'team' and labels.label_id = kept.holder_id
),

-- A club takes its id from the label that it was first stored under, so later loads leave the id alone.
clubs as (
    select
        senior_node,
        first(offered_id order by first_seen, label_id) as offered_id,
        min(first_seen) as first_seen,
        first(
            name order by
                {{ source_rank('source') }},
                name in (lower(name), upper(name)),
                year(last_date) desc,
                row_count desc,
                name asc
        ) as team
    from labels
    group by senior_node
),

-- Where a club was split after a retraction, both halves offer the same id. The older one has it.
claims as (
    select
        *,
        row_number() over (partition by offered_id order by first_seen, senior_node) as place
    from clubs
)

select
    labels.* exclude (offered_id),  -- noqa: RF02
    if(claims.place = 1, claims.offered_id, {{ stable_id('claims.offered_id, claims.place') }}) as team_id,
    claims.team
from labels
inner join claims on labels.senior_node = claims.senior_node
