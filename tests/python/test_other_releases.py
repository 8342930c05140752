"""A warehouse that release 0.1.1 wrote opens here, and this one's opens in DuckDB 1.x."""

import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from support import ROOT

pytestmark = pytest.mark.endurance

RELEASED = "261607c"
FIGURES = """
    select forecaster, basis, brier_n, round(brier, 9) from brier_scores where scope = 'overall' order by all
"""


def test_a_warehouse_of_the_last_release_opens_whole(warehouse, tmp_path):
    archive = subprocess.run(["git", "archive", RELEASED], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("the history is not in this checkout")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path, filter="data")

    def released(*arguments):
        environment = os.environ | {
            "PYTHONPATH": str(tmp_path / "python"),
            "FULLTIME_DB": str(warehouse.path),
        }
        command = [sys.executable, "-m", "fulltime", *arguments]
        return subprocess.run(command, cwd=warehouse.folder, env=environment, capture_output=True, check=True)

    released("sample", "--matches", "480", "--forecasts", "500")
    released("load", "sample")
    released("retract", "2", "--reason", "To load it again")
    released("load", "sample")
    released("retrain")
    warehouse.execute("create table mine as select 42 as answer")
    head, figures = released("verify").stdout.decode(), warehouse.query(FIGURES)
    assert warehouse.query("from duckdb_tables() where table_name = 'built_from'")

    assert warehouse.run("export", "backup").stdout == head
    assert "meta" in warehouse.run("score").stdout
    assert (warehouse.run("verify").stdout, warehouse.query(FIGURES)) == (head, figures)
    assert warehouse.query("from mine") == [(42,)]
    for (view,) in warehouse.query(
        "select schema_name || '.' || view_name from duckdb_views() where not internal"
    ):
        warehouse.query(f"from {view} limit 1")


@pytest.mark.parametrize("version", ["1.0.0", "1.3.2", "1.5.*"])
def test_a_duckdb_1_client_reads_every_mart_of_a_renamed_file(sample_warehouse, tmp_path, version):
    install = [
        "pip",
        "install",
        "--python",
        sys.executable,
        "--target",
        tmp_path / "client",
        f"duckdb=={version}",
    ]
    subprocess.run([Path(sys.executable).with_name("uv"), *install], check=True, capture_output=True)
    shutil.copy(sample_warehouse.path, tmp_path / "renamed.duckdb")
    marts = sample_warehouse.query(
        "select table_name from information_schema.tables where table_schema = 'main'"
    )
    relations = [mart for (mart,) in marts] + [
        "compare('sharp', 'market', in_season := ['2023/24'])",
        "scorecard(null)",
    ]
    queries = [f"select count(*) from (select distinct * from {relation})" for relation in relations]
    script = """
import duckdb, json, sys
con = duckdb.connect("renamed.duckdb", read_only=True)
print(json.dumps([duckdb.__version__[0], *(con.execute(query).fetchone()[0] for query in sys.argv[1:])]))
"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "client")}
    done = subprocess.run(
        [sys.executable, "-c", script, *queries], cwd=tmp_path, env=environment, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    assert json.loads(done.stdout) == ["1", *(sample_warehouse.query(query)[0][0] for query in queries)]
