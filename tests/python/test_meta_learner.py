"""The walk-forward meta-learner and its calibration, on arrays."""

import json
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.isotonic import IsotonicRegression
from threadpoolctl import threadpool_limits

from fulltime.forecasting import signals as signals_module
from fulltime.forecasting.backtest import ablate, backtest, forecast
from fulltime.forecasting.calibration import choose_calibrator, fit_isotonic, fit_temperature, squared_errors
from fulltime.forecasting.features import Feature
from fulltime.forecasting.meta_learner import Examples, MetaLearner, Task, walk_forward
from fulltime.forecasting.signals import Rater
from fulltime.forecasting.stack import tilt
from invented_league import league, matches_of

AFTER_KICKOFF = ("goals", "shots", "shots_on_target", "closing", "closing_odds")


@pytest.fixture(scope="module")
def matches():
    """Long enough for trees and calibrators to be fitted."""
    return league(seasons=6, size=20)


@pytest.fixture(scope="module")
def tested(matches):
    return backtest(matches, {"own": matches.market}, seed=0)


def brier(probs, matches):
    return squared_errors(probs, matches.outcomes).mean()


def outcomes_of(probs, random):
    return np.eye(3)[(random.rand(len(probs), 1) > probs.cumsum(axis=1)).sum(axis=1)]


@pytest.mark.parametrize("row", [45, 1900, 2267])
def test_nothing_from_a_day_on_changes_a_forecast_up_to_that_day(matches, tested, row):
    day, other = matches.day[row], league(seasons=6, size=20, seed=1)
    changed = {
        name: np.where(matches.day[:, None] >= day, vars(other)[name][:, ::-1], vars(matches)[name])
        for name in AFTER_KICKOFF
    }
    again = backtest(replace(matches, **changed), {"own": matches.market}, seed=0)
    for name, before in tested.forecasts.items():
        after, known = again.forecasts[name], matches.day <= day
        assert np.array_equal(before.probs[known], after.probs[known]), name
        assert not np.array_equal(before.probs, after.probs), name
        if before.rates is not None:
            assert np.array_equal(before.picks()[known], after.picks()[known]), name
            assert np.array_equal(before.confidence[known], after.confidence[known]), name


@pytest.mark.parametrize("row", [0, 380, 1139, 2279])
def test_a_fixture_has_the_same_features_as_its_later_backtest(matches, monkeypatch, row):
    # Short eras, so that the history is cut as a long one would be.
    monkeypatch.setattr(signals_module, "ERA_DAYS", 700)
    monkeypatch.setattr(signals_module, "RUN_IN_DAYS", 400)
    wanted, is_unplayed = matches.cutoff == matches.cutoff[row], matches.day[:, None] >= matches.cutoff[row]
    later = Rater(matches).signals(matches.day >= matches.cutoff[row] - 60)
    earlier = replace(matches, **{n: np.where(is_unplayed, np.nan, vars(matches)[n]) for n in AFTER_KICKOFF})
    upcoming, same = Rater(earlier).signals(wanted), wanted[matches.day >= matches.cutoff[row] - 60]
    for feature, values in upcoming.features.items():
        assert values == pytest.approx(later.features[feature][same], abs=1e-5, nan_ok=True), feature


def test_meta_blind_never_sees_the_odds_of_its_match(matches, tested):
    is_last = matches.cutoff[:, None] == matches.cutoff[-1]
    swapped = {n: np.where(is_last, vars(matches)[n][:, ::-1], vars(matches)[n]) for n in ("market", "odds")}
    again = backtest(replace(matches, **swapped), {}, seed=0).forecasts
    assert np.array_equal(again["meta_blind"].probs, tested.forecasts["meta_blind"].probs)
    assert not np.array_equal(again["meta"].probs, tested.forecasts["meta"].probs)


def test_meta_beats_the_noisy_odds_it_is_given(matches, tested):
    scores = {name: brier(made.probs, matches) for name, made in tested.forecasts.items()}
    assert scores["meta"] < brier(matches.market, matches)
    assert scores["meta_blind"] < min(scores["elo"], scores["dixon_coles"]) < scores["base_rate"]


def test_the_thread_count_changes_nothing(matches, tested):
    with threadpool_limits(8):
        again = backtest(matches, {}, seed=0)
    assert np.array_equal(again.forecasts["meta"].probs, tested.forecasts["meta"].probs)


@pytest.mark.parametrize("seed", range(3))
def test_one_bare_season_stays_close_to_the_base_models(seed):
    season = league(seasons=1, size=20, seed=seed, odds=False, shots=False)
    made = backtest(season, {}, seed=0).forecasts
    base = (made["elo"].probs + made["dixon_coles"].probs) / 2
    assert np.array_equal(made["meta"].probs, made["meta_blind"].probs)
    assert np.abs(made["meta"].probs - base).mean() < 0.05
    assert brier(made["meta"].probs, season) < brier(base, season) + 0.01


def test_closing_odds_alone_inform_later_matches():
    full = league(shots=False)
    closing_only = replace(full, market=full.market * np.nan, odds=full.odds * np.nan)
    informed, bare = (
        backtest(m, {}, 0).forecasts["meta"] for m in (closing_only, league(odds=False, shots=False))
    )
    assert (
        squared_errors(informed.probs, full.closing).mean()
        < squared_errors(bare.probs, full.closing).mean() / 3
    )
    assert informed.confidence.mean() > bare.confidence.mean()


def test_absurd_inputs_still_give_probabilities():
    matches = league()
    matches.goals[::9], matches.shots[::11] = [99, 0], [0, 5000]
    matches.lineups[200:], matches.market[::13] = [1e9, -1e9], [0.9998, 0.0001, 0.0001]
    for made in backtest(matches, {}, 0).forecasts.values():
        assert 0 < made.probs.min() < made.probs.max() < 1
        assert made.probs.sum(axis=1) == pytest.approx(1)


def test_a_stored_forecaster_helps_only_if_it_knows_something(matches):
    random = np.random.RandomState(0)
    insider = 0.85 * matches.closing + 0.15 * matches.outcomes
    picks = np.where(
        random.rand(len(matches), 1) < 0.3, matches.outcomes, outcomes_of(matches.closing, random)
    )
    stored = {"insider": insider, "picks": picks, "noise": random.dirichlet([5, 3, 4], len(matches))}
    scores = {
        name: brier(made.probs, matches) for name, made in backtest(matches, stored, 0).forecasts.items()
    }
    assert max(scores["meta+insider"], scores["meta+picks"]) < scores["meta"] - 0.02
    assert scores["meta+noise"] == pytest.approx(scores["meta"], abs=0.003)


def test_ablation_credits_the_family_that_holds_the_information():
    matches = league(seasons=4)
    matches = replace(matches, lineups=75 + matches.goals)
    added = ablate(matches, Rater(matches).signals(matches.is_played))
    assert max((row for row in added if row[0] == "meta_blind"), key=lambda row: row[3])[1] == "lineups"


@pytest.fixture(scope="module")
def curved():
    """A task whose answer no straight line can give."""
    random = np.random.RandomState(0)
    x, start = random.randn(4000), np.full((4000, 3), 1 / 3)
    outcomes = outcomes_of(tilt(start, np.where(np.abs(x) > 0.7, 1.0, -1.0)), random)
    results = matches_of(np.arange(4000) // 10 * 7, [[0, 1]] * 4000, outcomes[:, ::2])
    return Task({Feature("test", "x"): x}, start), Examples.of(results, np.arange(4000), 0)


def test_trees_learn_what_the_stack_cannot_and_survive_as_text(curved):
    task, examples = curved
    boosted, alone = (walk_forward(task, examples, seed).current for seed in (0, None))
    restored = MetaLearner.from_json(json.loads(json.dumps(boosted.to_json())))
    assert np.array_equal(restored.predict(task), boosted.predict(task))
    errors = [squared_errors(model.predict(task), examples.outcomes).mean() for model in (boosted, alone)]
    assert errors[0] < errors[1] - 0.1


def test_the_stack_runs_alone_without_lightgbm(curved, monkeypatch):
    task, examples = curved
    monkeypatch.setitem(sys.modules, "lightgbm", None)
    walk = walk_forward(task, examples, seed=0)
    assert walk.current.trees is None
    assert np.array_equal(walk.backtest, walk_forward(task, examples, None).backtest)


def test_confidence_is_low_for_an_unseen_club(matches, tested):
    wanted = matches.cutoff == matches.cutoff[-1]
    clubs, goals = matches.clubs.copy(), np.where(wanted[:, None], np.nan, matches.goals)
    clubs[-1, 0] = 20
    learners = {name: walk.current for name, walk in tested.walks.items()}
    known = Rater(replace(matches, clubs=clubs, goals=goals)).signals(wanted)
    confidence = forecast(matches.take(wanted), known, {}, learners)["meta"].confidence
    assert 0 <= confidence[-1] <= 20 < 60 < np.median(confidence) <= 100


def overconfident(power, rows=9000):
    random = np.random.RandomState(0)
    truth = random.dirichlet([6, 4, 4], rows)
    return truth**power / (truth**power).sum(axis=1, keepdims=True), outcomes_of(truth, random)


def test_calibration_is_used_only_where_it_wins():
    assert choose_calibrator(*overconfident(1)).winner.method == "none"
    assert choose_calibrator(*overconfident(1.6)).winner.power == pytest.approx(1 / 1.6, abs=0.06)
    probs, outcomes = overconfident(1)
    contest = choose_calibrator(tilt(probs, np.zeros(len(probs)), 1.0), outcomes)
    assert contest.winner.method == min(contest.briers, key=contest.briers.get) == "isotonic"


def test_isotonic_levels_are_scikit_learns():
    probs, outcomes = overconfident(1.6, 500)
    theirs = IsotonicRegression().fit_transform(probs[:, 0].round(4), outcomes[:, 0])
    assert np.unique(np.round(fit_isotonic(probs, outcomes).knots[0][1], 9)) == pytest.approx(
        np.unique(theirs.round(9))
    )


@given(st.lists(st.floats(0, 1), min_size=3, max_size=3), st.sampled_from([fit_isotonic, fit_temperature]))
def test_a_value_outside_the_calibrators_range_stays_a_probability(weights, fit):
    calibrated = fit(*overconfident(0.2, 60)).apply(np.array([weights, [1, 0, 0]]))
    assert 0 < calibrated.min() <= calibrated.max() < 1
    assert calibrated.sum(axis=1) == pytest.approx(1)
