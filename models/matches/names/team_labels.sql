-- One row per club name as a source gave it in a competition. Its node is that source's use of the name
-- within an area; `team_identities` says which nodes are one club.
{{ config(post_hook="create or replace macro internal.name_key(name) as {{ name_key('name') }}") }}

with results as (
    select * from {{ ref('stg_results') }}
    where retracted_at is null
),

sides as (
    select
        source,
        competition as label,
        country as country_label,
        kickoff_date,
        load_id,
        unnest([home_team, away_team]) as name
    from results
),

used as (
    select
        * exclude (kickoff_date, load_id),
        count(*) as row_count,
        min(load_id) as first_load_id,
        max(kickoff_date) as last_date
    from sides
    group by all
)

select
    used.*,
    competitions.competition,
    competitions.area,
    competitions.squad,
    competitions.country,
    {{ name_key('used.name') }} as name_key,
    {{ stable_id('used.source, competitions.area, name_key') }} as node
from used
inner join {{ ref('competition_labels') }} as competitions
    on
        used.source = competitions.source
        and used.label = competitions.label
        and used.country_label = competitions.country_label
