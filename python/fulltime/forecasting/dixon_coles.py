"""Dixon and Coles (1997), refitted every week by Newton's method from the week before.

    log(goal rate) = the scorer's attack + the opponent's leakiness + home advantage

Attack and leakiness are shrunk towards the mean of the club's division.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from fulltime.forecasting.history import Arrivals, Flags, Floats, Ints, Matches, renumber, runs
from fulltime.forecasting.scale import tier_levels
from fulltime.forecasting.score_matrix import USUAL_RHO

USUAL_LOG_RATE = 0.13
USUAL_HOME_ADVANTAGE = 0.25
LOG_RATE_PER_LEAD = 0.3
RHO_LIMIT = 0.3
TOLERANCE = 5e-5
HOME, RHO = -2, -1
TUESDAY = 5  # 1970-01-06


@dataclass(frozen=True)
class Settings:
    decay_per_day: float = 0.0024
    window_days: int = 4 * 365
    shrinkage: float = 3.5
    newcomer_level: float = 0.12
    active_days: int = 450  # a club with no match in this long is in no division
    refit_days: int = 7


CLUBS = Settings()
NATIONS = Settings(0.0007, 12 * 365, 0.4, 0.5, active_days=12 * 365, refit_days=28)


class Fitter:
    """Fits a window that moves forward through one history of results.

    `parameters` holds attacks, leakinesses, home advantage and rho.
    """

    def __init__(
        self, day: Ints, clubs: Ints, size: int, goals: Floats, is_neutral: Flags, settings: Settings
    ) -> None:
        self.day, self.size, self.settings = day, size, settings
        self.group_clubs(np.zeros(size, dtype=np.int64), np.zeros(size))
        self.parameters = self._prior.copy()

        # The Poisson part needs only sums over the window: of weights for each (venue, scorer, opponent),
        # and of goals for each parameter. Weights grow with the date, so that a sum never has to be redone.
        self._origin, self._window = day[0] if len(day) else 0, (0, 0)
        self._weight = np.exp(settings.decay_per_day * (day - self._origin))[:, None]
        self._exposure, self._scored = np.zeros((2, size, size)), np.zeros(len(self._prior))
        at_home = np.column_stack([~is_neutral, np.zeros_like(is_neutral)])
        self._cells = (at_home * size + clubs) * size + clubs[:, ::-1]
        terms = np.column_stack([clubs, size + clubs[:, ::-1], np.full(len(day), 2 * size)])
        goals = goals.clip(0, 12)
        self._terms, self._goals = terms, np.column_stack([goals, goals, goals[:, 0] * ~is_neutral])

        # The four low scores get a factor 1 + rho * sign * (the product of the goalless sides' rates).
        # That product is taken over five parameters for each match. One that does not belong in it is
        # replaced by the index of rho, whose factor `fit` sets to 1.
        low = np.flatnonzero((goals <= 1).all(axis=1))
        self._low_day, self._low_weight = day[low], self._weight[low, 0]
        self._low_sign = np.where(goals[low, 0] == goals[low, 1], -1.0, 1.0)
        goalless = goals[low] == 0
        is_factor = np.column_stack([goalless, goalless, goalless[:, 0] & ~is_neutral[low]])
        self._low_terms = np.where(is_factor, terms[low], 2 * size + 1).T

    def group_clubs(self, division: Ints, level: Floats) -> None:
        """Penalises the spread within each division and, faintly, any distance from the usual values."""
        self._prior = np.concatenate([USUAL_LOG_RATE + level, -level, (USUAL_HOME_ADVANTAGE, USUAL_RHO)])
        size, same = self.size, division[:, None] == division
        penalty = np.diag(np.repeat([1.01, 5, 30], [2 * size, 1, 1]))
        share = same / same.sum(axis=1)
        penalty[:size, :size] -= share
        penalty[size:HOME, size:HOME] -= share
        # Adding to every attack and taking from every leakiness changes nothing, so a trace always stays.
        self._penalty = self.settings.shrinkage * penalty + 1e-7 * np.eye(len(penalty))
        self._factor: Floats | None = None

    def fit(self, before: int) -> Floats:
        """Maximises the penalised, time-weighted likelihood of the window that ends before this day."""
        size, theta, window = self.size, self.parameters, (before - self.settings.window_days, before)
        self._slide(*self.day.searchsorted(window))
        unit, low = (
            math.exp(self.settings.decay_per_day * (self._origin - before)),
            slice(*self._low_day.searchsorted(window)),
        )
        exposure, target = self._exposure * unit, self._scored * unit + self._penalty @ self._prior
        terms, sign = np.ascontiguousarray(self._low_terms[:, low]), self._low_sign[low]
        low_weight, pulls = self._low_weight[low] * unit, np.empty(terms.shape)

        expected, last_move = np.zeros(len(theta)), 1.0
        for _ in range(100):
            rho, factors = theta[RHO], np.exp(theta)
            factors[RHO] = 1
            attack, leakiness, venue = factors[:size], factors[size:HOME], factors[: HOME - 1 : -1]
            by_scorer = exposure @ leakiness
            expected[:size], expected[size:HOME] = venue @ by_scorer, venue @ (attack @ exposure)
            expected[HOME] = attack @ by_scorer[1]
            expected *= factors

            product = sign * np.multiply.reduce(factors.take(terms))
            slope = product / np.maximum(1 + rho * product, 0.05)
            pulls[:] = low_weight * slope
            gradient = rho * np.bincount(terms.ravel(), pulls.ravel(), len(theta))
            gradient[RHO] = low_weight @ slope
            gradient += target - expected - self._penalty @ theta
            if abs(rho) >= RHO_LIMIT and rho * gradient[RHO] > 0:
                gradient[RHO] = 0

            # Factoring the curvature is the dear part. An old factor serves while the steps shrink fast.
            move = math.inf
            if self._factor is not None:
                step = cho_solve((self._factor, True), gradient, check_finite=False)
                move = abs(step).max()
            if move > 0.15 * last_move:
                self._factor = self._curvature(exposure, factors, expected, pulls[0] @ slope)
                step = cho_solve((self._factor, True), gradient, check_finite=False)
                move = abs(step).max()
            theta += step / max(move, 1)
            theta[RHO], last_move = min(max(theta[RHO], -RHO_LIMIT), RHO_LIMIT), min(move, 1)
            if move < TOLERANCE:
                break
        return theta

    def _slide(self, start: int, stop: int) -> None:
        for sign, rows in ((1, slice(self._window[1], stop)), (-1, slice(self._window[0], start))):
            weight = sign * self._weight[rows]
            np.add.at(self._exposure.reshape(-1), self._cells[rows].ravel(), weight.repeat(2))
            np.add.at(self._scored, self._terms[rows].ravel(), (weight * self._goals[rows]).ravel())
        self._window = start, stop

    def _curvature(self, exposure: Floats, factors: Floats, expected: Floats, of_rho: float) -> Floats:
        """The Cholesky factor of the Poisson information. The low-score factor's small part is left out."""
        size, hessian = self.size, self._penalty + np.diag(expected)
        away, home = exposure * (factors[:size, None] * factors[size:HOME])
        home *= factors[HOME]
        hessian[size:HOME, :size] = (away + home).T
        hessian[HOME, :size], hessian[HOME, size:HOME] = home.sum(axis=1), home.sum(axis=0)
        hessian[RHO, RHO] += of_rho
        return cho_factor(hessian, lower=True, check_finite=False)[0]


@dataclass(frozen=True)
class DixonColes:
    rates: Floats  # (n, 2): expected goals
    rho: Floats
    attack: Floats  # (n, 2): log rates against the competition's mean; more is better in both
    defence: Floats


def dixon_coles(matches: Matches, arrival: Arrivals, wanted: Flags, s: Settings = CLUBS) -> DixonColes:
    """Forecasts the wanted matches, each from the last Tuesday's refit on or before its cutoff."""
    clubs, size = renumber(matches.clubs)
    competition, competitions = renumber(matches.competition)
    played = np.flatnonzero(matches.is_played)
    day = matches.day[played]
    fitter = Fitter(day, clubs[played], size, matches.goals[played], matches.is_neutral[played], s)

    targets = np.flatnonzero(wanted)
    tuesday = matches.cutoff[targets] - (matches.cutoff[targets] - TUESDAY) % s.refit_days
    own, usual = np.empty((2, 2, len(targets), 2))
    shared, is_rated = np.empty((len(targets), 2)), np.empty((len(targets), 2), dtype=bool)
    division, membership = np.full(size, -1), clubs * competitions + competition[:, None]
    # The last place is for clubs that are in no division.
    levels = LOG_RATE_PER_LEAD * tier_levels(matches, competition, competitions + 1)
    for week in runs(tuesday):
        # Weights are counted back from the last result, so that ratings outlast a gap in the data.
        known, rows = day.searchsorted(tuesday[week.start]), targets[week]
        before = day[known - 1] + 1 if known else tuesday[week.start]
        lately = played[slice(*day.searchsorted((before - s.active_days, before)))]
        # A club's division is where it played most of late, so that a cup tie does not move it.
        recency = np.exp((matches.day[lately] - before) / 30).repeat(2)
        presence = np.bincount(membership[lately].ravel(), recency, size * competitions).reshape(size, -1)
        latest = np.where(presence.any(axis=1), presence.argmax(axis=1), competitions)
        if (latest != division).any():
            division = latest
            fitter.group_clubs(division, levels[division])
        theta = fitter.fit(before)

        members = np.bincount(division, minlength=competitions)[competition[rows]]
        for side, values in enumerate((theta[:size], theta[size:HOME])):
            mean = np.bincount(division, values, competitions)[competition[rows]] / members.clip(1)
            usual[side, week] = np.where(members, mean, (USUAL_LOG_RATE, 0)[side])[:, None]
            own[side, week] = values[clubs[rows]]
        shared[week], is_rated[week] = theta[HOME:], division[clubs[rows]] < competitions

    unrated = s.newcomer_level * arrival.is_newcomer[targets]
    attack, leakiness = np.where(is_rated, own - usual, [-unrated, unrated])
    log_rates = usual.sum(axis=0) + attack + leakiness[:, ::-1]
    log_rates[:, 0] += shared[:, 0] * ~matches.is_neutral[targets]
    return DixonColes(np.exp(log_rates).clip(0.05, 8), shared[:, 1], attack, -leakiness)
