"""The synthetic data, and `fulltime sample`."""

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fulltime.cli.sample import FileFormat, sample
from fulltime.errors import UserError
from fulltime.project import PROJECT_DIR
from fulltime.sample import forecasters
from fulltime.sample.files import Size, simulate


@pytest.mark.parametrize("name", ["results.csv", "forecasts.csv"])
def test_the_seeds_are_the_default_sample(tmp_path, name):
    sample(out=tmp_path)
    assert (tmp_path / name).read_text() == (PROJECT_DIR / "seeds" / name).read_text()


def test_another_seed_gives_other_results(tmp_path):
    sample(out=tmp_path, seed=2)
    assert (tmp_path / "results.csv").read_text() != (PROJECT_DIR / "seeds/results.csv").read_text()


def test_existing_files_are_kept_unless_forced(tmp_path):
    (tmp_path / "forecasts.csv").write_text("mine")
    with pytest.raises(UserError, match="--force"):
        sample(out=tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    sample(out=tmp_path, force=True)
    assert (tmp_path / "forecasts.csv").read_text().startswith("kickoff,")


def test_impossible_sizes_are_refused(tmp_path):
    with pytest.raises(UserError, match="at most one a match"):
        sample(out=tmp_path, forecasts=1_000_000)


def test_chunks_join_into_one_parquet_file(tmp_path, monkeypatch):
    monkeypatch.setattr(forecasters, "CHUNK_ROWS", 700)
    sample(out=tmp_path, forecasters=300, file_format=FileFormat.PARQUET)
    written = duckdb.read_parquet(str(tmp_path / "forecasts.parquet"))
    assert written.aggregate("count(*), count(distinct forecaster)").fetchall() == [(3000, 300)]


def test_the_feature_table_has_a_label_for_each_played_match(tmp_path):
    sample(out=tmp_path, features=True)
    labels = duckdb.read_csv(tmp_path / "features.csv").aggregate("outcome, count(*)").fetchall()
    played = duckdb.read_csv(tmp_path / "results.csv").filter("status = 'finished'")
    assert dict(labels)["home"] == len(played.filter("home_goals > away_goals"))
    assert sum(dict(labels).values()) == len(played)


@settings(max_examples=5)
@given(matches=st.integers(1, 12_000), seed=st.integers(0, 1000))
def test_every_season_is_a_double_round_robin(matches, seed):
    results = duckdb.from_arrow(next(simulate(Size(matches, 1, 1), seed, False)["results"]))
    seasons = results.aggregate("count(*), count(distinct (home_team, away_team))", "competition, season")
    assert len(results) >= matches
    assert set(seasons.fetchall()) == {(240, 240)}


def test_clubs_are_promoted():
    results = duckdb.read_csv(PROJECT_DIR / "seeds/results.csv")
    assert len(results.filter("competition = 'Synthetic Premier'").unique("home_team")) > 16
