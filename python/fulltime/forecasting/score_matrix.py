"""The probability of every scoreline."""

from dataclasses import dataclass

import numpy as np
from scipy.special import factorial

from fulltime.forecasting import scale
from fulltime.forecasting.history import Floats, Ints

GOALS = np.arange(13)
HOME_GOALS, AWAY_GOALS = (grid.ravel() for grid in np.meshgrid(GOALS, GOALS, indexing="ij"))
# Each cell's outcome: 0 home, 1 draw, 2 away.
OUTCOME = 1 - np.sign(HOME_GOALS - AWAY_GOALS)
USUAL_RHO = -0.05


def score_matrix(rates: Floats, rho: Floats | float) -> Floats:
    """Dixon and Coles's distribution for (home, away) scoring rates, flattened to one row a match."""
    poisson = np.exp(np.log(rates)[..., None] * GOALS) / factorial(GOALS)
    cells = poisson[:, 0, :, None] * poisson[:, 1, None, :]
    home, away = rates.T
    # Outside these limits a low score would get a negative probability.
    rho = np.clip(rho, -0.99 / np.maximum(home, away), 0.99 / np.maximum(home * away, 1))
    cells[:, 0, 0] *= 1 - home * away * rho
    cells[:, 0, 1] *= 1 + home * rho
    cells[:, 1, 0] *= 1 + away * rho
    cells[:, 1, 1] *= 1 - rho
    flat = cells.reshape(len(rates), len(OUTCOME))
    return flat / flat.sum(axis=1, keepdims=True)


def outcome_probabilities(matrix: Floats) -> Floats:
    return matrix @ np.eye(3)[OUTCOME]


def agreeing_with(probs: Floats, rates: Floats, rho: Floats | float = USUAL_RHO) -> Floats:
    """The matrix for these rates, scaled so that its wins, draws and losses add up to `probs`."""
    matrix = score_matrix(rates, rho)
    return matrix * (probs / outcome_probabilities(matrix))[:, OUTCOME]


def rates_for(probs: Floats, total: Floats) -> Floats:
    """Splits a total of goals between the sides. A goal difference's variance is about the total."""
    margin = (0.97 * scale.lead_of(probs) * np.sqrt(total)).clip(-0.9 * total, 0.9 * total)
    return np.column_stack([total + margin, total - margin]) / 2


@dataclass(frozen=True)
class Scorelines:
    likeliest: Ints  # (n, 3, 2): the top three scores
    likeliest_probs: Floats  # (n, 3)
    over_2_5: Floats
    both_score: Floats
    expected_goals: Floats  # (n, 2)


def likeliest_score(matrix: Floats) -> Ints:
    return np.column_stack([HOME_GOALS, AWAY_GOALS])[matrix.argmax(axis=1)]


def summarise(matrix: Floats) -> Scorelines:
    scores = np.column_stack([HOME_GOALS, AWAY_GOALS])
    top = np.argsort(-matrix, axis=1, kind="stable")[:, :3]
    return Scorelines(
        likeliest=scores[top],
        likeliest_probs=np.take_along_axis(matrix, top, axis=1),
        over_2_5=matrix @ (scores.sum(axis=1) > 2),
        both_score=matrix @ (scores.min(axis=1) > 0),
        expected_goals=matrix @ scores,
    )
