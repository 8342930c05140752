"""`fulltime.Warehouse`, as a program or a notebook uses it."""

import inspect
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fulltime import FulltimeWarning, UserError, Warehouse
from fulltime.inputs import as_files
from fulltime.readers import ReadOptions
from fulltime.readers.intake import read_checked
from support import ROOT

RESULTS = pd.DataFrame(
    {
        "kickoff": ["2024-08-17 15:00Z", "2024-08-24"],
        "competition": ["North", "South"],
        "home_team": ["Ashby", "Corby"],
        "away_team": ["Brook", "Derry"],
        "score": ["2-1", "0-0"],
    }
)
PICKS = {
    "date": [date(2024, 8, 17), date(2024, 8, 24)],
    "home": ["Ashby", "Corby"],
    "away": ["Brook", "Derry"],
    "pH": [0.5, 0.2],
    "pD": [0.3, 0.3],
    "pA": [0.2, 0.5],
}


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    w = Warehouse(tmp_path_factory.mktemp("frames") / "fulltime.duckdb")
    w.load(RESULTS, build=False)
    for name, make in {"pandas": pd.DataFrame, "polars": pl.DataFrame, "arrow": pa.table}.items():
        w.load(make(PICKS), forecaster=name, build=False)
    return w


def test_the_manuals_notebook_runs_while_another_process_loads(tmp_path):
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    cells = re.findall(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    subprocess.run([sys.executable, "-m", "fulltime", "sample", "--out", "history"], cwd=tmp_path, check=True)
    RESULTS.to_csv(tmp_path / "latest.csv", index=False)
    before = "import os; found = dict(os.environ), os.getcwd()"
    meanwhile = """
import subprocess, sys
command = [sys.executable, "-m", "fulltime", "load", "latest.csv", "--no-build"]
subprocess.run(command, env=os.environ | {"FULLTIME_DB": str(w.path)}, check=True)
assert len(w.sql("from matches where home_team = 'Ashby'")) == 1
assert found == (dict(os.environ), os.getcwd())
print("RESULT", verdict.n.item(), verdict.verdict.item(), len(matches))
"""
    # As a script with no __main__ guard, which a second process would run again.
    (tmp_path / "notebook.py").write_text("\n".join([before, *cells, meanwhile]))
    done = subprocess.run([sys.executable, "notebook.py"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    shared, verdict, matches = done.stdout.partition("RESULT")[2].split()
    assert (shared, verdict) == (matches, "worse")


def test_every_kind_of_frame_gives_the_same_scores(loaded):
    scores = loaded.score()
    assert scores.forecaster.tolist() == ["arrow", "pandas", "polars"]
    assert scores.brier.tolist() == pytest.approx([(0.38 + 0.78) / 2] * 3)
    assert scores.last_date.tolist() == [pd.Timestamp("2024-08-24")] * 3


def test_filters_take_one_value_or_several(loaded):
    assert loaded.score("arrow", competition="north").n.tolist() == [1]
    assert loaded.score(["arrow"], competition=["North", "South"], to_date="2024-08-24").n.tolist() == [2]
    assert loaded.compare("arrow", "pandas", from_date=datetime(2024, 8, 18)).n.tolist() == [1]
    with pytest.raises(UserError, match="not a day"):
        loaded.score(from_date="last week")


def test_ids_come_out_whole_and_parameters_stay_text(loaded):
    frame = loaded.sql(
        "select match_id from matches where home_team in ('Ashby', ?) union all select null", ["'"]
    )
    with loaded.connect() as con:
        assert con.sql("select match_id from matches where home_team = 'Ashby'").fetchall() == [
            (frame.match_id[0],)
        ]


def test_the_same_frame_again_adds_nothing(loaded):
    assert loaded.load(pa.table(PICKS), forecaster="arrow").unchanged == ["frame"]


def test_a_mart_can_be_loaded_back_with_forecasts_beside_it(loaded):
    frame = loaded.sql("from matches order by match_date").assign(prob_home=0.4, prob_draw=0.3, prob_away=0.3)
    [preview] = loaded.load(frame, forecaster="me", dry_run=True).previews.values()
    assert [(row["kickoff_date"], row["kickoff_at"]) for row in preview["forecasts"]] == [
        (date(2024, 8, 17), datetime(2024, 8, 17, 15)),
        (date(2024, 8, 24), None),
    ]


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (pd.DataFrame(PICKS), {}, "frame line 1: the forecaster is missing"),
        (
            pd.DataFrame(PICKS | {"pH": [0.5, 0.9]}),
            {"forecaster": "me"},
            "frame line 2: the probabilities sum to 1.7",
        ),
        (RESULTS.assign(score=["2-1", 77]), {}, "frame line 2: score '77' is not a score"),
        (pd.DataFrame({"a": [1]}), {}, "frame: no column holds the clubs"),
        (PICKS, {}, "A dict cannot be loaded"),
        ([], {}, "nothing to load"),
    ],
)
def test_a_bad_frame_is_refused_as_a_file_would_be(loaded, source, options, message):
    head = loaded.verify().head
    with pytest.raises(UserError, match=message):
        loaded.load(source, **options)
    assert loaded.verify().head == head


def rows_read(source):
    with as_files([source]) as inputs:
        [batch] = read_checked(inputs, ReadOptions(forecaster="me"), lambda *_: [])
    return [table.drop_columns("line").to_pylist() for table in (batch.results, batch.forecasts)]


ROWS = st.fixed_dictionaries(
    {
        "kickoff": st.datetimes(datetime(2020, 1, 1), datetime(2023, 1, 1)).map(
            lambda t: t.replace(microsecond=0)
        ),
        "home_team": st.sampled_from(["Köln", "NA", "=1+1", 1860]),
        "away_team": st.just("Brook, Upper"),
        "home_goals": st.none() | st.integers(0, 9),
        "pick": st.sampled_from([1, "X", 2, "2-1"]),
        "confidence": st.none() | st.floats(2, 100),
    }
)


@settings(max_examples=25)
@given(st.lists(ROWS, min_size=1, max_size=4), st.sampled_from([None, "Asia/Tokyo"]), st.booleans())
def test_a_frame_reads_as_its_csv_does(tmp_path_factory, rows, zone, is_indexed):
    frame = pd.DataFrame(rows).assign(away_goals=lambda f: f.home_goals)
    frame["kickoff"] = frame.kickoff.dt.tz_localize(zone)
    path = tmp_path_factory.getbasetemp() / "frame.csv"
    frame.to_csv(path, index=False)
    assert rows_read(frame.set_index("kickoff") if is_indexed else frame) == rows_read(path)


def test_two_warehouses_share_a_process_and_its_threads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folders = [tmp_path / "it's {{ one }}", tmp_path / "zwei ü"]
    for folder in folders:
        folder.mkdir()
    one, other = (Warehouse(Path(folder.name) / "fulltime.duckdb") for folder in folders)
    monkeypatch.chdir(tmp_path.parent)
    environment = dict(os.environ)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(Warehouse.load, (one, other), (RESULTS[:1], RESULTS[1:])))
    assert [w.sql("from matches").home_team.tolist() for w in (one, other)] == [["Ashby"], ["Corby"]]
    assert (dict(os.environ), Path.cwd()) == (environment, tmp_path.parent)


def test_a_dotenv_file_sets_what_it_sets_for_dbt_and_stays_out_of_the_environment(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("FULLTIME_DB=club.duckdb\nFULLTIME_MEMORY=1GiB\nTOKEN=secret\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FULLTIME_DB", raising=False)
    environment = dict(os.environ)
    w = Warehouse()
    w.load(RESULTS)
    assert w.path == tmp_path / "club.duckdb"
    assert w.sql("select current_setting('memory_limit') as memory").memory.item() == "1.0 GiB"
    assert dict(os.environ) == environment

    monkeypatch.setenv("FULLTIME_DB", "other.duckdb")
    assert Warehouse().path == tmp_path / "other.duckdb"


def test_a_dotenv_file_that_dbt_cannot_read_is_named(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("TOKEN=secret", encoding="utf-16")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UserError, match=r"\.env, which is not UTF-8"):
        Warehouse(tmp_path / "club.duckdb").load(RESULTS)


def test_a_notebook_can_show_every_methods_signature():
    for _, method in inspect.getmembers(Warehouse, inspect.isfunction):
        assert "self" in inspect.signature(method).parameters


def test_a_connection_of_the_programs_own_is_named(loaded):
    with duckdb.connect(loaded.path), pytest.raises(UserError, match="open elsewhere in this program"):
        loaded.score()


def test_the_samples_figures_come_with_a_warning(sample_warehouse):
    with pytest.warns(FulltimeWarning, match="synthetic"):
        assert "sharp" in Warehouse(sample_warehouse.path).score().forecaster.tolist()


def test_the_marts_export_as_parquet_and_replace_no_other_file(loaded, tmp_path):
    files = loaded.export_marts(tmp_path)
    assert files == loaded.export_marts(tmp_path) == sorted(tmp_path.iterdir())
    assert len(files) == len(loaded.sql("from information_schema.tables where table_schema = 'main'"))
    assert pd.read_parquet(tmp_path / "brier_scores.parquet").brier.sum() == pytest.approx(
        loaded.sql("from brier_scores").brier.sum()
    )
    RESULTS.to_parquet(tmp_path / "matches.parquet")
    with pytest.raises(UserError, match=r"matches\.parquet was not written by"):
        loaded.export_marts(tmp_path)
    assert pd.read_parquet(tmp_path / "matches.parquet").equals(RESULTS)


def test_a_forecast_turns_unmatched_with_the_clock_alone(warehouse):
    w, status = Warehouse(warehouse.path), "select status from forecast_record where home_team = 'Ashby'"
    with warehouse.active(at="2024-08-16T09:00"):
        w.load(pd.DataFrame(PICKS), forecaster="me")
        assert w.sql(status).status.item() == "pending"
    with warehouse.active(at="2024-08-19T09:00"):
        assert w.sql(status).status.item() == "unmatched"
