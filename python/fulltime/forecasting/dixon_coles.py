"""Dixon and Coles (1997), refitted every week by Newton's method from the week before.

    log(goal rate) = the scorer's attack + the opponent's leakiness + home advantage

Attack and leakiness are shrunk towards the mean of the club's division.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs

from fulltime.forecasting.history import Arrivals, Flags, Floats, Ints, Matches, renumber, runs
from fulltime.forecasting.score_matrix import USUAL_RHO

DECAY_PER_DAY = 0.0026
WINDOW_DAYS = 4 * 365
SHRINKAGE = 4.0
NEWCOMER_LEVEL = 0.12
USUAL_LOG_RATE = 0.13
USUAL_HOME_ADVANTAGE = 0.25
RHO_LIMIT = 0.3
TOLERANCE = 1e-5
HOME, RHO = -2, -1
TUESDAY = 5  # 1970-01-06


class Fitter:
    """Fits windows of one history. `parameters` holds attacks, leakinesses, home advantage and rho."""

    def __init__(
        self, day: Ints, clubs: Ints, size: int, goals: Floats, is_neutral: Flags, shrinkage: float
    ) -> None:
        self.day, self.size, self.shrinkage = day, size, shrinkage
        self.prior = np.repeat([USUAL_LOG_RATE, 0, USUAL_HOME_ADVANTAGE, USUAL_RHO], [size, size, 1, 1])
        self.parameters = self.prior.copy()
        self.group_clubs(np.zeros(size, dtype=np.int64))

        # Each side of each match is a cell of a (venue, scorer, opponent) table.
        at_home = np.column_stack([~is_neutral, np.zeros_like(is_neutral)])
        self._cells = (at_home * size + clubs) * size + clubs[:, ::-1]
        self._goals = goals.clip(0, 12)

        # The four low scores get a factor 1 + rho * sign * (the product of the rates of the goalless sides).
        low = np.flatnonzero((goals <= 1).all(axis=1))
        self._low_day, self._low_sign = day[low], np.where(goals[low, 0] == goals[low, 1], -1.0, 1.0)
        self._low_terms = np.column_stack([clubs[low], size + clubs[low, ::-1], np.full(len(low), 2 * size)])
        goalless = goals[low] == 0
        self._low_counts = np.column_stack([goalless, goalless, goalless[:, 0] & ~is_neutral[low]]) * 1.0

    def group_clubs(self, division: Ints) -> None:
        """Penalises the spread within each division and, faintly, any distance from the usual values."""
        size, same = self.size, division[:, None] == division
        penalty = np.diag(np.repeat([1.01, 5, 30], [2 * size, 1, 1]))
        share = same / same.sum(axis=1)
        penalty[:size, :size] -= share
        penalty[size:HOME, size:HOME] -= share
        # Adding to every attack and taking from every leakiness changes nothing, so a trace always stays.
        self._penalty = self.shrinkage * penalty + 1e-7 * np.eye(len(penalty))

    def fit(self, before: int) -> Floats:
        """Maximises the penalised, time-weighted likelihood of the window that ends before this day."""
        size, theta, window = self.size, self.parameters, (before - WINDOW_DAYS, before)
        rows, low = slice(*self.day.searchsorted(window)), slice(*self._low_day.searchsorted(window))
        weight = np.exp(DECAY_PER_DAY * (self.day[rows] - before)).repeat(2)
        cells, shape = self._cells[rows].ravel(), (2, size, size)
        exposure = np.bincount(cells, weight, 2 * size * size).reshape(shape)
        scored = self._totals(np.bincount(cells, weight * self._goals[rows].ravel(), exposure.size))
        low_weight = np.exp(DECAY_PER_DAY * (self._low_day[low] - before))
        terms, counts, sign = self._low_terms[low], self._low_counts[low], self._low_sign[low]

        moved = 1.0
        for _ in range(100):
            factors = np.exp(theta)
            expected = exposure * (factors[:size, None] * factors[size:HOME])
            expected[1] *= factors[HOME]
            product = sign * np.exp(np.einsum("ij,ij->i", theta[terms], counts))
            slope = product / np.maximum(1 + theta[RHO] * product, 0.05)
            pull = low_weight * slope
            totals = self._totals(expected)
            gradient = scored - totals - self._penalty @ (theta - self.prior)
            gradient += theta[RHO] * np.bincount(terms.ravel(), (pull[:, None] * counts).ravel(), len(theta))
            gradient[RHO] += pull.sum()
            # Near the optimum the curvature barely changes, and factoring it is most of the cost.
            if moved > 0.1:
                factor = self._curvature(expected, totals, pull @ slope)
            step = dpotrs(factor, gradient, lower=1)[0]
            step[RHO] = min(max(theta[RHO] + step[RHO], -RHO_LIMIT), RHO_LIMIT) - theta[RHO]
            moved = np.abs(step).max()
            theta += step / max(moved, 1)
            if moved < TOLERANCE:
                break
        return theta

    def _totals(self, table: np.ndarray) -> Floats:
        """The goals in a (venue, scorer, opponent) table that each parameter accounts for."""
        table = table.reshape(2, self.size, self.size)
        both = table[0] + table[1]
        return np.concatenate([both.sum(axis=1), both.sum(axis=0), (table[1].sum(), 0)])

    def _curvature(self, expected: Floats, totals: Floats, of_rho: float) -> Floats:
        """The Cholesky factor of the Poisson information. The low-score factor's small part is left out."""
        size, hessian = self.size, self._penalty + np.diag(totals)
        hessian[size:HOME, :size] = (expected[0] + expected[1]).T
        hessian[HOME, :size], hessian[HOME, size:HOME] = expected[1].sum(axis=1), expected[1].sum(axis=0)
        hessian[RHO, RHO] += of_rho
        return dpotrf(hessian, lower=1, clean=0)[0]


@dataclass(frozen=True)
class DixonColes:
    rates: Floats  # (n, 2): expected goals
    rho: Floats
    attack: Floats  # (n, 2): log rates against the competition's mean; more is better in both
    defence: Floats


def dixon_coles(matches: Matches, came: Arrivals, wanted: Flags) -> DixonColes:
    """Forecasts the wanted matches, each from the fit of the last Tuesday on or before its cutoff."""
    clubs, size = renumber(matches.clubs)
    competition, competitions = renumber(matches.competition)
    played = np.flatnonzero(matches.is_played)
    day = matches.day[played]
    fitter = Fitter(day, clubs[played], size, matches.goals[played], matches.is_neutral[played], SHRINKAGE)

    targets = np.flatnonzero(wanted)
    tuesday = matches.cutoff[targets] - (matches.cutoff[targets] - TUESDAY) % 7
    own, usual = np.empty((2, 2, len(targets), 2))
    shared, is_rated = np.empty((len(targets), 2)), np.empty((len(targets), 2), dtype=bool)
    division, membership = np.zeros(size, dtype=np.int64), clubs * competitions + competition[:, None]
    for week in runs(tuesday):
        # Weights are counted back from the last result, so that ratings outlast a gap in the data.
        known, rows = day.searchsorted(tuesday[week.start]), targets[week]
        before = day[known - 1] + 1 if known else tuesday[week.start]
        lately = played[slice(*day.searchsorted((before - 450, before)))]
        # A club's division is where it played most of late, so that a cup tie does not move it.
        recency = np.exp((matches.day[lately] - before) / 30).repeat(2)
        presence = np.bincount(membership[lately].ravel(), recency, size * competitions).reshape(size, -1)
        latest = np.where(presence.any(axis=1), presence.argmax(axis=1), competitions)
        if (latest != division).any():
            fitter.group_clubs(division := latest)
        theta = fitter.fit(before)

        members = np.bincount(division, minlength=competitions)[competition[rows]]
        for side, values in enumerate((theta[:size], theta[size:HOME])):
            mean = np.bincount(division, values, competitions)[competition[rows]] / members.clip(1)
            usual[side, week] = np.where(members, mean, fitter.prior[side * size])[:, None]
            own[side, week] = values[clubs[rows]]
        shared[week], is_rated[week] = theta[HOME:], division[clubs[rows]] < competitions

    unrated = NEWCOMER_LEVEL * came.is_newcomer[targets]
    attack, leakiness = np.where(is_rated, own - usual, [-unrated, unrated])
    log_rates = usual.sum(axis=0) + attack + leakiness[:, ::-1]
    log_rates[:, 0] += shared[:, 0] * ~matches.is_neutral[targets]
    return DixonColes(np.exp(log_rates).clip(0.05, 8), shared[:, 1], attack, -leakiness)
