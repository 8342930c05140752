"""One meta-learner: a stack, trees and a calibrator, walked forward through time."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from itertools import compress
from typing import Any

import numpy as np

from fulltime.forecasting.calibration import Calibrator, Contest, choose_calibrator
from fulltime.forecasting.features import Feature, Features
from fulltime.forecasting.history import Flags, Floats, Ints, Matches, known_or
from fulltime.forecasting.signals import Progress, quietly
from fulltime.forecasting.stack import Stack, fit_stack
from fulltime.forecasting.trees import apply_trees, fit_trees

HALF_LIFE_DAYS, WINDOW_DAYS = 3.5 * 365, 10 * 365
# A refit is due every July, and whenever the results have grown by a quarter.
FIRST_REFIT_ROWS, REFIT_GROWTH = 150, 1.25


@dataclass(frozen=True)
class Task:
    """What a meta-learner forecasts: rows in date order, each with a starting forecast to improve on."""

    features: Features
    start: Floats

    def inputs(self, labels: list[str]) -> Floats:
        by_label = {feature.label: values for feature, values in self.features.items()}
        nothing = np.zeros(len(self.start))
        columns = np.array([by_label.get(label, nothing) for label in labels], float).reshape(
            len(labels), len(self.start)
        )
        columns[np.isnan(columns)] = 0
        return columns.T


@dataclass(frozen=True)
class Examples:
    """What it learns from, for the same rows."""

    day: Ints
    cutoff: Ints
    outcomes: Floats
    labels: Floats
    weights: Floats

    @classmethod
    def of(cls, matches: Matches, rows: Ints, market_share: float) -> Examples:
        """Labels blend the outcome with the last odds, which say nearly as much with none of the luck."""
        outcomes, closing = matches.outcomes[rows], matches.closing[rows]
        odds = known_or(known_or(closing, matches.market[rows]), outcomes)
        weights = np.where(np.isnan(closing[:, 0]) & (market_share > 0), 0.4, 1)
        labels = market_share * odds + (1 - market_share) * outcomes
        return cls(matches.day[rows], matches.cutoff[rows], outcomes, labels, weights)


@dataclass(frozen=True)
class MetaLearner:
    labels: list[str]
    stack: Stack
    trees: str | None
    calibrator: Calibrator

    def predict(self, task: Task) -> Floats:
        return self.calibrator.apply(self.uncalibrated(task.inputs(self.labels), task.start))

    def uncalibrated(self, inputs: Floats, start: Floats) -> Floats:
        return apply_trees(self.trees, inputs, self.stack.predict(inputs, start))

    def steps(self, task: Task) -> Iterator[tuple[str, Floats]]:
        """The forecast as each family of inputs is added, and then the trees and the calibration."""
        inputs, families = task.inputs(self.labels), [label.split(".")[0] for label in self.labels]
        is_added = np.zeros(len(families), bool)
        for family in dict.fromkeys(families):
            is_added |= np.array(families) == family
            yield family, self.stack.predict(inputs * is_added, task.start)
        yield "trees", self.uncalibrated(inputs, task.start)
        yield "calibration", self.predict(task)

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {
            "stack": {name: values.tolist() for name, values in asdict(self.stack).items()}
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> MetaLearner:
        stack = Stack(**{name: np.array(values) for name, values in stored["stack"].items()})
        return cls(stored["labels"], stack, stored["trees"], Calibrator(**stored["calibrator"]))


@dataclass(frozen=True)
class Walk:
    backtest: Floats
    current: MetaLearner  # fitted on every row, for matches still to come
    contest: Contest


def refit_rows(examples: Examples) -> list[int]:
    """The first row that each refit forecasts."""
    cutoffs, firsts = np.unique(examples.cutoff, return_index=True)
    years = (cutoffs - 181) // 365.25
    refits, year = [0], None
    for first, this_year in zip(firsts.tolist(), years, strict=True):
        if first >= FIRST_REFIT_ROWS and (this_year != year or first >= refits[-1] * REFIT_GROWTH):
            refits.append(first)
            year = this_year
    return refits


def walk_forward(
    task: Task, examples: Examples, seed: int | None, name: str = "", progress: Progress = quietly
) -> Walk:
    """Forecasts each row with a model fitted before its cutoff. Without a seed there are no trees."""
    features = list(task.features)
    inputs = task.inputs([feature.label for feature in features])
    starts = [*refit_rows(examples), len(inputs)]
    folds = [slice(start, stop) for start, stop in zip(starts, [*starts[1:], len(inputs)], strict=True)]

    def refit(fold: slice) -> tuple[MetaLearner, Floats]:
        learner, used = _fit(features, inputs, task.start, examples, fold.start, seed)
        return learner, learner.uncalibrated(inputs[fold, used], task.start[fold])

    raw, backtest = np.empty((2, len(inputs), 3))
    with ThreadPoolExecutor(2) as threads:
        jobs = [(fold, threads.submit(refit, fold)) for fold in folds]
        try:
            for fold, job in progress(jobs, f"Walking {name} forward"):
                learner, raw[fold] = job.result()
                contest = choose_calibrator(raw[: fold.start], examples.outcomes[: fold.start])
                backtest[fold] = contest.winner.apply(raw[fold])
        finally:
            threads.shutdown(cancel_futures=True)
    return Walk(backtest, replace(learner, calibrator=contest.winner), contest)


def _fit(
    features: list[Feature], inputs: Floats, start: Floats, examples: Examples, stop: int, seed: int | None
) -> tuple[MetaLearner, Flags]:
    """Fits on the rows before `stop`. Periods never overlap, so these were all played before its cutoff.

    It uses only the inputs that those rows have, so that one which later matches bring changes nothing here.
    """
    last_day = examples.day[:stop].max(initial=0)
    rows = slice(int(examples.day[:stop].searchsorted(last_day - WINDOW_DAYS)), stop)
    weights = examples.weights[rows] * 0.5 ** ((last_day - examples.day[rows]) / HALF_LIFE_DAYS)
    used = np.count_nonzero(inputs[rows], axis=0) > 0
    features = list(compress(features, used))
    inputs, start, labels = inputs[rows, used], start[rows], examples.labels[rows]
    names = [feature.label for feature in features]
    stack = fit_stack(features, inputs, start, labels, weights)
    trees = None if seed is None else fit_trees(names, inputs, stack.predict(inputs, start), labels, seed)
    return MetaLearner(names, stack, trees, Calibrator()), used
