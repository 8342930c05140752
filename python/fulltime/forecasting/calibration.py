"""Isotonic, temperature and no calibration, competing on forecasts that were made out of fold."""

from dataclasses import dataclass, field

import numpy as np
from scipy.optimize import isotonic_regression

from fulltime.forecasting.history import Floats
from fulltime.forecasting.scale import bounded

MIN_ROWS, MAX_ROWS = 600, 45_000
# Two methods try at every refit, so over the years luck alone would clear two standard errors.
STANDARD_ERRORS = 3


@dataclass(frozen=True)
class Calibrator:
    method: str = "none"
    power: float = 1.0  # the inverse of the temperature
    knots: list[list[list[float]]] = field(default_factory=list)  # for each outcome: forecasts, then rates

    def apply(self, probs: Floats) -> Floats:
        if self.knots:
            # Outside the knots, interp holds the nearest one.
            probs = np.column_stack(
                [np.interp(p, x, y) for p, (x, y) in zip(probs.T, self.knots, strict=True)]
            )
        powered = bounded(probs) ** self.power
        return powered / powered.sum(axis=1, keepdims=True)


@dataclass(frozen=True)
class Contest:
    """Each method's Brier score on the latest third of the forecasts, fitted on the rest."""

    winner: Calibrator
    matches: int = 0
    briers: dict[str, float] = field(default_factory=dict)


def squared_errors(probs: Floats, outcomes: Floats) -> Floats:
    return ((probs - outcomes) ** 2).sum(axis=1)


def fit_isotonic(probs: Floats, outcomes: Floats) -> Calibrator:
    knots = []
    for forecast, happened in zip(probs.T, outcomes.T, strict=True):
        levels, level, counts = np.unique(forecast.round(4), return_inverse=True, return_counts=True)
        fit = isotonic_regression(np.bincount(level, happened) / counts, weights=counts)
        centres = np.add.reduceat(levels * counts, fit.blocks[:-1]) / fit.weights
        knots.append([centres.tolist(), fit.x[fit.blocks[:-1]].tolist()])
    return Calibrator("isotonic", knots=knots)


def fit_temperature(probs: Floats, outcomes: Floats) -> Calibrator:
    logs, power = np.log(bounded(probs)), 1.0
    for _ in range(4):
        scaled = Calibrator(power=power).apply(probs)
        mean = (scaled * logs).sum(axis=1)
        curvature = (scaled * logs**2).sum() - mean @ mean
        power = float(np.clip(power + ((outcomes * logs).sum() - mean.sum()) / (curvature + 1e-9), 0.5, 2))
    return Calibrator("temperature", power=power)


def choose_calibrator(probs: Floats, outcomes: Floats) -> Contest:
    """Rows are in date order. A method must beat no calibration clearly to be used."""
    if len(probs) < MIN_ROWS:
        return Contest(Calibrator())
    probs, outcomes = probs[-MAX_ROWS:], outcomes[-MAX_ROWS:]
    split = len(probs) * 2 // 3
    before = squared_errors(probs[split:], outcomes[split:])
    briers, winner = {"none": float(before.mean())}, Calibrator()
    for fit in (fit_temperature, fit_isotonic):
        candidate = fit(probs[:split], outcomes[:split])
        gain = before - squared_errors(candidate.apply(probs[split:]), outcomes[split:])
        briers[candidate.method] = float((before - gain).mean())
        if (
            gain.mean() > STANDARD_ERRORS * gain.std() / len(gain) ** 0.5
            and briers[candidate.method] < briers[winner.method]
        ):
            winner = fit(probs, outcomes)
    return Contest(winner, len(before), briers)
