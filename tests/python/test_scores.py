"""The score marts against scikit-learn, SciPy and model-diagnostics on random inputs, and the commands."""

import csv
import io
import json

import numpy as np
import pandas as pd
import pytest
from model_diagnostics.scoring import SquaredError, decompose
from scipy import stats
from sklearn import metrics
from sklearn.calibration import calibration_curve

from fulltime.cli import scores

OUTCOMES = ["home", "draw", "away"]
PROBS = [f"prob_{outcome}" for outcome in OUTCOMES]
MATCHES = 600
SCOPES = {
    "overall": [],
    "competition": ["competition"],
    "season": ["season"],
    "competition_season": ["competition", "season"],
}


@pytest.fixture(scope="module")
def frames():
    random = np.random.RandomState(7)
    number = np.arange(MATCHES)
    results = pd.DataFrame(
        {
            "kickoff": pd.Timestamp("2021-01-01 15:00") + pd.to_timedelta(number // 4 * 4, "D"),
            "competition": np.where(number % 4 < 3, "North", "South"),
            "home_team": [f"Home {i % 4}" for i in number],
            "away_team": [f"Away {i % 4}" for i in number],
            "home_goals": random.poisson(1.5, MATCHES),
            "away_goals": random.poisson(1.1, MATCHES),
            **{
                f"odds_{o}": p * random.uniform(0.97, 1.03, MATCHES)
                for o, p in zip(OUTCOMES, (2.1, 3.4, 3.6), strict=True)
            },
        }
    )
    results["season"] = results.kickoff.dt.year.astype(str)
    outcome = 1 - np.sign(results.home_goals - results.away_goals)
    parts = []
    for name, share, insight in (("ann", 1.0, 0.8), ("bob", 0.6, 0.0), ("new: cat", 0.02, 0.0)):
        part = results.assign(forecaster=name, result=np.array(OUTCOMES)[outcome])
        part[PROBS] = [random.dirichlet(2 + insight * np.eye(3)[o]) for o in outcome]
        part[["pick_home_goals", "pick_away_goals"]] = random.poisson(1.0, (MATCHES, 2))
        part["confidence"] = random.choice([0, 19.5, 20, 55, 100], MATCHES)
        part["hours"] = random.choice([0.5, 1, 30, 200], MATCHES)
        part["made_at"] = part.kickoff - pd.to_timedelta(part.hours, "h")
        part["model_version"] = np.where(number < 200, "v1", "v2")
        parts.append(part.sample(frac=share, random_state=random))
    forecasts = pd.concat(parts, ignore_index=True)
    forecasts["is_hit"] = np.array(OUTCOMES)[forecasts[PROBS].to_numpy().argmax(axis=1)] == forecasts.result
    return results, forecasts


@pytest.fixture(scope="module")
def loaded(new_warehouse, frames):
    results, forecasts = frames
    warehouse = new_warehouse()
    results.to_csv(warehouse.folder / "results.csv", index=False)
    keys = ["forecaster", "kickoff", "home_team", "away_team", "made_at", "confidence", "model_version"]
    columns = [*keys, *PROBS, "pick_home_goals", "pick_away_goals"]
    forecasts[columns].to_csv(warehouse.folder / "forecasts.csv", index=False)
    warehouse.run("load", "results.csv", "forecasts.csv", "--timezone", "UTC")
    return warehouse


@pytest.fixture
def ann(frames):
    return frames[1].query("forecaster == 'ann'")


def brier(rows):
    labels = rows.result.map(OUTCOMES.index)
    return metrics.brier_score_loss(labels, rows[PROBS], labels=[0, 1, 2], scale_by_half=False)


def by_scope(rows):
    for scope, keys in SCOPES.items():
        for values, group in rows.groupby(keys) if keys else [((), rows)]:
            chosen = dict(zip(keys, values, strict=True))
            yield (scope, chosen.get("competition"), chosen.get("season")), group


def keyed(warehouse, mart, columns, where="true"):
    query = f"select scope, competition, season, {columns} from {mart} where forecaster = 'ann' and {where}"
    return {row[:3]: row[3:] for row in warehouse.query(query)}


def run_json(warehouse, *arguments):
    return json.loads(warehouse.run(*arguments, "--format", "json").stdout)


def test_scores_agree_with_scikit_learn_in_every_scope(loaded, ann):
    found = keyed(loaded, "brier_scores", "brier_n, brier, brier_per_class, log_loss, rps")
    assert len(found) == 9
    for key, rows in by_scope(ann):
        log_loss = metrics.log_loss(rows.result.map(OUTCOMES.index), rows[PROBS], labels=[0, 1, 2])
        ends = [metrics.brier_score_loss(rows.result == o, rows[f"prob_{o}"]) for o in ("home", "away")]
        assert found[key] == pytest.approx((len(rows), brier(rows), brier(rows) / 3, log_loss, np.mean(ends)))


def test_accuracy_has_wilson_intervals(loaded, ann):
    found = keyed(
        loaded, "accuracy_rates", "outcome_accuracy, outcome_ci_low, outcome_ci_high, exact_accuracy"
    )
    for key, rows in by_scope(ann):
        interval = stats.binomtest(rows.is_hit.sum(), len(rows)).proportion_ci(method="wilson")
        exact = (rows.pick_home_goals == rows.home_goals) & (rows.pick_away_goals == rows.away_goals)
        assert found[key] == pytest.approx((rows.is_hit.mean(), *interval, exact.mean()))


@pytest.mark.parametrize("outcome", OUTCOMES)
def test_calibration_agrees_with_scikit_learn(loaded, ann, outcome):
    observed, given = calibration_curve(
        ann.result == outcome, ann[f"prob_{outcome}"], n_bins=10, strategy="uniform"
    )
    where = f"where forecaster = 'ann' and scope = 'overall' and outcome = '{outcome}'"
    bins = np.array(
        loaded.query(f"select observed_rate, mean_prob, n from calibration_bins {where} order by bin")
    )
    assert bins[:, :2] == pytest.approx(np.column_stack([observed, given]))
    [(error,)] = loaded.query(f"select calibration_error from brier_decomposition {where}")
    assert error == pytest.approx(np.average(abs(observed - given), weights=bins[:, 2]))


def test_the_error_of_perfect_calibration_is_what_chance_gives(loaded, ann):
    given, random = ann.prob_home.to_numpy(), np.random.RandomState(0)
    misses = [random.binomial(1, given) - given for _ in range(500)]
    simulated = np.mean([abs(np.bincount((given * 10).astype(int), miss)).sum() for miss in misses]) / len(
        given
    )
    found = keyed(loaded, "brier_decomposition", "calibration_error_if_perfect", "outcome = 'home'")
    assert found["overall", None, None][0] == pytest.approx(simulated, rel=0.05)


def test_the_decomposition_agrees_with_model_diagnostics_and_adds_up(loaded, ann):
    columns = "brier, miscalibration, discrimination, uncertainty"
    found = {o: keyed(loaded, "brier_decomposition", columns, f"outcome = '{o}'") for o in [*OUTCOMES, "all"]}
    for key, rows in by_scope(ann):
        for outcome in OUTCOMES:
            observed, given = (
                (rows.result == outcome).to_numpy(float),
                rows[f"prob_{outcome}"].to_numpy().round(2),
            )
            expected = decompose(observed, given, scoring_function=SquaredError())
            parts = expected.select("score", "miscalibration", "discrimination", "uncertainty").row(0)
            assert found[outcome][key] == pytest.approx(parts, abs=1e-12)
        score, miscalibration, discrimination, uncertainty = found["all"][key]
        assert score == pytest.approx(sum(found[outcome][key][0] for outcome in OUTCOMES))
        assert score == pytest.approx(miscalibration - discrimination + uncertainty)


@pytest.mark.parametrize(
    ("mart", "key", "column", "bands"),
    [
        ("confidence_bands", "confidence_from", "confidence", {0: 0, 19.5: 0, 20: 20, 55: 40, 100: 80}),
        ("lead_time_scores", "from_hours", "hours", {0.5: 0, 1: 1, 30: 24, 200: 168}),
        ("model_version_scores", "model_version", "model_version", {"v1": "v1", "v2": "v2"}),
    ],
)
def test_each_slice_is_scored_on_its_own_forecasts(loaded, ann, mart, key, column, bands):
    rows = loaded.query(f"select {key}, n, brier, outcome_accuracy from {mart} where forecaster = 'ann'")
    slices = ann.groupby(ann[column].map(bands))
    assert {row[0]: row[1:] for row in rows} == {
        band: pytest.approx((len(group), brier(group), group.is_hit.mean())) for band, group in slices
    }


def test_the_gap_is_the_same_by_every_route(loaded):
    market = "forecaster = 'bob' and rival = 'market'"
    [(n, gap)] = loaded.query(f"select n, brier_diff from head_to_head where {market} and scope = 'overall'")
    history = f"select cumulative_n, cumulative_gap / cumulative_n from gap_history where {market}"
    versions = "select sum(market_n), weighted_avg(market_diff, market_n) from model_version_scores"
    assert loaded.query(f"{history} order by match_date desc")[0] == pytest.approx((n, gap))
    assert loaded.query(f"{versions} where forecaster = 'bob'")[0] == pytest.approx((n, gap))


def test_the_biggest_surprises_are_the_least_likely_results(loaded, ann):
    chances = sorted(row[f"prob_{row.result}"] for _, row in ann.iterrows())
    query = "select list(prob_outcome order by surprise_rank) from biggest_surprises where forecaster = 'ann'"
    assert loaded.query(query)[0][0] == pytest.approx(chances[:10])


def test_compare_gives_what_head_to_head_gives(loaded):
    [printed] = run_json(loaded, "compare", "bob:imported", "market", "--competition", "south")
    [mart] = run_json(
        loaded,
        "sql",
        "select * exclude (scope) from head_to_head where forecaster = 'bob' and rival = 'market' "
        "and scope = 'competition' and competition = 'South'",
    )
    assert {name: printed[name] for name in mart} == pytest.approx(mart)


def test_compare_uses_only_shared_matches_in_the_range(loaded, frames):
    rows = frames[1].query("'2021-03-02' <= kickoff < '2022-02-02'")
    shared = (
        rows.query("forecaster != 'new: cat'").groupby(["kickoff", "home_team"]).filter(lambda g: len(g) == 2)
    )
    ann, bob = (group for _, group in shared.groupby("forecaster"))
    arguments = ("compare", "ann", "bob", "--from", "2021-03-02", "--to", "2022-02-01")
    [row] = run_json(loaded, *arguments)
    assert (row["n"], row["brier_diff"]) == pytest.approx((len(ann), brier(ann) - brier(bob)))
    text = " ".join(loaded.run(*arguments).stdout.split())
    assert "ann (imported) has been better than bob (imported)" in text
    assert f"{len(ann)} matches they share" in text
    assert "from 2021-03-02, to 2022-02-01" in text


def test_a_larger_difference_needs_fewer_matches(loaded):
    needed = [
        run_json(loaded, "compare", "ann", "bob", "--difference", d)[0]["matches_needed"]
        for d in (0.005, 0.01)
    ]
    assert needed[0] / needed[1] == pytest.approx(4, rel=0.01)


def test_a_few_matches_give_no_verdict(loaded):
    text = " ".join(loaded.run("compare", "new: cat", "ann").stdout.split())
    assert "too early" in text
    assert "at least 20 match days" in text


def test_the_scorecard_equals_the_marts(loaded):
    printed = csv.DictReader(io.StringIO(loaded.run("score", "--season", "2022", "--format", "csv").stdout))
    query = "select forecaster, brier_n, brier from brier_scores where scope = 'season' and season = '2022'"
    assert {row["forecaster"]: (int(row["brier_n"]), float(row["brier"])) for row in printed} == {
        row[0]: pytest.approx(row[1:]) for row in loaded.query(query)
    }


def test_the_scorecard_lists_by_name_and_marks_small_samples(loaded):
    lines = [line for line in loaded.run("score").stdout.splitlines() if "%" in line and "(" in line]
    assert [line.split("  ")[0] for line in lines] == ["ann", "bob", "market", "new: cat"]
    assert ["*" in line for line in lines] == [False, False, False, True]


def test_a_long_scorecard_says_what_it_left_out(loaded, monkeypatch):
    monkeypatch.setattr(scores, "TABLE_FORECASTERS", 2)
    assert "Showing 2 of 4 forecasters" in loaded.run("score").stdout
    assert len(run_json(loaded, "score")) == 4


def test_a_range_without_matches_is_empty(loaded):
    assert "No forecast is settled" in loaded.run("score", "--from", "2030-01-01").stdout
    assert run_json(loaded, "score", "--from", "2030-01-01") == []


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["score", "--competition", "East"], "North, South"),
        (["score", "--season", "1999"], "2022, 2021"),
        (["score", "--forecaster", "x'; --"], "ann"),
        (["score", "--from", "2022-01-01", "--to", "2021-01-01"], "Swap"),
        (["compare", "ann", "bobb"], "bob"),
        (["compare", "ann:live", "bob"], "share no settled match"),
        (["compare", "ann", "ann"], "share no settled match"),
        (["compare", "ann", "bob", "--difference", "0"], "0.005"),
    ],
)
def test_a_mistake_gets_advice(loaded, arguments, advice):
    result = loaded.run(*arguments, check=False)
    assert (result.exit_code, result.stdout) == (1, "")
    assert advice in result.stderr


def test_spi_is_worse_than_the_closing_odds_and_than_meta_blind(real_backtest):
    [closing] = run_json(real_backtest, "compare", "spi", "market_closing")
    [blind] = run_json(real_backtest, "compare", "meta_blind", "spi")
    assert closing["brier_diff"] == pytest.approx(0.011, abs=0.001)
    assert (closing["verdict"], blind["verdict"]) == ("worse", "better")
