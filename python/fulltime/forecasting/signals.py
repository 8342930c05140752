"""Everything the base models say about each match, from what was known at its cutoff."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from fulltime.forecasting import features, scale
from fulltime.forecasting.dixon_coles import dixon_coles
from fulltime.forecasting.elo import GOALS_STEP, SHOTS_STEP, draw_width, elo
from fulltime.forecasting.history import (
    Flags,
    Floats,
    Ints,
    Matches,
    Past,
    arrivals,
    groups,
    known_or,
    latest_result_day,
)
from fulltime.forecasting.openness import openness
from fulltime.forecasting.score_matrix import outcome_probabilities, score_matrix
from fulltime.forecasting.stakes import stakes
from fulltime.forecasting.strength import strength

# Ratings are replayed from four years before a fixed six-year era, rather than from the first match.
# Forecasting next week then costs the same however long the history is, and repeats the backtest exactly.
ERA_DAYS, RUN_IN_DAYS = 6 * 365, 4 * 365
USUAL_SHARES, USUAL_SHARES_WEIGHT = np.array([0.45, 0.27, 0.28]), 30

# Wraps a long loop, given what to call it: the place for a progress bar.
Progress = Callable[[list[Any], str], Iterable[Any]]


def quietly(items: list[Any], _description: str) -> Iterable[Any]:
    return items


@dataclass(frozen=True)
class Signals:
    features: features.Features
    filtered: Floats  # the Kalman filters' probabilities, which the meta-learner starts from
    total: Floats
    base_rate: Floats
    elo: Floats
    dixon_coles: Floats
    rates: Floats
    rho: Floats
    # (n, 2) ratings before the match.
    strength: Floats
    elo_rating: Floats
    shots_rating: Floats
    attack: Floats
    defence: Floats
    # From 0 to 1: how much of the two clubs' recent history exists, had odds, and had shots.
    depth: Floats
    priced_share: Floats
    shots_share: Floats


def base_rate(matches: Matches) -> Floats:
    competition = Past(matches, matches.competition)
    counts = np.column_stack([competition.total(outcome) for outcome in matches.outcomes.T])
    return scale.bounded(counts + USUAL_SHARES * USUAL_SHARES_WEIGHT)


def signals(matches: Matches, wanted: Flags, progress: Progress = quietly) -> Signals:
    """Signals for the wanted matches, in their order."""
    jobs: list[tuple[Ints, Flags]] = []
    for pool in groups(matches.pool):
        era = latest_result_day(matches.take(pool)) // ERA_DAYS
        for number in np.unique(era[wanted[pool]]):
            is_read = (matches.day[pool] >= number * ERA_DAYS - RUN_IN_DAYS) & (era <= number)
            is_target = wanted[pool] & (era == number)
            jobs.append((pool[is_read | is_target], is_target[is_read | is_target]))

    parts = [_replay(matches.take(rows), targets) for rows, targets in progress(jobs, "Rating clubs")]
    order = np.argsort(np.concatenate([rows[targets] for rows, targets in jobs]))
    inputs = {key: np.concatenate([part.features[key] for part in parts])[order] for key in parts[0].features}
    columns = (np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Signals)[1:])
    return Signals(inputs, *(column[order] for column in columns))


def _replay(matches: Matches, wanted: Flags) -> Signals:
    arrival, table, margins = arrivals(matches), stakes(matches), scale.margins(matches)
    rated = strength(matches, arrival, table)
    total, width = openness(matches, arrival, rated.lead)
    filtered = scale.probabilities(rated.lead, width)
    on_goals = elo(matches, arrival, margins["goals"], GOALS_STEP)
    chances = known_or(margins["chances"], margins["shots"])
    shots = (known_or(margins["shots"], chances) + chances) / 2
    on_shots = elo(matches, arrival, shots, SHOTS_STEP)
    goal_model = dixon_coles(matches, arrival, wanted)
    goal_probs = scale.bounded(outcome_probabilities(score_matrix(goal_model.rates, goal_model.rho)))

    club = Past(matches, matches.clubs)
    depth = club.mean(np.ones((len(matches), 1)), 10) * np.where(arrival.is_unseen, 0.2, 1)
    priced_share, shots_share = (
        club.mean(~np.isnan(values[:, None]) * 1.0, 3).mean(axis=1)
        for values in (scale.final_lead(matches), shots)
    )
    inputs = {
        **features.rating_features(rated, width, total, arrival),
        **features.surprise_features(matches, rated.lead, width),
        **features.table_features(table, rated.lead),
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

    return Signals(
        features=inputs,
        filtered=filtered[wanted],
        total=total[wanted],
        base_rate=base_rate(matches)[wanted],
        elo=scale.probabilities(on_goals.lead, draw_width(matches))[wanted],
        dixon_coles=goal_probs,
        rates=goal_model.rates,
        rho=goal_model.rho,
        strength=rated.ratings[wanted],
        elo_rating=on_goals.ratings[wanted],
        shots_rating=np.where(shots_share[:, None] > 0, on_shots.ratings, np.nan)[wanted],
        attack=goal_model.attack,
        defence=goal_model.defence,
        depth=depth.min(axis=1)[wanted],
        priced_share=priced_share[wanted],
        shots_share=shots_share[wanted],
    )
