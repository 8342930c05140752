"""What each club still has to play for, late in a league season."""

from dataclasses import dataclass

import numpy as np

from fulltime.forecasting.history import Floats, Matches, groups, renumber

# The lines of a table: below each of the top six places, and above each of the bottom four.
TOP_LINES = np.arange(1, 7)
BOTTOM_LINES = np.arange(1, 5)
# How much being near each line moves the odds, in a top division and in a lower one.
TOP_TIER_WORTH = np.array([2.2, 0.55, 1.1, 0.8, 0.5, 0.5, 0.15, 0.45, 2.7, 0.3])
LOWER_TIER_WORTH = np.array([0.5, 3.4, 0.2, 0.45, 0.2, 0.9, 0.15, 0.45, 2.7, 0.3])
LINES = len(TOP_TIER_WORTH)


@dataclass(frozen=True)
class Stakes:
    lateness: Floats  # (n,): 1 in the last round, falling to 0 earlier
    nearness: Floats  # (n, 2, LINES): how near each club is to each line, times lateness
    motivation: Floats  # (n, 2): 0 with nothing to play for, up to lateness


def stakes(matches: Matches) -> Stakes:
    lateness, nearness = np.zeros((len(matches), 2)), np.zeros((len(matches), 2, LINES))
    for competition in groups(matches.competition):
        lengths: list[tuple[int, float]] = []
        for season in sorted(groups(matches.season[competition]), key=lambda rows: rows[0]):
            rows = competition[season]
            lateness[rows], nearness[rows], length = _season(matches, rows, lengths[-3:])
            lengths.append(length)
    worth = np.where(matches.tier[:, None, None] > 1, LOWER_TIER_WORTH, TOP_TIER_WORTH)
    motivation = lateness * (1 - np.exp(-(worth * nearness).sum(axis=2)))
    return Stakes(lateness.mean(axis=1), nearness * lateness[..., None], motivation)


def _season(
    matches: Matches, rows: np.ndarray, earlier: list[tuple[int, float]]
) -> tuple[Floats, Floats, tuple[int, float]]:
    """Lateness and nearness for one season's rows, and its (clubs, matches per club) for later seasons."""
    clubs, size = renumber(matches.clubs[rows])
    period, periods = renumber(matches.cutoff[rows])
    goals = matches.goals[rows]
    # Row p of each table is the standing before period p.
    points, played = np.zeros((2, periods + 1, size))
    np.add.at(points, (period[:, None] + 1, clubs), 3 * (goals > goals[:, ::-1]) + (goals == goals[:, ::-1]))
    np.add.at(played, (period[:, None] + 1, clubs), ~np.isnan(goals))
    points, played = points.cumsum(axis=0), played.cumsum(axis=0)
    entrants = (played > 0).sum(axis=1)

    # A backtest cannot count the fixtures to come, so the length is that of recent seasons of this size.
    length = 2.0 * (entrants - 1)
    for earlier_entrants, earlier_length in earlier:
        length = np.where(entrants == earlier_entrants, np.maximum(length, earlier_length), length)
    left = length[:, None] - played
    projected = np.where(played > 0, points + 1.35 * left.clip(0), 0)
    table = -np.sort(-projected, axis=1)
    lines = np.hstack([np.tile(TOP_LINES, (periods + 1, 1)), entrants[:, None] - BOTTOM_LINES])
    lines = lines.clip(1, size - 1)
    above, below = (np.take_along_axis(table, at, axis=1)[period, None] for at in (lines - 1, lines))

    own, own_left = projected[period[:, None], clubs, None], left[period[:, None], clubs]
    gap = np.abs(own - np.where(own >= above, below, above))
    nearness = np.exp(-((gap / (2.05 * own_left.clip(1)[..., None] ** 0.54)) ** 3) / 2)
    is_late = (own_left >= 1) & (own_left < played[period[:, None], clubs])
    lateness = np.where(is_late, (1 + (own_left.clip(1) - 1) / 5.6) ** -2, 0)
    ended = played[-1][played[-1] > 0]
    return lateness, nearness, (len(ended), float(np.median(ended)) if len(ended) else 0)
