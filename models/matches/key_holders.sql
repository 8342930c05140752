{{ config(materialized='view') }}

select
    'match' as kind,
    row_id as holder_id,
    load_id,
    anchor_key as held_key
from {{ ref('match_rows') }}
union all
select distinct
    'team' as kind,
    teams.label_id as holder_id,
    results.load_id,
    teams.team_id as held_key
from (
    select
        source,
        competition,
        country,
        load_id,
        unnest([home_team, away_team]) as any_team
    from {{ ref('stg_results') }}
    where retracted_at is null
) as results
inner join {{ ref('team_identities') }} as teams on {{ is_label_of('teams', 'results', 'any') }}
