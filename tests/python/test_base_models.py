"""The ratings, Dixon-Coles and the score matrix, on arrays."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.stats import poisson, spearmanr

from fulltime.forecasting import dixon_coles, scale
from fulltime.forecasting.history import Past
from fulltime.forecasting.kalman import Belief
from fulltime.forecasting.opinions import base_rate
from fulltime.forecasting.score_matrix import (
    agreeing_with,
    outcome_probabilities,
    rates_for,
    score_matrix,
    summarise,
)
from fulltime.forecasting.signals import Rater
from fulltime.forecasting.stakes import stakes
from invented_league import league, matches_of, together


def all_signals(matches):
    return Rater(matches).signals(np.ones(len(matches), bool))


def fitter_for(matches, shrinkage):
    size = matches.clubs.max() + 1
    return dixon_coles.Fitter(
        matches.day,
        matches.clubs,
        size,
        matches.goals,
        matches.is_neutral,
        dixon_coles.Settings(shrinkage=shrinkage),
    )


def test_dixon_coles_reaches_the_likelihood_of_a_general_optimiser():
    matches = league(seasons=6, size=6)
    matches = replace(matches, is_neutral=np.arange(len(matches)) % 7 == 0)
    fitter, before = fitter_for(matches, 0), matches.day[-1] + 1
    for earlier in range(matches.day[60], before, 140):
        fitter.fit(earlier)
    age = before - matches.day
    weights = np.exp(-dixon_coles.CLUBS.decay_per_day * age) * (age <= dixon_coles.CLUBS.window_days)

    def loss(theta):
        (home, away), (x, y) = matches.clubs.T, matches.goals.T
        lam, mu = (
            np.exp(theta[home] + theta[6 + away] + theta[-2] * ~matches.is_neutral),
            np.exp(theta[away] + theta[6 + home]),
        )
        cases = [(x == 0) & (y == 0), (x == 0) & (y == 1), (x == 1) & (y == 0), (x == 1) & (y == 1)]
        tau = 1 + theta[-1] * np.select(cases, [-lam * mu, lam, mu, -1], 0)
        return -weights @ (poisson.logpmf(x, lam) + poisson.logpmf(y, mu) + np.log(tau.clip(1e-9)))

    best = minimize(loss, np.zeros(14))
    assert loss(fitter.fit(before)) == pytest.approx(best.fun, abs=1e-5)
    assert fitter.parameters[-2:] == pytest.approx(best.x[-2:], abs=1e-3)


@pytest.mark.parametrize("shrinkage", [0, dixon_coles.CLUBS.shrinkage])
def test_a_club_that_has_never_conceded_converges(shrinkage):
    matches = league(seasons=1)
    matches = replace(matches, goals=np.where(matches.clubs[:, ::-1] == 0, 0, matches.goals))
    fitter = fitter_for(matches, shrinkage)
    first = fitter.fit(matches.day[-1] + 1).copy()
    assert np.isfinite(first).all()
    assert first[12:24].argmin() == 0
    assert fitter.fit(matches.day[-1] + 1) == pytest.approx(first, abs=1e-3)


@given(st.floats(0.05, 8), st.floats(0.05, 8), st.floats(-0.3, 0.3))
def test_every_cell_is_a_probability(home, away, rho):
    matrix = score_matrix(np.array([[home, away], [4, away]]), np.array([rho, -0.3]))
    assert matrix.min() >= 0
    assert matrix.sum(axis=1) == pytest.approx(1)


@given(st.lists(st.floats(0, 1), min_size=3, max_size=3), st.floats(1, 7))
def test_the_score_matrix_agrees_with_the_outcome_probabilities(weights, total):
    probs = scale.bounded(np.array([weights]))
    matrix = agreeing_with(probs, rates_for(probs, np.array([total])))
    assert outcome_probabilities(matrix) == pytest.approx(probs)


def test_scorelines_of_independent_poissons():
    scores = summarise(score_matrix(np.array([[1.5, 0.8]]), 0))
    assert scores.likeliest[0].tolist() == [[1, 0], [1, 1], [2, 0]]
    assert scores.over_2_5 == pytest.approx(poisson.sf(2, 2.3))
    assert scores.both_score == pytest.approx((1 - np.exp(-1.5)) * (1 - np.exp(-0.8)))


def test_the_kalman_update_is_the_textbook_one():
    belief, prior = Belief(np.zeros(3), np.array([1.0, 2, 3])), np.diag([1.0, 4, 9])
    design, values, noise = np.array([[1.0, -1, 0], [0, 1, -1]]), np.array([1.0, 2]), np.array([0.5, 2])
    belief.observe(np.array([[0, 1], [1, 2]]), np.array([[1.0, -1], [1, -1]]), values, noise)
    gain = prior @ design.T @ np.linalg.inv(design @ prior @ design.T + np.diag(noise))
    assert belief.mean == pytest.approx(gain @ values)
    assert belief.variance == pytest.approx(np.diag(prior - gain @ design @ prior))


def test_the_past_stops_at_the_cutoff_and_skips_fixtures():
    # Saturday, Monday (the same period), Wednesday (never played), Saturday.
    matches = matches_of([0, 2, 4, 7], [[0, 1]] * 4, [[1, 0], [2, 0], [np.nan] * 2, [0, 0]])
    past = Past(matches, matches.competition)
    assert past.total().tolist() == [0, 0, 2, 2]
    assert past.last(matches.goals[:, 0])[2:].tolist() == [2, 2]
    assert past.mean(matches.goals[:, 0], half_life=1)[3] == 1.25
    assert base_rate(matches)[3, 0] == pytest.approx((2 + 0.45 * 30) / 32)


@pytest.mark.parametrize("odds", [True, False])
def test_every_rating_finds_the_order_of_the_clubs(odds):
    matches = league(odds=odds)
    known = all_signals(matches)
    for ratings in (known.strength, known.elo_rating, known.shots_rating, known.attack + known.defence):
        assert spearmanr(ratings[-6:].ravel(), -matches.clubs[-6:].ravel()).statistic > 0.75


def with_fixtures(matches, day, clubs, is_neutral):
    fixtures = matches_of(
        [day] * len(clubs), clubs, np.full((len(clubs), 2), np.nan), is_neutral=np.array(is_neutral)
    )
    return together(matches, fixtures)


def test_a_neutral_ground_favours_neither_side():
    known = all_signals(with_fixtures(league(), 1092, [[3, 4], [4, 3], [3, 4]], [True, True, False]))
    for probs in (known.filtered, known.elo, known.dixon_coles):
        assert probs[-3] == pytest.approx(probs[-2, ::-1])
        assert probs[-1, 0] > probs[-3, 0] + 0.03


def test_an_unseen_club_starts_below_the_mean_with_no_depth():
    known = all_signals(with_fixtures(league(), 1092, [[12, 5]], [False]))
    assert known.depth[-1] == 0
    assert max(known.strength[-1, 0], known.attack[-1, 0], known.defence[-1, 0]) < 0


def test_ratings_outlast_years_without_results():
    known = all_signals(with_fixtures(league(), 364 * 20, [[11, 0]], [False]))
    assert min(known.filtered[-1, 2], known.elo[-1, 2], known.dixon_coles[-1, 2]) > 0.5


def test_a_promoted_club_keeps_its_history():
    top, lower = league(seed=1), league(seed=2)
    lower = replace(lower, clubs=lower.clubs + 12, competition=lower.competition + 1)
    known = all_signals(with_fixtures(together(top, lower), 1092, [[12, 5], [23, 5]], [False, False]))
    for probs in (known.filtered, known.elo, known.dixon_coles):
        assert probs[-2, 0] > probs[-1, 0] + 0.1


def test_home_advantage_follows_the_results():
    matches = league(seasons=6, size=20, odds=False, shots=False)
    reversed_late = np.where(matches.season[:, None] >= 3, matches.goals[:, ::-1], matches.goals)
    clubs = np.where(matches.season[:, None] >= 3, matches.clubs[:, ::-1], matches.clubs)
    known = all_signals(replace(matches, goals=reversed_late, clubs=clubs))
    for probs in (known.filtered, known.elo, known.dixon_coles):
        lead = scale.lead_of(probs)
        assert lead[matches.season == 5].mean() < lead[matches.season == 2].mean() - 0.15


def test_only_clubs_near_a_line_have_something_at_stake_and_only_late():
    matches = league(seasons=1, size=20)
    # The lower number always wins, but the first two only draw: they are level, and all else is settled.
    goals = (matches.clubs < matches.clubs[:, ::-1]) * (matches.clubs.sum(axis=1, keepdims=True) > 1)
    motivation = stakes(replace(matches, goals=goals * 1.0)).motivation
    last_round = dict(zip(matches.clubs[-10:].ravel(), motivation[-10:].ravel(), strict=True))
    assert last_round[0] > 0.5 > 0.01 > last_round[10]
    assert not motivation[:190].any()
