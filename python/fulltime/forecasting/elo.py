"""Elo ratings that move by the margin against the expected margin: of goals, or of shots."""

from dataclasses import dataclass

import numpy as np

from fulltime.forecasting import scale
from fulltime.forecasting.history import HOME_MINUS_AWAY, Arrivals, Floats, Matches, known_or, renumber, runs
from fulltime.forecasting.strength import CompetitionMeans

GOALS_STEP = 0.025
SHOTS_STEP = 0.045
HOME_STEP = 0.001
MOVED_PULL = 0.5
NEWCOMER_LEVEL = -0.2
# On the familiar scale, 400 points are odds of ten to one; a lead of 1 is about this many.
POINTS_PER_LEAD = 280


@dataclass(frozen=True)
class Elo:
    lead: Floats
    ratings: Floats  # (n, 2)


def elo(matches: Matches, came: Arrivals, margin: Floats, step: float) -> Elo:
    """`margin` is in units of lead, and NaN where it is unknown."""
    clubs, size = renumber(matches.clubs)
    competition, competitions = renumber(matches.competition)
    rating, home = np.zeros(size), np.full(competitions, scale.USUAL_HOME_LEAD)
    means, at_home, is_played = CompetitionMeans(competitions), ~matches.is_neutral, matches.is_played
    pull = np.select([came.is_unseen, came.is_moved], [1, MOVED_PULL], 0)
    shift = NEWCOMER_LEVEL * came.is_newcomer
    # A club has further to move after the summer, and when it has little history.
    haste = 1 + np.exp(-came.season_matches / 10) + 1.5 * np.exp(-matches.matches_played / 20)
    steps = step * haste * HOME_MINUS_AWAY

    ratings, lead = np.empty((len(matches), 2)), np.empty(len(matches))
    for period in runs(matches.cutoff):
        before, played_in = rating[clubs[period]], competition[period]
        ratings[period] = before + pull[period] * (means.values[played_in, None] - before) + shift[period]
        lead[period] = ratings[period] @ HOME_MINUS_AWAY + home[played_in] * at_home[period]

        rows = period.start + is_played[period].nonzero()[0]
        playing, surprise = clubs[rows], known_or(scale.softened(margin[rows] - lead[rows]), 0)
        rating[playing] = ratings[rows]
        rating += np.bincount(playing.ravel(), (steps[rows] * surprise[:, None]).ravel(), size)
        home += HOME_STEP * np.bincount(competition[rows], surprise * at_home[rows], competitions).clip(
            -50, 50
        )
        means.update(competition[rows], rating[playing])
    return Elo(lead, ratings)
