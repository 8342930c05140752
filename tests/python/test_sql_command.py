"""`fulltime sql`, and how tables are printed."""

import json

import pytest

HOSTILE = "<b>x</b>'; --"


@pytest.fixture(scope="module")
def loaded(new_warehouse):
    """Loaded without a build, under a name that is then changed."""
    warehouse = new_warehouse()
    rows = f'kickoff,home_team,away_team,home_goals,away_goals\n2024-08-17,=1+1,"{HOSTILE}",1,0\n'
    warehouse.run("load", warehouse.write("results.csv", rows), "--no-build")
    assert "=1+1" in warehouse.run("sql", "select home_team from matches").stdout
    warehouse.path = warehouse.path.rename(warehouse.folder / "my record.duckdb")
    return warehouse


def test_text_stays_text(loaded):
    query = "select home_team, away_team, -1 as number from matches"
    assert json.loads(loaded.run("sql", query, "--format", "json").stdout) == [
        {"home_team": "=1+1", "away_team": HOSTILE, "number": -1}
    ]
    assert loaded.run("sql", query, "--format", "csv").stdout.splitlines()[1] == f"'=1+1,{HOSTILE},-1"
    assert "\\x1b" in loaded.run("sql", "select chr(27) as escape").stdout


def test_every_view_survives_renaming_the_file(loaded):
    views = loaded.query("select schema_name || '.' || view_name from duckdb_views() where not internal")
    assert len(views) > 20
    loaded.query(";".join(f"select count(*) from {view}" for (view,) in views))


@pytest.mark.parametrize(
    "query",
    [
        "delete from ledger.results",
        "select 1; select 2",
        "copy matches to 'out.csv'",
        "install httpfs",
        "selec",
        "from nothing",
    ],
)
def test_anything_but_one_good_query_is_refused(loaded, query):
    result = loaded.run("sql", query, check=False)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("Error: ")
    assert not (loaded.folder / "out.csv").exists()
