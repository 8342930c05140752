with identities as (
    select * from {{ ref('team_identities') }}
),

aliases as (
    select * from {{ ref('stg_aliases') }}
    where kind = 'team' and action = 'add' and is_active
)

select
    name_key,
    team_id
from identities
union
select
    aliases.name_key,
    identities.team_id
from aliases
inner join identities on {{ is_named_by('identities', 'aliases', 'paired_key', 'paired_') }}
union
-- A typed pair works whichever way round it was typed.
select
    aliases.paired_key,
    identities.team_id
from aliases
inner join identities on {{ is_named_by('identities', 'aliases', 'name_key', '') }}
where aliases.origin = 'typed'
union
select
    unnest([renames.name_key, renames.paired_key]) as name_key,
    identities.team_id
from {{ ref('stg_known_renames') }} as renames
inner join identities
    on
        identities.name_key in (renames.name_key, renames.paired_key)
        and renames.country_key || '|men' = identities.area
