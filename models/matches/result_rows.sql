with results as not materialized (
    select * from {{ ref('stg_results') }}
    where retracted_at is null
),

seasons as (
    select
        season as season_label,
        regexp_extract(season, '^(\d{4})\s*[-/–]\s*(?:\d\d){1,2}$', 1) as first_year
    from (select distinct season from results) as used
),

resolved as (
    select
        results.row_id,
        results.load_id,
        results.stored_load_id,
        results.last_load_id,
        results.last_place,
        results.source,
        results.authority,
        results.recorded_at,
        results.has_forecasts,
        results.kickoff_date,
        results.kickoff_at,
        results.local_kickoff,
        results.status,
        results.home_goals,
        results.away_goals,
        results.score_period,
        results.is_neutral,
        results.round,
        home.team_id as home_team_id,
        away.team_id as away_team_id,
        -- The two clubs, whichever is at home.
        least(home.team_id, away.team_id) as one_team_id,
        greatest(home.team_id, away.team_id) as other_team_id,
        competitions.competition,
        competitions.is_known as is_known_competition,
        results.competition != '' as has_competition,
        {{ is_result('results.status') }} as is_result,
        competitions.is_calendar_year
        and coalesce(results.kickoff_date <= competitions.calendar_last_date, true) as is_in_calendar_year,
        case
            when seasons.first_year != '' then {{ season_starting('seasons.first_year::integer') }}
            when results.kickoff_date > competitions.calendar_last_date then null
            when {{ names_season_by_first_year('results.source') }} and not is_in_calendar_year
                then {{ season_starting('try_cast(results.season as integer)') }}
            else results.season
        end as given_season,
        case
            when is_in_calendar_year then year(results.kickoff_date)::text
            else {{ season_starting('(year(results.kickoff_date - interval 6 month))') }}
        end as dated_season
    from results
    inner join {{ ref('team_identities') }} as home on {{ is_label_of('home', 'results', 'home') }}
    inner join {{ ref('team_identities') }} as away on {{ is_label_of('away', 'results', 'away') }}
    inner join {{ ref('competition_labels') }} as competitions
        on
            results.source = competitions.source
            and results.competition = competitions.label
            and results.country = competitions.country_label
    left join seasons on results.season = seasons.season_label
),

-- An own row of format 1 outranks a publisher's. With none about, a newer own row corrects it as usual.
tiered as (
    select
        *,
        case
            when authority = 'own, format 1' and not bool_or(authority = 'published') over nearby
                then {{ tier_of("'own'") }}
            else {{ tier_of('authority') }}
        end as tier
    from resolved
    window nearby as (
        partition by one_team_id, other_team_id order by kickoff_date
        range between {{ var('match_window_days') }} preceding and {{ var('match_window_days') }} following
    )
)

select
    *,
    row_number() over (
        partition by one_team_id, other_team_id
        order by
            tier asc, is_result desc, if(tier = 0, 0, {{ source_rank('source') }}) asc,
            last_load_id desc, last_place desc
    ) as priority
from tiered
