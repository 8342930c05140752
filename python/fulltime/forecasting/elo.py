"""Elo ratings that move by the margin against the expected margin: of goals, or of shots."""

from dataclasses import dataclass

import numpy as np

from fulltime.forecasting import scale
from fulltime.forecasting.history import (
    HOME_MINUS_AWAY,
    Arrivals,
    Floats,
    Matches,
    Past,
    known_or,
    renumber,
    runs,
)
from fulltime.forecasting.strength import CompetitionMeans

GOALS_STEP = 0.019
SHOTS_STEP = 0.035
NATIONAL_STEP = 0.05
HOME_STEP = 0.001
# Beside each lasting move, this share of it is added as form, of which FORM_KEPT outlives each match.
FORM_SHARE, FORM_KEPT = 0.3, 0.93
MOVED_PULL = 0.43
NEWCOMER_LEVEL = -0.2
# On the familiar scale, 400 points are odds of ten to one; a lead of 1 is about this many.
POINTS_PER_LEAD = 280


@dataclass(frozen=True)
class Elo:
    lead: Floats
    ratings: Floats  # (n, 2)
    against_mean: Floats  # the same, against the competition's


def elo(matches: Matches, arrival: Arrivals, margin: Floats, step: float) -> Elo:
    """`margin` is in units of lead, and NaN where it is unknown."""
    clubs, size = renumber(matches.clubs)
    competition, competitions = renumber(matches.competition)
    rating, form, home = np.zeros(size), np.zeros(size), np.full(competitions, scale.USUAL_HOME_LEAD)
    means, at_home, is_played = (
        CompetitionMeans(scale.tier_levels(matches, competition, competitions)),
        ~matches.is_neutral,
        matches.is_played,
    )
    pull = np.select([arrival.is_unseen, arrival.is_moved], [1, MOVED_PULL], 0)
    shift = NEWCOMER_LEVEL * arrival.is_newcomer
    # A club has further to move after the summer, in a new division, and when it has little history.
    unsettled = matches.by_club.mean(14.0 * arrival.is_moved + 35.0 * arrival.is_unseen, 15)
    steps = step * (1 + np.exp(-arrival.season_matches / 14) + unsettled) * HOME_MINUS_AWAY

    lasting, ratings, centre = np.empty((3, len(matches), 2))
    lead = np.empty(len(matches))
    for period in runs(matches.cutoff):
        before, played_in = rating[clubs[period]], competition[period]
        centre[period] = means.values[played_in, None]
        lasting[period] = before + pull[period] * (centre[period] - before) + shift[period]
        ratings[period] = lasting[period] + form[clubs[period]]
        lead[period] = ratings[period] @ HOME_MINUS_AWAY + home[played_in] * at_home[period]

        rows = period.start + is_played[period].nonzero()[0]
        playing, surprise = clubs[rows], known_or(scale.softened(margin[rows] - lead[rows]), 0)
        moves = np.bincount(playing.ravel(), (steps[rows] * surprise[:, None]).ravel(), size)
        rating[playing] = lasting[rows]
        rating += moves
        form[playing] *= FORM_KEPT
        form += FORM_SHARE * moves
        at_home_surprise = np.bincount(competition[rows], surprise * at_home[rows], competitions)
        home += HOME_STEP * at_home_surprise.clip(-50, 50)
        means.update(competition[rows], rating[playing])
    return Elo(lead, ratings, ratings - centre)


def draw_width(matches: Matches) -> Floats:
    """Draws are likelier between clubs whose matches bring few goals, and where they have been common."""
    goals = matches.goals.sum(axis=1, keepdims=True).clip(0, 8) - scale.USUAL_TOTAL
    draws = Past(matches, matches.competition).mean(matches.outcomes[:, 1] - 0.26, 1000)
    return (0.364 - 0.037 * matches.by_club.mean(goals, 40).sum(axis=1) + 0.35 * draws).clip(0.15)
