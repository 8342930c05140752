"""Ratings between leagues and between national teams, and seasons played out."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from fulltime.forecasting import ghosts, pools, rankings, scale, seasons, world
from fulltime.forecasting import signals as signals_module
from fulltime.forecasting.backtest import backtest
from fulltime.forecasting.pools import BETWEEN, NATIONAL, place
from fulltime.forecasting.signals import Rater
from invented_league import league, matches_of, together

UNPLAYED = [np.nan, np.nan]


def marked(matches, **values):
    return replace(matches, **{name: np.full(len(matches), value) for name, value in values.items()})


def country(number, seasons=4, size=12):
    matches = league(seasons, size, seed=number)
    return marked(
        replace(matches, clubs=matches.clubs + size * number), competition=number, country=number, area=number
    )


def cup(weeks, size=12, seed=0):
    """On Wednesdays, between the first two countries. The first is a goal better."""
    random = np.random.RandomState(seed)
    clubs = np.vstack(
        [np.column_stack([random.permutation(size), size + random.permutation(size)])[:4] for _ in weeks]
    )
    clubs = np.where(np.arange(len(clubs))[:, None] % 2, clubs[:, ::-1], clubs)
    strength = np.tile(np.linspace(0.3, -0.3, size), 2) + np.repeat([0.35, 0], size)
    goals = random.poisson(np.exp(strength[clubs] - strength[clubs[:, ::-1]] + [0.38, 0.12]))
    return marked(matches_of(np.repeat(weeks, 4) * 7 + 4, clubs, goals), competition=9, is_cup=True)


def fixtures(clubs, day=1500, **values):
    return marked(
        matches_of([day] * len(clubs), clubs, [UNPLAYED] * len(clubs)),
        **{"competition": 9, "is_cup": True} | values,
    )


@pytest.fixture(scope="module")
def linked():
    return together(country(0), country(1), country(2), cup(range(60, 200, 4)))


def test_the_cup_puts_two_leagues_on_one_scale_and_leaves_a_third_unlinked(linked):
    matches = together(
        linked, fixtures([[5, 17], [17, 5], [11, 12], [0, 24], [36, 0], [36, 24]], is_neutral=True)
    )
    rater = Rater(matches)
    assert rater.places.is_linked[-6:].tolist() == [True, True, True, False, True, False]
    known = rater.signals(~matches.is_played)
    for probs in (known.filtered, known.elo, known.dixon_coles):
        assert probs[0] == pytest.approx(probs[1, ::-1])
        assert probs[0, 0] > probs[0, 2] + 0.2
        assert probs[2, 0] < probs[0, 0] - 0.15


def test_the_first_tie_between_two_leagues_is_not_backtested(linked):
    left_out = np.setdiff1d(np.arange(len(linked)), backtest(linked, {}, 0).rows)
    assert left_out.tolist() == np.flatnonzero(linked.is_cup)[:4].tolist()


def test_rankings_are_less_sure_of_a_league_that_nothing_links(linked):
    teams = rankings.active_teams(linked)
    whole, (_, rows) = ghosts.joined(linked, ghosts.in_no_league(linked, np.column_stack([teams, teams])))
    [ranked] = rankings.rank(Rater(whole), rows)
    assert ranked["linked_group"].tolist() == [1] * 24 + [2] * 12
    assert ranked["rating"][:12].mean() - ranked["rating"][12:24].mean() == pytest.approx(0.9, abs=0.4)
    assert ranked["uncertainty"][:24].max() < ranked["uncertainty"][24:].min()


def test_a_forecast_widens_with_the_doubt_in_its_ratings():
    matches = fixtures([[0, 1]] * 2, is_neutral=True)
    leagues = world.InLeagues(np.zeros((2, 2), int), np.array([[1.0, 0]] * 2), np.array([[0, 0], [0.2, 0.2]]))
    sure, unsure = world.world(matches, leagues, world.CLUBS).lead
    assert 0 < unsure < 0.85 * sure


@pytest.mark.parametrize("day", [430, 1100])
def test_no_later_match_in_any_pool_changes_an_earlier_forecast(day):
    # Nothing says that these leagues are of different countries, and the future brings clubs that move.
    first = together(*(marked(country(n, size=20), country=-1, area=-1) for n in (0, 1)))
    first = together(first, cup(range(70, 200, 4), 20))
    past = first.take(first.day < first.day[0] + day)
    nations = marked(league(seed=5), competition=7, is_national=True, is_cup=True)
    moved = replace(country(0, size=20), clubs=country(0, size=20).clubs + 10)
    future = together(replace(nations, clubs=nations.clubs + 50), moved, cup(range(200), 20, seed=3))
    other = together(past, future.take(future.day >= first.day[0] + day))
    one, two = backtest(first, {}, 0), backtest(other, {}, 0)
    earlier = np.count_nonzero(one.rows < len(past))
    assert one.rows[:earlier].tolist() == two.rows[:earlier].tolist()
    for name, made in one.forecasts.items():
        assert made.probs[:earlier] == pytest.approx(two.forecasts[name].probs[:earlier], abs=1e-6), name


def test_a_cup_tie_is_forecast_as_it_is_later_backtested(linked, monkeypatch):
    monkeypatch.setattr(signals_module, "ERA_DAYS", 700)
    monkeypatch.setattr(signals_module, "RUN_IN_DAYS", 400)
    cutoff = linked.cutoff[linked.is_cup][-9]
    wanted = linked.is_cup & (linked.cutoff == cutoff)
    before = replace(linked, goals=np.where(linked.day[:, None] >= cutoff, np.nan, linked.goals))
    upcoming, later = Rater(before).signals(wanted), Rater(linked).signals(linked.is_played).take(wanted)
    for name in ("filtered", "elo", "dixon_coles"):
        assert getattr(upcoming, name) == pytest.approx(getattr(later, name), abs=1e-4)


def test_a_national_team_keeps_its_rating_from_one_tournament_to_the_next():
    matches = marked(league(seasons=6, odds=False, shots=False), is_national=True, is_cup=True)
    tournaments = replace(matches, competition=np.arange(len(matches)) // 30)
    rater = Rater(tournaments)
    assert set(rater.places.pool) == {NATIONAL}
    apart, as_one = rater.signals(matches.is_played), Rater(matches).signals(matches.is_played)
    assert np.array_equal(apart.elo_rating, as_one.elo_rating)
    assert np.array_equal(apart.dixon_coles, as_one.dixon_coles)
    assert spearmanr(apart.strength[-6:].ravel(), -matches.clubs[-6:].ravel()).statistic > 0.8


def pools_of(*rows, **columns):
    """Each row is a day, a competition and two clubs."""
    day, competition, *clubs = np.array(rows).T
    columns = {name: np.array(values) for name, values in columns.items()}
    found = place(
        matches_of(day, np.column_stack(clubs), [[1, 0]] * len(day), competition=competition, **columns)
    )
    return found.pool.tolist()


def test_leagues_join_from_the_day_that_a_club_moves_between_them(monkeypatch):
    rows = (0, 0, 0, 1), (0, 1, 2, 3), (364, 0, 0, 2), (371, 1, 3, 1)
    assert pools_of(*rows) == [0, 1, 2, 2]
    assert pools_of(*rows, country=[0, 1, 0, 1]) == [0, 1, 0, 1]
    assert pools_of(*rows, area=[0] * 4) == [0] * 4
    monkeypatch.setattr(pools, "MAX_CLUBS", 3)
    assert pools_of(*rows) == [0, 1, 0, 1]


def test_a_competition_that_joins_two_leagues_in_mid_season_is_a_cup_whatever_its_name():
    rows = (0, 0, 0, 1), (0, 1, 2, 3), (4, 2, 0, 2), (11, 2, 0, 1), (14, 3, 1, 0), (14, 3, 1, 3)
    assert pools_of(*rows, is_unlabelled=[False] * 4 + [True] * 2) == [0, 1, BETWEEN, BETWEEN, 0, BETWEEN]


@pytest.fixture(scope="module")
def clubs():
    matches = league()
    sides = np.column_stack([np.arange(12), np.roll(np.arange(12), 1)])
    whole, _ = ghosts.joined(matches, ghosts.in_leagues(matches, sides, np.full(12, len(matches) - 1)))
    return Rater(whole).signals(~whole.is_played)


def season_of(points, remaining, difference=None):
    zeros = np.zeros(len(points), int)
    difference = zeros if difference is None else np.array(difference)
    return seasons.Season(
        np.array(points), difference, zeros, np.array(remaining), np.zeros(len(remaining), bool), 0.5
    )


@given(
    st.lists(st.permutations(range(12)).map(lambda order: order[:2]), min_size=1, max_size=40),
    st.integers(0, 9),
)
def test_every_run_fills_each_position_once_with_points_that_can_be_had(clubs, remaining, seed):
    season = season_of(np.arange(12), remaining)
    ended = seasons.simulate(season, clubs, 51, seed)
    assert {*ended.positions.sum(axis=0), *ended.positions.sum(axis=1), *ended.points.sum(axis=1)} == {51}
    club, points = ended.points.nonzero()
    assert (
        (club <= points) & (points <= club + 3 * np.bincount(np.ravel(remaining), minlength=12)[club])
    ).all()
    assert np.array_equal(ended.points, seasons.simulate(season, clubs, 51, seed).points)


def test_one_match_left_ends_as_its_forecast_says_and_goal_difference_breaks_the_tie(clubs):
    # The first wins the league only by winning by three or more.
    season = season_of([50, 53] + [0] * 10, [[0, 11]], [0, 2.5] + [0] * 10)
    ended = seasons.simulate(season, clubs, 20_000, 0)
    mean, spread = seasons.strengths(clubs, 0.5)
    noise = np.sqrt(1 + spread[[0]] ** 2 + spread[[11]] ** 2)
    expected = scale.probabilities(
        (mean[0] - mean[11] + clubs.home_lead.mean()) / noise, clubs.width.mean() / noise
    )
    assert ended.points[0, [53, 51, 50]] / 20_000 == pytest.approx(expected[0], abs=0.01)
    assert 0.15 < ended.positions[0, 0] / ended.points[0, 53] < 0.55
