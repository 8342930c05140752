-- Everything that `fulltime retrain` and `fulltime predict` read about a match.
with markets as (
    select * from {{ ref('market_probabilities') }}
),

clubs as (
    select distinct
        team_id,
        senior_node
    from {{ ref('team_identities') }}
)

select
    facts.*,  -- noqa: AM04
    features.* exclude (match_id),  -- noqa: RF02
    competitions.is_cup,
    competitions.is_national,
    regexp_matches(lower(facts.competition), 'friendl|international match') as is_friendly,
    facts.competition = 'Other' as is_unlabelled,
    case when facts.tier is not null then facts.country || '|' || competitions.squad end as area,
    -- The ids depend on which file came first, and a model must not. This is a fixed shuffle of each day.
    xor(home.senior_node >> 1, away.senior_node >> 2) as order_in_day,
    early.prob_home as market_home,
    early.prob_draw as market_draw,
    early.prob_away as market_away,
    closing.prob_home as closing_home,
    closing.prob_draw as closing_draw,
    closing.prob_away as closing_away
from {{ ref('match_facts') }} as facts
inner join {{ ref('match_features') }} as features on facts.match_id = features.match_id
inner join {{ ref('competitions') }} as competitions on facts.competition = competitions.competition
inner join clubs as home on facts.home_team_id = home.team_id
inner join clubs as away on facts.away_team_id = away.team_id
left join markets as early on facts.match_id = early.match_id and early.forecaster = 'market'
left join markets as closing on facts.match_id = closing.match_id and closing.forecaster = 'market_closing'
