with versions as (
    select
        load_id,
        rows_added + rows_known as row_count,
        lead(load_id) over same_file as next_load_id,
        lead(rows_known) over same_file as next_rows_known
    from {{ ref('stg_loads') }}
    where kind = 'file' and retracted_at is null
    window same_file as (partition by path_sha256 order by load_id)
    -- Format 1 did not say which rows a file repeated.
    qualify lead(format_version) over same_file > 1
),

results as not materialized (
    select * from {{ ref('result_rows') }}
),

gone as (
    select
        results.*,
        versions.row_count,
        versions.next_load_id,
        versions.next_rows_known
    from results
    inner join versions on results.last_load_id = versions.load_id
    anti join results as kept
        on
            results.one_team_id = kept.one_team_id and results.other_team_id = kept.other_team_id
            and results.source = kept.source and results.last_load_id < kept.last_load_id
            and results.kickoff_date = kept.kickoff_date
),

replaced as (
    select
        gone.*,
        added.row_id as mended_row_id
    from gone
    inner join results as added
        on
            gone.next_load_id = added.load_id and gone.competition = added.competition
            and gone.home_team_id = added.home_team_id and gone.away_team_id = added.away_team_id
    where
        not gone.is_result
        or (gone.status, gone.home_goals, gone.away_goals)
        = (added.status, added.home_goals, added.away_goals)
    qualify count(*) over (partition by gone.row_id) = 1 and count(*) over (partition by added.row_id) = 1
)

-- It is the same file come back, and not another week's under the same name, if it repeats half of its rows
-- or has every result again.
select
    row_id,
    mended_row_id
from replaced
qualify
    2 * next_rows_known >= row_count
    or count(*) filter (where is_result) over (partition by last_load_id) + next_rows_known >= row_count
