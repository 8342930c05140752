"""What the base models say about some matches, wherever those are rated."""

from dataclasses import dataclass, fields

import numpy as np

from fulltime.forecasting import scale
from fulltime.forecasting.features import Features
from fulltime.forecasting.history import Flags, Floats, Ints, Matches, Past

USUAL_SHARES, USUAL_SHARES_WEIGHT = np.array([0.45, 0.27, 0.28]), 30


@dataclass(frozen=True)
class Signals:
    features: Features
    filtered: Floats  # the Kalman filters' probabilities, which the meta-learner starts from
    home_lead: Floats  # the part of their lead that is home advantage
    width: Floats
    total: Floats
    base_rate: Floats
    elo: Floats
    dixon_coles: Floats
    rates: Floats
    rho: Floats
    # (n, 2) ratings before the match. In a league, all but `elo_rating` are against its mean.
    strength: Floats
    form: Floats  # the part of the strength that will fade
    trend: Floats  # what the rest of the season should add to it
    variance: Floats  # of the strength
    elo_rating: Floats
    elo_strength: Floats
    shots_rating: Floats
    attack: Floats
    defence: Floats
    # From 0 to 1: how much of the two clubs' recent history exists, had odds, and had shots.
    depth: Floats
    priced_share: Floats
    shots_share: Floats

    def take(self, rows: Ints | Flags) -> Signals:
        inputs = {key: values[rows] for key, values in self.features.items()}
        return Signals(inputs, *(getattr(self, field.name)[rows] for field in fields(self)[1:]))


def in_order(parts: list[tuple[Ints, Signals]]) -> Signals:
    """Several parts as one, by their rows. A feature that a part lacks says nothing there."""
    order = np.argsort(np.concatenate([rows for rows, _ in parts]))
    keys = dict.fromkeys(key for _, part in parts for key in part.features)
    inputs = {
        key: np.concatenate([part.features.get(key, np.zeros(len(rows))) for rows, part in parts])[order]
        for key in keys
    }
    columns = (np.concatenate([getattr(part, f.name) for _, part in parts]) for f in fields(Signals)[1:])
    return Signals(inputs, *(column[order] for column in columns))


def base_rate(matches: Matches) -> Floats:
    competition = Past(matches, matches.competition)
    counts = np.column_stack([competition.total(outcome) for outcome in matches.outcomes.T])
    return scale.bounded(counts + USUAL_SHARES * USUAL_SHARES_WEIGHT)


def recent_share(club: Past, values: Floats) -> Floats:
    """How many of both clubs' last few matches had a value."""
    return club.mean(~np.isnan(values[:, None]) * 1.0, 3).mean(axis=1)
