"""One warehouse through its life: the sample, ten matches, two seasons, fixtures, then their results."""

import json
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from invented_league import iso, league, results_csv

MATCHES = league(seasons=2)
LAST_ROUND = MATCHES.cutoff == MATCHES.cutoff[-1]
SATURDAY = MATCHES.day[LAST_ROUND][0]
# Saturday's two matches have kicked off. Four are still to come.
EVENING, NEXT_WEEK = f"{iso(SATURDAY)}T20:00", f"{iso(SATURDAY + 7)}T12:00"
BUILT_IN = {"base_rate", "elo", "dixon_coles", "meta", "meta_blind"}

FEATURES = f"select * from internal.match_features where cutoff_date = '{iso(MATCHES.cutoff[-1])}' order by 1"
BACKTEST = """
    select forecaster, match_id, prob_home, prob_draw, pick_home_goals, confidence from settled_forecasts
    where basis = 'backtest' and forecaster not like 'meta+%' and match_date <= ? order by all
"""


def own_forecasts():
    """The true probabilities, in time, and then for the second season the results, after kickoff."""
    lines = ["forecaster,kickoff,made_at,home_team,away_team,prob_home,prob_draw,prob_away"]
    for row, (day, (home, away)) in enumerate(zip(MATCHES.day, MATCHES.clubs, strict=True)):
        is_late = 132 <= row < len(MATCHES) - 6
        probs = ",".join(map(str, MATCHES.outcomes[row] if is_late else MATCHES.closing[row]))
        made_at = f"{iso(day)}T18:00Z" if is_late else f"{iso(day - 3)}T09:00Z"
        lines.append(f"my model,{iso(day)},{made_at},Club {home},Club {away},{probs}")
    return "\n".join(lines)


@pytest.fixture(scope="module")
def story(new_warehouse):
    warehouse, seen = new_warehouse(), SimpleNamespace()
    run, query = warehouse.run, warehouse.query

    def load(name, text, at=EVENING):
        run("load", warehouse.write(name, text), "--no-build", at=at)

    seen.no_model = run("predict", check=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "lightgbm", None)
        seen.sample = run("retrain")
    seen.sample_upcoming = query("select count(*) from upcoming_forecasts where is_sample")[0][0]
    seen.sample_loads = query("from ledger.loads")
    seen.benchmark = run("benchmark", "--format", "json")

    load("results.csv", results_csv(MATCHES.take(np.arange(10))))
    seen.sample_model, seen.ten = (run(name, at=EVENING, check=False) for name in ("predict", "retrain"))

    unplayed = {
        n: np.where(LAST_ROUND[:, None], np.nan, vars(MATCHES)[n]) for n in ("goals", "shots", "closing_odds")
    }
    load("results.csv", results_csv(replace(MATCHES, **unplayed)))
    load("mine.csv", own_forecasts())
    run("retrain", "--use", "my model", at=EVENING)
    seen.refused = [
        run("retrain", "--use", name, at=EVENING, check=False)
        for name in ("market_closing", "meta", "nobody")
    ]
    seen.combined = query("select count(*) from settled_forecasts where forecaster = 'meta+my model'")[0][0]
    seen.features, seen.backtest = query(FEATURES), query(BACKTEST, iso(SATURDAY - 28))
    seen.repeat = run("predict", "--format", "json", at=f"{iso(SATURDAY)}T21:00")
    seen.upcoming = query("select * from upcoming_forecasts")
    seen.scorelines = query("""
        select score_1 = pick_home_goals || '-' || pick_away_goals, prob_score_1, prob_score_2, prob_score_3,
            prob_over_2_5, prob_both_score, confidence
        from upcoming_forecasts where forecaster = 'meta'
    """)

    load("results.csv", results_csv(MATCHES), NEXT_WEEK)
    seen.ablation = run("retrain", "--ablation", "--format", "json", at=NEXT_WEEK)
    seen.later_features = query(FEATURES)
    seen.live_and_backtest = query("""
        select live.prob_home, backtest.prob_home
        from settled_forecasts as live join settled_forecasts as backtest using (forecaster, match_id)
        where live.basis = 'live' and backtest.basis = 'backtest' and forecaster not like 'meta%'
    """)

    is_changed = MATCHES.day[:, None] >= SATURDAY - 28
    changed = {n: np.where(is_changed, vars(MATCHES)[n][:, ::-1], vars(MATCHES)[n]) for n in unplayed}
    load("results.csv", results_csv(replace(MATCHES, **changed)), NEXT_WEEK)
    run("retrain", at=NEXT_WEEK)
    seen.query = query
    return seen


def test_predict_needs_a_model_of_the_users_own_data(story):
    for refused in (story.no_model, story.sample_model):
        assert refused.exit_code == 1
        assert "fulltime retrain" in refused.stderr
    assert "sample" in story.sample_model.stderr


def test_the_sample_is_forecast_but_never_recorded(story):
    assert "meta_blind" in story.sample.stdout
    assert story.sample_upcoming > 0
    assert story.sample_loads == []


def test_a_run_says_when_lightgbm_is_missing(story):
    assert "the stack ran alone" in story.sample.stderr
    assert story.query("select has_lightgbm from model_runs order by run_id limit 2") == [(False,), (True,)]


def test_ten_matches_are_too_few(story):
    assert story.ten.exit_code == 1
    assert "at least 50 finished matches, and the warehouse has 10" in story.ten.stderr


def test_only_fixtures_still_to_come_are_recorded_and_only_once(story):
    recorded = story.query("""
        select forecaster, basis, status, count(*) from forecast_record
        where load_id in (select load_id from loads where kind = 'predict') group by all
    """)
    assert set(recorded) == {(name, "live", "settled", 4) for name in BUILT_IN | {"meta+my model"}}
    assert "recorded 0 new" in story.repeat.stderr
    assert len(json.loads(story.repeat.stdout)) == 4
    assert len(story.upcoming) == 24


def test_upcoming_forecasts_have_scorelines(story):
    assert len(story.scorelines) == 4
    for is_pick, first, second, third, over, both, confidence in story.scorelines:
        assert is_pick
        assert 0.3 > first >= second >= third > 0.05
        assert 0.3 < min(over, both) <= max(over, both) < 0.8
        assert 0 < confidence <= 100


def test_a_fixture_is_backtested_as_it_was_forecast(story):
    assert len(story.features) == 6
    assert story.features == story.later_features
    live, backtest = np.array(story.live_and_backtest).T
    assert len(live) == 12
    assert live == pytest.approx(backtest, abs=1e-5)


def test_later_results_change_no_earlier_forecast(story):
    assert len(story.backtest) > 1000
    assert story.query(BACKTEST, iso(SATURDAY - 28)) == story.backtest


def test_use_takes_only_loaded_forecasts_made_in_time(story):
    assert story.combined == 132
    for refused in story.refused:
        assert refused.exit_code == 1
        assert "Loaded forecasters: my model." in refused.stderr


def test_a_retrain_replaces_the_backtest_and_keeps_every_run(story):
    counts = story.query(
        "select forecaster, count(*) from forecast_record where basis = 'backtest' group by 1"
    )
    assert dict(counts) == dict.fromkeys(BUILT_IN, len(MATCHES))
    runs = story.query(
        "select input_hash, matches, training_cutoff_date::text, is_current from model_runs order by run_id"
    )
    assert len({run[0] for run in runs}) == 4
    assert runs[-1][1:] == (len(MATCHES), iso(MATCHES.day[-1]), True)
    assert story.query("select count(*), sum(is_chosen::int) from model_calibrations") == [(6, 2)]


def test_team_ratings_follow_each_club(story):
    ratings = story.query("select team, count(*) from team_ratings group by 1 order by avg(strength) desc")
    assert (ratings[0], ratings[-1]) == (("Club 0", 44), ("Club 11", 44))


def test_ablation_reports_every_family_of_the_recipe(story):
    families = {row["family"] for row in json.loads(story.ablation.stdout)}
    assert families >= {"dixon_coles", "elo", "form", "rest", "head_to_head", "lineups", "bookmakers"}


def test_benchmark_on_the_warehouse_shows_the_in_sample_gap(story):
    in_sample, later = json.loads(story.benchmark.stdout)
    assert "25 features" in story.benchmark.stderr
    assert in_sample["evaluation"] == "in-sample"
    assert in_sample["brier"] < later["brier"]


@pytest.mark.endurance
def test_retracting_the_fixtures_leaves_the_backtest_whole(warehouse):
    unplayed = {
        name: np.full_like(vars(MATCHES)[name], np.nan) for name in ("goals", "shots", "closing_odds")
    }
    fixtures = results_csv(replace(MATCHES, **unplayed).take(np.arange(100)))
    files = warehouse.write("fixtures.csv", fixtures), warehouse.write("results.csv", results_csv(MATCHES))
    warehouse.run("load", *files, "--no-build", at=NEXT_WEEK)
    warehouse.run("retrain", at=NEXT_WEEK)
    warehouse.retract(1, "A draft", NEXT_WEEK)
    assert warehouse.query("select count(*) from settled_forecasts where forecaster = 'meta'") == [
        (len(MATCHES),)
    ]
