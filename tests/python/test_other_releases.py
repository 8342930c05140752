"""A warehouse that release 0.1.1 wrote opens here, and this one's opens in DuckDB 1.x."""

import io
import json
import os
import random
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from killing import run_until_killed
from support import ROOT

pytestmark = pytest.mark.endurance

RELEASED = "261607c"
FIGURES = """
    select forecaster, basis, brier_n, round(brier, 9) from brier_scores where scope = 'overall' order by all
"""
AT_A_TIME = """
import datetime, sys, fulltime.clock, fulltime.cli
at = datetime.datetime.fromisoformat(sys.argv.pop(1))
fulltime.clock.now = lambda: at
fulltime.cli.main()
"""
OWN = "kickoff,competition,home_team,away_team,home_goals,away_goals\n2025-08-16 15:00,E0,Ash,Elm,{}\n"
PUBLISHED = "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG\nE0,16/08/2025,Ash,Elm,3,3\nE0,16/08/2025,Oak,Yew,{}\n"
PICKS = """
    kickoff,forecaster,home_team,away_team,made_at,prob_home,prob_draw,prob_away
    2025-08-16,ann,Ash,Elm,2025-08-01 08:00,.5,.3,.2
    2025-08-16,ann,The Acorns,Yew,2025-08-01 08:00,.5,.3,.2
"""
LIVE = "select home_team, home_goals from settled_forecasts where basis = 'live' order by all"


@pytest.fixture(scope="module")
def released(new_warehouse, tmp_path_factory):
    """Written by that release: live forecasts, a correction, an alias, a retraction and a backtest."""
    warehouse, code = new_warehouse(), tmp_path_factory.mktemp("released")
    archive = subprocess.run(["git", "archive", RELEASED], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("the history is not in this checkout")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(code, filter="data")

    def run(*arguments, at="2025-09-01"):
        environment = os.environ | {"PYTHONPATH": str(code / "python"), "FULLTIME_DB": str(warehouse.path)}
        command = [sys.executable, "-c", AT_A_TIME, at, *arguments]
        return subprocess.run(command, cwd=warehouse.folder, env=environment, capture_output=True, check=True)

    run("load", warehouse.write("picks.csv", PICKS), "--no-build", at="2025-08-01T09:00")
    run("sample", "--matches", "480", "--forecasts", "500")
    run("load", "sample", warehouse.write("E0.csv", PUBLISHED.format("1,0")), "--no-build")
    for score in ("9,9", "2,1", "7,7"):
        run("load", warehouse.write("mine.csv", OWN.format(score)), "--no-build")
    run("retract", "7", "--reason", "A slip")
    run("teams", "--pair", "The Acorns", "Oak")
    run("retrain")
    run("export", "backup")
    warehouse.execute("create table mine as select 42 as answer")
    warehouse.heads = [head for (head,) in warehouse.query("select hash from loads order by load_id")]
    assert warehouse.query(LIVE) == [("Ash", 2), ("Oak", 1)]
    assert warehouse.query("from corrections")
    return warehouse


def test_a_warehouse_of_the_last_release_opens_whole(released, warehouse):
    shutil.copy(released.path, warehouse.path)
    warehouse.run("load", warehouse.write("picks.csv", PICKS), "--dry-run")
    assert warehouse.path.read_bytes() == released.path.read_bytes()
    assert warehouse.run("export", "backup").stdout.strip() == released.heads[-1]
    assert "meta" in warehouse.run("score").stdout
    assert warehouse.run("verify").stdout.strip() == released.heads[-1]
    assert warehouse.query(FIGURES) == released.query(FIGURES)
    assert warehouse.query("from mine") == [(42,)]
    views = "select schema_name || '.' || view_name from duckdb_views() where not internal"
    for (view,) in warehouse.query(views):
        warehouse.query(f"from {view} limit 1")


def test_its_export_opens_whole(released, warehouse):
    assert warehouse.run("restore", released.folder / "backup").stdout.strip() == released.heads[-1]
    assert warehouse.query(FIGURES) == released.query(FIGURES)


def test_its_record_is_guarded_from_the_first_write_on(released, warehouse):
    shutil.copy(released.path, warehouse.path)
    files = warehouse.write("E0.csv", PUBLISHED.format("0,4")), warehouse.write("picks.csv", PICKS)
    warehouse.run("load", *files, "--no-build")
    warehouse.run("score")
    # The own result keeps its rank, and picks whose times were taken for UTC are not stored again.
    assert warehouse.query(LIVE) == [("Ash", 2), ("Oak", 0)]
    assert warehouse.query("select count(*) from forecast_record where forecaster = 'ann'") == [(2,)]
    assert warehouse.query("select old_value, new_value from restatements") == [("1-0", "0-4")]
    for head in released.heads:
        warehouse.run("verify", "--head", head)


def test_kills_during_the_upgrade_lose_nothing(released, warehouse):
    command, moments = ["load", warehouse.write("E0.csv", PUBLISHED.format("0,4"))], random.Random(2)

    def killed_after(seconds):
        warehouse.path.with_suffix(".duckdb.wal").unlink(missing_ok=True)
        shutil.copy(released.path, warehouse.path)
        return run_until_killed(warehouse, command, seconds)

    killed_after(None)
    duration, figures = killed_after(None), warehouse.query(FIGURES)
    for kill in range(16):
        # The tables are altered early on, so early moments get more of the kills.
        killed_after(duration * moments.random() ** 2)
        warehouse.run("verify", "--head", released.heads[-1])
        if kill % 4 == 0:
            warehouse.run(*command)
            assert warehouse.query(FIGURES) == figures
            assert warehouse.query("select old_value, new_value from restatements") == [("1-0", "0-4")]


@pytest.mark.parametrize("version", ["1.0.0", "1.3.2", "1.5.*"])
def test_a_duckdb_1_client_reads_every_mart_of_a_renamed_file(sample_warehouse, tmp_path, version):
    # The old clients have wheels only for older Pythons, and are slow to compile.
    uv = Path(sys.executable).with_name("uv")
    found = subprocess.run(
        [uv, "python", "find", "--no-project", ">=3.10,<3.13"], capture_output=True, text=True
    )
    if found.returncode:
        pytest.skip("it needs a Python from 3.10 to 3.12 as well")
    python = found.stdout.strip()
    install = ["pip", "install", "--no-build", "--python", python, "--target", tmp_path / "client"]
    subprocess.run([uv, *install, f"duckdb=={version}"], check=True, capture_output=True)
    shutil.copy(sample_warehouse.path, tmp_path / "renamed.duckdb")
    marts = sample_warehouse.query(
        "select table_name from information_schema.tables where table_schema = 'main'"
    )
    relations = [mart for (mart,) in marts] + [
        "compare('sharp', 'market', in_season := ['2023/24'])",
        "scorecard(null)",
        "scorecard_as_first_settled(null)",
        "compare_as_first_settled(['sharp'], 'market')",
    ]
    queries = [f"select count(*) from (select distinct * from {relation})" for relation in relations]
    script = """
import duckdb, json, sys
con = duckdb.connect("renamed.duckdb", read_only=True)
print(json.dumps([duckdb.__version__[0], *(con.execute(query).fetchone()[0] for query in sys.argv[1:])]))
"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "client")}
    done = subprocess.run(
        [python, "-c", script, *queries], cwd=tmp_path, env=environment, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    assert json.loads(done.stdout) == ["1", *(sample_warehouse.query(query)[0][0] for query in queries)]
