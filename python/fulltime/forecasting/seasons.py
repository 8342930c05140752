"""The rest of a league season, played out many times."""

from dataclasses import dataclass

import numpy as np

from fulltime.forecasting.history import Flags, Floats, Ints
from fulltime.forecasting.opinions import Signals

# A win's margin grows by a goal with each such step past the draw, on the scale of `scale.py`.
LEAD_PER_GOAL_OF_MARGIN = 0.63
# Runs in one block, which keeps its arrays in the processor's cache.
_BLOCK = 500


@dataclass(frozen=True)
class Settings:
    """Chosen on 2008/09 to 2018/19. Spreads are standard deviations of lead."""

    # How much of a club's level and of its form last through the season.
    level: float = 0.96
    form: float = 0.7
    # Beside the filter's own doubt: what the odds may have wrong, and a whole season's drift on average.
    spread: float = 0.11
    drift: float = 0.06


SETTINGS = Settings()


@dataclass(frozen=True)
class Season:
    """One entry for each club, and the matches that remain, as places among those."""

    points: Ints
    goal_difference: Ints
    goals_for: Ints
    remaining: Ints  # (n, 2)
    is_neutral: Flags
    share_left: float


@dataclass(frozen=True)
class Endings:
    """How many runs ended each way."""

    positions: Ints  # clubs by positions, from the first
    points: Ints  # clubs by points, from 0


def strengths(clubs: Signals, share_left: float, s: Settings = SETTINGS) -> tuple[Floats, Floats]:
    """Each club's mean and spread, from signals in which it is the home side."""
    mean = s.level * (clubs.strength - clubs.form) + s.form * clubs.form + clubs.trend
    # A random walk's mean over the matches left has a variance in proportion to their number.
    variance = clubs.variance + s.spread**2 + s.drift**2 * share_left
    return mean[:, 0], np.sqrt(variance[:, 0])


def simulate(season: Season, clubs: Signals, runs: int, seed: int, s: Settings = SETTINGS) -> Endings:
    """Each run draws every club's strength, and then every match's margin."""
    random, size = np.random.default_rng(seed), len(season.points)
    mean, spread = strengths(clubs, season.share_left, s)
    home, away = (np.eye(size, dtype=np.float32)[side] for side in season.remaining.T)
    at_home = (clubs.home_lead.mean() * ~season.is_neutral).astype(np.float32)
    width, most = (
        np.float32(clubs.width.mean()),
        season.points.max() + 3 * int((home + away).sum(axis=0).max()),
    )
    endings = Endings(np.zeros((size, size), np.int64), np.zeros((size, most + 1), np.int64))
    for start in range(0, runs, _BLOCK):
        count = min(_BLOCK, runs - start)
        strength = (mean + spread * random.standard_normal((count, size))).astype(np.float32)
        # Half the runs have the others' luck reversed, which costs half and errs less.
        luck = random.standard_normal(((count + 1) // 2, len(home)), np.float32)
        play = strength @ (home - away).T + at_home + np.concatenate([luck, -luck])[:count]
        goals = np.ceil((np.abs(play) - width).clip(0) / np.float32(LEAD_PER_GOAL_OF_MARGIN))
        margin, is_won = np.copysign(goals, play), np.minimum(goals, 1)
        # A draw gives each side 1. A win gives 1.5 each, and moves another 1.5 to the winner.
        points = (1 + is_won / 2) @ (home + away) + 1.5 * np.copysign(is_won, play) @ (home - away)
        points = season.points + points.round().astype(np.int64)
        difference = season.goal_difference + margin @ (home - away)
        standing = 1e6 * points + 1e3 * difference + season.goals_for + random.random((count, size))
        clubs_in_order = np.argsort(-standing, axis=1)
        endings.positions[:] += _counts(clubs_in_order * size + np.arange(size), endings.positions)
        endings.points[:] += _counts(np.arange(size) * (most + 1) + points, endings.points)
    return endings


def _counts(cells: Ints, table: Ints) -> Ints:
    return np.bincount(cells.ravel(), minlength=table.size).reshape(table.shape)
