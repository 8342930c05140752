"""The chain of meta-learners, each starting from the one before: `meta_blind`, `meta`, `meta+NAME`.

Backtesting and forecasting run the same chain, and differ only in how each link is solved.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from fulltime.forecasting import (
    dixon_coles,
    elo,
    features,
    meta_learner,
    scale,
    stack,
    strength,
    trees,
    world,
)
from fulltime.forecasting.calibration import squared_errors
from fulltime.forecasting.forecasts import Forecasts, complete
from fulltime.forecasting.history import Floats, Ints, Matches
from fulltime.forecasting.meta_learner import Examples, MetaLearner, Task, Walk, walk_forward
from fulltime.forecasting.opinions import Signals
from fulltime.forecasting.signals import Progress, Rater, quietly

MIN_MATCHES = 50
# The odds' share of a training label. A stored forecaster may know more, so it meets results only.
MARKET_SHARE = {"meta_blind": 0.4, "meta": 0.45}

# Raise this when a feature's meaning changes, so that a model stored before then is not used.
MODEL_FORMAT = 2
SETTINGS = {
    "market_share": MARKET_SHARE,
    "half_life_days": meta_learner.HALF_LIFE_DAYS,
    "penalties": {"correction": stack.CORRECTION_PENALTY, "opinion": stack.OPINION_PENALTY},
    "trees": trees.PARAMETERS,
    "strength": asdict(strength.SETTINGS),
    "dixon_coles": asdict(dixon_coles.CLUBS),
    "world": {"clubs": asdict(world.CLUBS), "nations": asdict(world.NATIONS)},
    "elo": {"goals_step": elo.GOALS_STEP, "shots_step": elo.SHOTS_STEP},
}

# By name, a stored forecaster's probabilities for each match, or NaN. A pick is a 1 and two 0s.
Stored = dict[str, Floats]
Solver = Callable[[str, Ints, Task], Floats]


@dataclass(frozen=True)
class Backtest:
    rows: Ints  # the results whose sides were linked at the time. The rest is about these alone
    forecasts: dict[str, Forecasts]
    walks: dict[str, Walk]
    signals: Signals


def backtest(results: Matches, stored: Stored, seed: int, progress: Progress = quietly) -> Backtest:
    rater, walks = Rater(results), {}
    is_linked = rater.places.is_linked
    results, stored = results.take(is_linked), {name: probs[is_linked] for name, probs in stored.items()}

    def solve(name: str, rows: Ints, task: Task) -> Floats:
        examples = Examples.of(results, rows, MARKET_SHARE.get(name, 0))
        walks[name] = walk_forward(task, examples, seed if name in MARKET_SHARE else None, name, progress)
        return walks[name].backtest

    # The matrices are small, so more threads only add overhead, and would change the order of sums.
    with threadpool_limits(1):
        known = rater.signals(is_linked, progress)
        learned = _chain(results, known, stored, solve)
        return Backtest(np.flatnonzero(is_linked), complete(results, known, learned), walks, known)


def forecast(
    fixtures: Matches, known: Signals, stored: Stored, learners: dict[str, MetaLearner]
) -> dict[str, Forecasts]:
    with threadpool_limits(1):
        learned = _chain(fixtures, known, stored, lambda name, _, task: learners[name].predict(task))
        return complete(fixtures, known, learned)


def explain(fixture: Matches, known: Signals, learners: dict[str, MetaLearner]) -> list[tuple[str, Floats]]:
    """`meta`'s probabilities for one match after each input in turn, from those of equal sides."""
    steps = [
        ("equal sides, neutral ground", scale.probabilities(np.zeros(1), known.width)),
        ("home advantage", scale.probabilities(known.home_lead, known.width)),
        ("ratings", known.filtered),
    ]

    def solve(name: str, rows: Ints, task: Task) -> Floats:
        if len(rows) and name == "meta":
            steps.append(("the market's odds", task.start))
        if len(rows):
            steps.extend((f"{name}: {family}", probs) for family, probs in learners[name].steps(task))
        return learners[name].predict(task)

    _chain(fixture, known, {}, solve)
    return [(name, probs[0]) for name, probs in steps]


def ablate(
    results: Matches, known: Signals, progress: Progress = quietly
) -> list[tuple[str, str, int, float]]:
    """(forecaster, family, matches, how much the stack's Brier score rises without that family)."""
    added = []

    def solve(name: str, rows: Ints, task: Task) -> Floats:
        examples = Examples.of(results, rows, MARKET_SHARE[name])
        whole = walk_forward(task, examples, None).backtest
        families = sorted({feature.family for feature in task.features}) if len(rows) else []
        for family in progress(families, f"Ablating {name}"):
            rest = {feature: values for feature, values in task.features.items() if feature.family != family}
            without = walk_forward(Task(rest, task.start), examples, None).backtest
            rise = squared_errors(without, examples.outcomes) - squared_errors(whole, examples.outcomes)
            added.append((name, family, len(rows), float(rise.mean())))
        return whole

    with threadpool_limits(1):
        _chain(results, known, {}, solve)
    return added


def _chain(matches: Matches, known: Signals, stored: Stored, solve: Solver) -> dict[str, tuple[Ints, Floats]]:
    def link(name: str, rows: Ints, inputs: features.Features, start: Floats) -> Floats:
        return solve(name, rows, Task({key: values[rows] for key, values in inputs.items()}, start[rows]))

    everything, priced = np.arange(len(matches)), np.flatnonzero(~np.isnan(matches.market[:, 0]))
    blind = solve("meta_blind", everything, Task(known.features, known.filtered))
    meta = blind.copy()
    inputs = known.features | features.own_odds_features(matches, blind, known.total)
    meta[priced] = link("meta", priced, inputs, scale.bounded(matches.market))
    learned = {"meta_blind": (everything, blind), "meta": (everything, meta)}
    for name, probs in stored.items():
        rows = np.flatnonzero(~np.isnan(probs[:, 0]))
        learned[f"meta+{name}"] = (
            rows,
            link(f"meta+{name}", rows, features.stored_features(probs, meta), meta),
        )
    return learned
