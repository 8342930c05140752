{{ config(materialized='table') }}

with live as (
    select
        target_row_id,
        max(row_id) as last_live_row_id,
        max(recorded_at) as last_live_at
    from {{ ref('live_forecasts') }}
    group by all
),

-- A later kickoff could make a forecast live that is not, if it came before the result and soon enough.
targets as (
    select * from {{ ref('resolved_targets') }}
    where
        may_have_live
        or (is_final and first_recorded_at::date <= match_date + {{ var('match_window_days') }})
        or target_row_id in (select notes.target_row_id from {{ ref('stg_target_notes') }} as notes)
),

listed as (
    select
        listed.match_id,
        max(listed.last_load_id) as last_load_id,
        bool_or(listed.load_id = 0) as has_seed
    from {{ ref('match_rows') }} as listed
    semi join targets on listed.match_id = targets.match_id
    group by all
),

-- Home and away are as the forecasts name them, so that a match whose sides are swapped has not changed.
markets as (
    select
        {% for market in ['market', 'market_closing'] -%}
            {% for outcome in ['home', 'draw', 'away'] -%}
                min({{ turned('prob_' ~ outcome, 'prices', 'targets.is_flipped') }})
                filter (where prices.forecaster = '{{ market }}') as {{ market }}_{{ outcome }},
            {% endfor -%}
        {% endfor -%}
        targets.target_row_id
    from targets
    inner join {{ ref('market_probabilities') }} as prices on targets.match_id = prices.match_id
    where targets.target_status = 'settled'
    group by targets.target_row_id
)

select
    targets.target_row_id,
    live.last_live_row_id,
    live.last_live_at,
    targets.target_status as status,
    targets.is_final,
    targets.match_id,
    targets.competition,
    targets.season,
    targets.match_date,
    {{ turned('home_goals', 'targets', 'targets.is_flipped') }} as home_goals,
    {{ turned('away_goals', 'targets', 'targets.is_flipped') }} as away_goals,
    {% for name in market_columns() -%}
        markets.{{ name }},
    {% endfor -%}
    listed.last_load_id,
    coalesce(listed.has_seed, false) as has_seed
from targets
left join live on targets.target_row_id = live.target_row_id
left join listed on targets.match_id = listed.match_id
left join markets on targets.target_row_id = markets.target_row_id
