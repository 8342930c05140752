-- The distinct matches that forecasts describe. Far fewer than the forecasts, so they are resolved first.
with pairings as (
    select
        home_team,
        away_team,
        competition,
        target_date,
        is_undated,
        min(if(retracted_at is null, load_id, null)) as first_load_id
    from {{ ref('stg_forecasts') }}
    group by all
),

names as (
    select
        name,
        {{ name_key('name') }} as name_key
    from (select distinct unnest([home_team, away_team]) as name from pairings) as used
)

select
    {{ pairing_hash('pairings') }} as pairing_id,
    pairings.*,
    home.name_key as home_key,
    away.name_key as away_key
from pairings
inner join names as home on pairings.home_team = home.name
inner join names as away on pairings.away_team = away.name
qualify
    case
        when count(*) over (partition by pairing_id) = 1 then true
        else
            error(
                'Two pairings share a hash, one of them ' || pairings.home_team || ' v ' || pairings.away_team
            )
    end
