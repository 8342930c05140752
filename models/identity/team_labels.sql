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
        line,
        unnest([home_team, away_team]) as name
    from results
),

used as (
    select
        * exclude (kickoff_date, load_id, line),
        count(*) as row_count,
        min(load_id) as first_load_id,
        min([load_id, line]) as first_seen,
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
    {{ stable_id('used.source, competitions.area, name_key') }} as node,
    {{ stable_id('used.source, used.label, used.country_label, name_key') }} as label_id
from used
inner join {{ ref('competition_labels') }} as competitions
    on
        used.source = competitions.source
        and used.label = competitions.label
        and used.country_label = competitions.country_label
