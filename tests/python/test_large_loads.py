"""Files of many batches, and the benchmark that times them."""

import subprocess
import sys

import pytest

from fulltime import loading
from fulltime.ledger import append
from fulltime.readers import intake
from fulltime.readers.formats import delimited
from support import ROOT

PICKS = "kickoff,forecaster,home_team,away_team,pick_outcome\n" + "".join(
    f"2024-03-09,user {number},Ash,Elm,H\n" for number in range(100)
)


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 500)
    monkeypatch.setattr(intake, "BATCH_ROWS", 20)
    for module in (loading, append):
        monkeypatch.setattr(module, "ROW_GROUP", 7)


def test_every_row_is_stored_once_and_in_order(warehouse, small_batches):
    warehouse.run("load", warehouse.write("picks.csv", PICKS), "--no-build")
    assert warehouse.query("select row_id, line, forecaster from ledger.forecasts order by row_id") == [
        (number + 1, number + 2, f"user {number}") for number in range(100)
    ]
    assert "intact" in warehouse.run("verify").stderr


def test_a_bad_row_far_down_takes_back_the_batches_before_it(warehouse, small_batches):
    path = warehouse.write("picks.csv", PICKS.replace("2024-03-09,user 70", "2024-13-45,user 70"))
    assert "line 72" in warehouse.run("load", path, "--no-build", check=False).stderr
    assert warehouse.query("select count(*) from ledger.forecasts") == [(0,)]


@pytest.mark.endurance
def test_the_benchmark_runs_and_pandas_agrees_with_the_warehouse():
    command = [sys.executable, ROOT / "benchmarks" / "run.py", "1", "--shape", "many"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "| pandas |" in done.stdout
