"""`fulltime benchmark`, on a user's table of features."""

import json
import sys

import numpy as np
import pytest


def table(header, label=("home", "draw", "away"), dates=False, delimiter=","):
    """Two features, of which the first decides the label in all but one row of five."""
    random, lines = np.random.RandomState(0), [header]
    for row in range(400):
        truth = random.randint(3)
        cells = [
            truth + random.rand(),
            "NA" if row % 50 == 0 else random.rand(),
            label[(truth + (row % 5 == 0)) % 3],
        ]
        lines.append(delimiter.join(map(str, [f"{1 + row % 28}/{1 + row // 40}/2020"] * dates + cells)))
    return "\n".join(lines)


def benchmark(warehouse, text, *options, check=True):
    return warehouse.run(
        "benchmark", "--data", warehouse.write("t.csv", text), "--format", "json", *options, check=check
    )


def test_three_evaluations_and_nothing_written(warehouse):
    result = benchmark(warehouse, table("Date,a,b,result", dates=True), "--holdout")
    in_sample, holdout, later = json.loads(result.stdout)
    assert (in_sample["scored_n"], holdout["trained_n"], holdout["scored_n"]) == (400, 300, 100)
    assert in_sample["brier"] < min(holdout["brier"], later["brier"])
    assert later["brier"] == pytest.approx(
        sum(later[f"brier_{c}"] for c in ("home", "draw", "away")), abs=1e-5
    )
    assert later["brier_per_class"] == pytest.approx(later["brier"] / 3, abs=1e-5)
    assert not warehouse.path.exists()


def test_the_seed_decides_the_split(warehouse):
    first, same, other = (
        benchmark(warehouse, table("a,b,y"), "--holdout", "--seed", s).stdout for s in (1, 1, 2)
    )
    assert first == same != other


@pytest.mark.parametrize(
    "text",
    [table("a,b,label"), table("a,b,zz", "HDA"), table("a,b,target", "012"), table("a;b;zz", delimiter=";")],
)
def test_the_label_is_found(warehouse, text):
    result = benchmark(warehouse, text)
    assert [row["trained_n"] for row in json.loads(result.stdout)] == [400]
    assert "2 features" in result.stderr


def test_the_final_score_is_not_a_feature(warehouse):
    assert "final score: home_goals" in benchmark(warehouse, table("home_goals,b,outcome")).stderr


def test_logistic_regression_stands_in_for_lightgbm(warehouse, monkeypatch):
    monkeypatch.setitem(sys.modules, "lightgbm", None)
    result = benchmark(warehouse, table("a,b,outcome"))
    assert "logistic regression" in result.stderr
    assert json.loads(result.stdout)[0]["brier"] == pytest.approx(0.32, abs=0.05)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (table("a,b,c"), ["--label", "d"], "Its columns are: a, b, c"),
        (table("a,b,c"), ["--label", "a"], "400 classes"),
        ("", [], "not a CSV table"),
        ("a,label\n1,home\n", [], "at least 50 rows"),
        ("name,label\n" + "x,H\ny,A\n" * 40, [], "no numeric columns"),
    ],
)
def test_a_table_that_cannot_be_used_is_refused(warehouse, text, options, message):
    result = benchmark(warehouse, text, *options, check=False)
    assert result.exit_code == 1
    assert message in result.stderr
