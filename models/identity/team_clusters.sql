{{ config(materialized='view') }}

with recursive labels as (
    select * from {{ ref('team_labels') }}
),

aliases as (
    select * from {{ ref('stg_aliases') }}
    where kind = 'team' and is_active
),

alias_links as (
    select
        named.node as one,
        paired.node as other,
        aliases.origin
    from aliases
    inner join labels as named on {{ is_named_by('named', 'aliases', 'name_key', '') }}
    inner join labels as paired on {{ is_named_by('paired', 'aliases', 'paired_key', 'paired_') }}
    where aliases.action = 'add' and coalesce(named.country = paired.country, true)
),

rename_links as (
    select
        earlier.node as one,
        later.node as other
    from {{ ref('stg_known_renames') }} as renames
    inner join labels as earlier
        on renames.name_key = earlier.name_key and renames.country_key || '|men' = earlier.area
    inner join labels as later on renames.paired_key = later.name_key and earlier.area = later.area
    anti join aliases
        on
            aliases.action = 'undo'
            and list_sort([aliases.name_key, aliases.paired_key])
            = list_sort([renames.name_key, renames.paired_key])
),

-- Fixtures outweigh a shared name: a Leipzig that plays RB Leipzig's matches is not the Leipzig of 1994.
links as (
    select
        one,
        other
    from alias_links
    union
    select
        one,
        other
    from rename_links
    union
    select
        namesakes.one,
        namesakes.other
    from {{ ref('team_namesakes') }} as namesakes
    anti join alias_links on namesakes.one = alias_links.one and alias_links.origin = 'inferred'
),

reach as ({{ reachable('labels', 'links') }}
)

select
    reach.node,
    first(
        members.node order by {{ spelling_rank('members.source') }}, members.country is null, members.node
    ) as senior_node
from reach
inner join labels as members on reach.other = members.node
group by all
