"""Killed commands, full disks and a file that someone else has open."""

import os
import random
import subprocess
import sys
from unittest import mock

import pytest

from killing import run_until_killed

ROWS = 2000


def picks(warehouse, forecaster):
    rows = (f"2024-08-17,{forecaster}-{number},Ash,Elm,1\n" for number in range(ROWS))
    return warehouse.write(
        f"{forecaster}.csv", "kickoff,forecaster,home_team,away_team,pick\n" + "".join(rows)
    )


@pytest.mark.endurance
def test_fifty_kills_lose_nothing(warehouse):
    warehouse.run("sample", "--matches", 480, "--forecasts", 100)
    warehouse.run("load", "sample")
    commands = {"retrain": lambda _: ["retrain"], "load": lambda kill: ["load", picks(warehouse, f"k{kill}")]}
    durations = {name: run_until_killed(warehouse, command(-1), None) for name, command in commands.items()}
    backtest = "select count(*), round(sum(prob_home), 6) from model.backtest"
    good_backtest, moments = warehouse.query(backtest), random.Random(1)
    for kill in range(50):
        name = "load" if kill % 2 else "retrain"
        run_until_killed(warehouse, commands[name](kill), durations[name] * moments.random())
        warehouse.run("verify")
        counts = warehouse.query(
            "select count(*) from ledger.forecasts where forecaster like 'k%' group by load_id"
        )
        assert set(counts) == {(ROWS,)}
        assert warehouse.query(backtest) == good_backtest
        if kill % 5 == 0:
            assert "meta" in warehouse.run("score").stdout
    assert "meta" in warehouse.run("retrain").stdout


def test_a_full_disk_is_a_clear_error_and_loses_nothing(warehouse):
    warehouse.run("load", picks(warehouse, "first"), "--no-build")
    head = warehouse.run("verify").stdout
    # A limit on file size fails writes as a full disk does.
    limited = "from resource import *; setrlimit(RLIMIT_FSIZE, (20_000, 20_000)); import fulltime.__main__"
    with warehouse.active():
        command = [sys.executable, "-B", "-c", limited, "load", picks(warehouse, "second")]
        done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Error: The disk is full")
    assert warehouse.run("verify").stdout == head
    warehouse.run("load", "second.csv", "--no-build")
    assert warehouse.query("select count(*) from ledger.forecasts") == [(2 * ROWS,)]


def test_an_open_client_is_waited_for_and_then_named(warehouse):
    warehouse.run("load", picks(warehouse, "first"), "--no-build")
    hold = "import duckdb, sys, time; con = duckdb.connect(sys.argv[1], read_only=True); print(flush=True);"
    hold += "input(); time.sleep(0.5)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold, warehouse.path], **pipes) as client:
        client.stdout.readline()
        with mock.patch("fulltime.database.LOCK_WAIT_SECONDS", 0.3):
            refused = warehouse.run("load", picks(warehouse, "second"), "--no-build", check=False)
        os.write(client.stdin.fileno(), b"\n")
        warehouse.run("load", "second.csv", "--no-build")
    assert refused.exit_code == 1
    [line] = refused.stderr.splitlines()
    assert f"PID {client.pid}" in line


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("ledger.duckdb", None, "Rename it"),
        ("notes.duckdb", "not a database" * 400, "Cannot open"),
        ("absent.duckdb", None, "no warehouse"),
    ],
)
def test_a_wrong_warehouse_file_is_explained(warehouse, name, content, cause):
    warehouse.path = warehouse.write(name, content) if content else warehouse.folder / name
    assert cause in warehouse.run("score", check=False).stderr
