"""The base models' word on league matches: one pool's history, replayed."""

import numpy as np
from threadpoolctl import threadpool_limits

from fulltime.forecasting import features, scale
from fulltime.forecasting.dixon_coles import dixon_coles
from fulltime.forecasting.elo import GOALS_STEP, SHOTS_STEP, draw_width, elo
from fulltime.forecasting.history import Arrivals, Flags, Matches, arrivals, known_or
from fulltime.forecasting.openness import openness
from fulltime.forecasting.opinions import Signals, base_rate, recent_share
from fulltime.forecasting.score_matrix import outcome_probabilities, score_matrix
from fulltime.forecasting.stakes import Stakes, stakes
from fulltime.forecasting.strength import Strength, strength
from fulltime.forecasting.trend import trend


def rate(matches: Matches) -> tuple[Arrivals, Stakes, Strength]:
    arrival, table = arrivals(matches), stakes(matches)
    return arrival, table, strength(matches, arrival, table)


def replay(matches: Matches, wanted: Flags) -> tuple[Signals, Strength]:
    """It may run in a process of its own, and must sum in the same order there."""
    with threadpool_limits(1):
        return _replay(matches, wanted)


def _replay(matches: Matches, wanted: Flags) -> tuple[Signals, Strength]:
    (arrival, table, rated), margins = rate(matches), scale.margins(matches)
    total, width = openness(matches, arrival, rated.lead)
    filtered = scale.probabilities(rated.lead, width)
    on_goals = elo(matches, arrival, margins["goals"], GOALS_STEP)
    chances = known_or(margins["expected_goals"], known_or(margins["chances"], margins["shots"]))
    shots = (known_or(margins["shots"], chances) + chances) / 2
    on_shots = elo(matches, arrival, shots, SHOTS_STEP)
    goal_model = dixon_coles(matches, arrival, wanted)
    goal_probs = scale.bounded(outcome_probabilities(score_matrix(goal_model.rates, goal_model.rho)))

    club = matches.by_club
    depth = club.mean(np.ones((len(matches), 1)), 10) * np.where(arrival.is_unseen, 0.2, 1)
    priced_share, shots_share = recent_share(club, scale.final_lead(matches)), recent_share(club, shots)
    at_home = (~matches.is_neutral).astype(np.float64)
    inputs = {
        **features.rating_features(rated, width, total, arrival, at_home),
        **features.surprise_features(matches, rated.lead, width),
        **features.table_features(table, rated.lead, at_home),
        **features.recipe_features(matches),
        features.Feature("shots", "rating"): (on_shots.lead - rated.lead) * shots_share,
    }
    inputs = {key: values[wanted] for key, values in inputs.items()}
    # Goal models add little to ratings from odds, and more where there were none: each case has its weights.
    for case, share in (("priced_", priced_share[wanted]), ("unpriced_", 1 - priced_share[wanted])):
        inputs |= features.opinion("dixon_coles", goal_probs, filtered[wanted], share, case)
        inputs[features.Feature("elo", f"{case}lead", is_opinion=True)] = (
            share * (on_goals.lead - rated.lead)[wanted]
        )

    signals = Signals(
        features=inputs,
        filtered=filtered[wanted],
        home_lead=rated.home_lead[wanted],
        width=width[wanted],
        total=total[wanted],
        base_rate=base_rate(matches)[wanted],
        elo=scale.probabilities(on_goals.lead, draw_width(matches))[wanted],
        dixon_coles=goal_probs,
        rates=goal_model.rates,
        rho=goal_model.rho,
        strength=rated.ratings[wanted],
        form=rated.form[wanted],
        trend=trend(matches, rated)[wanted],
        variance=rated.variance[wanted],
        elo_rating=on_goals.ratings[wanted],
        elo_strength=on_goals.against_mean[wanted],
        shots_rating=np.where(shots_share[:, None] > 0, on_shots.ratings, np.nan)[wanted],
        attack=goal_model.attack,
        defence=goal_model.defence,
        depth=depth.min(axis=1)[wanted],
        priced_share=priced_share[wanted],
        shots_share=shots_share[wanted],
    )
    return signals, rated
