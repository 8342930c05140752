with counts as (
    select
        (
            select count(*) from {{ ref('stg_results') }} as results
            where results.retracted_at is null
        ) as stored_count,
        (
            select count(*) from {{ ref('match_rows') }} as listed
            inner join {{ ref('matches') }} as matches on listed.match_id = matches.match_id
        ) as matched_count
)

select * from counts
where stored_count != matched_count
