"""How many goals, and how many draws, each club's matches bring: Kalman filters on odds and goals."""

import numpy as np

from fulltime.forecasting import scale
from fulltime.forecasting.history import Arrivals, Floats, Matches, known_or, renumber, runs
from fulltime.forecasting.kalman import Belief

# A mismatch brings more goals and fewer draws, whoever plays: this much per squared unit of lead.
GOALS_PER_MISMATCH = 0.3
WIDTH_PER_MISMATCH = -0.02
WIDTH_PER_GOAL = -0.065
GOALS_NOISE = 1.6


def openness(matches: Matches, arrival: Arrivals, lead: Floats) -> tuple[Floats, Floats]:
    """The expected total of goals and the width of the draw."""
    mismatch = known_or(scale.final_lead(matches), lead) ** 2
    goals = matches.goals.sum(axis=1).clip(0, 8) - GOALS_PER_MISMATCH * mismatch - scale.USUAL_TOTAL

    total = known_or(scale.total_of(matches.closing_total_odds), scale.total_of(matches.total_odds))
    total += -GOALS_PER_MISMATCH * mismatch - scale.USUAL_TOTAL
    early, closing = scale.width_of(matches.market), scale.width_of(matches.closing)
    width = (known_or(early, closing) + known_or(closing, early)) / 2
    # In goals, so that one filter serves both.
    width = (width - WIDTH_PER_MISMATCH * mismatch - scale.USUAL_WIDTH) / WIDTH_PER_GOAL

    total, width = _track(matches, arrival, total, 0.07, goals), _track(matches, arrival, width, 0.18, goals)
    return (
        (scale.USUAL_TOTAL + total + GOALS_PER_MISMATCH * lead**2).clip(1, 7),
        (scale.USUAL_WIDTH + WIDTH_PER_GOAL * width + WIDTH_PER_MISMATCH * lead**2).clip(0.15, 0.7),
    )


def _track(matches: Matches, arrival: Arrivals, priced: Floats, price_noise: float, goals: Floats) -> Floats:
    """Forecasts goals above the usual as the sum of a term for each club and one for the competition."""
    clubs, size = renumber(matches.clubs)
    competition, competitions = renumber(matches.competition)
    belief = Belief(np.zeros(size + competitions), np.repeat([0.0, 0.25], [size, competitions]))
    state, columns = belief.mean, np.column_stack([clubs, size + competition])
    measured, noise = known_or(priced, goals), np.where(np.isnan(priced), GOALS_NOISE, price_noise) ** 2
    nudge = 0.01 * known_or(goals - priced, 0)
    cases = [arrival.is_unseen, arrival.is_moved, arrival.is_new_season]
    kept, drift = np.select(cases, [0, 0.4, 0.9], 1), np.select(cases, [0.15, 0.1, 0.07], 0.025) ** 2

    terms, ones, is_played = np.empty((len(matches), 3)), np.ones((len(matches), 3)), matches.is_played
    for period in runs(matches.cutoff):
        terms[period] = state[columns[period]]
        rows = period.start + is_played[period].nonzero()[0]
        if not len(rows):
            continue
        playing = clubs[rows]
        state[playing] *= kept[rows]
        belief.variance[playing] += drift[rows]
        belief.variance[size:] += 0.01**2
        belief.observe(columns[rows], ones[rows], measured[rows], noise[rows])
        state[playing] += nudge[rows, None]
    return (terms[:, :2] * kept).sum(axis=1) + terms[:, 2]
