"""Where a club's rating is heading: back towards its usual level, and on with a change in its play."""

import numpy as np

from fulltime.forecasting import scale
from fulltime.forecasting.history import HOME_MINUS_AWAY, Floats, Matches, known_or
from fulltime.forecasting.strength import Strength

# By half-life in matches: what each adds to a club's mean lead over the rest of a season. They come from a
# regression on 2008/09 to 2018/19.
USUAL_LEVEL = {8: 0.7, 25: -0.65, 80: 0.25}
SURPRISES = {"goals": {10: 0.13, 40: -0.23}, "shots": {10: 0.11, 40: -0.22}, "chances": {10: -0.06, 40: 0.19}}


def trend(matches: Matches, rated: Strength) -> Floats:
    """Only play that had odds counts, since the ratings have already taken in the rest."""
    club, priced, margins = matches.by_club, scale.final_lead(matches), scale.margins(matches)
    latest, ones = club.last(rated.after), np.ones((len(matches), 1))
    parts = [
        weight * known_or(club.mean(rated.after, life) / club.mean(ones, life).clip(1e-9) - latest, 0)
        for life, weight in USUAL_LEVEL.items()
    ]
    for name, weights in SURPRISES.items():
        surprise = scale.softened(margins[name] - priced)[:, None] * HOME_MINUS_AWAY
        parts += [weight * club.mean(surprise, life) for life, weight in weights.items()]
    return np.sum(parts, axis=0)
