{{ config(schema='internal') }}

select
    settled.forecaster,
    settled.basis,
    settled.competition,
    settled.season,
    outcomes.outcome,
    case outcomes.outcome
        when 'home' then settled.prob_home
        when 'draw' then settled.prob_draw
        else settled.prob_away
    end as prob,
    settled.outcome = outcomes.outcome as is_observed,
    settled.is_score_uncertain
from {{ ref('settled_forecasts') }} as settled
cross join (values ('home'), ('draw'), ('away')) as outcomes (outcome)
where settled.prob_home is not null
