"""`dbt build` on a bare clone, before any Python has run."""

import json
import shutil

import pytest

from own_project import PYTHON_MODEL, SNAPSHOT
from support import ROOT

OWN_RESULTS = """kickoff,home_team,away_team,season,home_goals,away_goals,odds_home,odds_draw,odds_away
2024-08-17T15:00+01:00,Ash,Elm,0910,0,1,3,3,3
2024-08-24,Elm,NA,0910,2,2,1.01,1.01,1.01
"""
OWN_FORECASTS = """home_team,away_team,kickoff,forecaster,made_at,prob_away,prob_home,prob_draw
Ash,Elm,2024-08-17,ann,2024-08-17T13:30Z,0.2,0.5,0.3
Ash,Elm,2024-08-17,bob,2024-08-17T14:30Z,1,0,0
Elm,NA,2024-08-24,ann,,25%,45%,30%
"""
OWN_SEED = (
    ("seeds/grounds.csv", "code\n007\n"),
    (
        "seeds/grounds.yml",
        "seeds: [{name: grounds, description: Ours., "
        "config: {column_types: {code: text}, persist_docs: {relation: true}}}]",
    ),
)


@pytest.fixture(scope="module")
def clone(new_warehouse):
    warehouse = new_warehouse()
    for name in ("models", "macros", "seeds", "tests/dbt", "expectations"):
        shutil.copytree(ROOT / name, warehouse.folder / name)
    for name in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(ROOT / name, warehouse.folder)
    return warehouse


def test_the_docs_of_a_bare_clone_describe_everything(clone):
    clone.dbt("docs", "generate", project=clone.folder)
    manifest = json.loads((clone.folder / "target" / "manifest.json").read_text(encoding="utf-8"))
    nodes = {id: node for id, node in manifest["nodes"].items() if node["resource_type"] in ("model", "seed")}
    described = [*nodes.values(), *manifest["sources"].values(), *manifest["exposures"].values()]
    assert [node["name"] for node in described if not node["description"]] == []
    assert "hash-chained" in manifest["docs"]["doc.fulltime.__overview__"]["block_contents"]

    keyed = {test["attached_node"] for test in manifest["nodes"].values() if test["name"].endswith("_key")}
    assert keyed == {id for id, node in nodes.items() if node["schema"] == "main"}
    waited_for = ["model.fulltime.warehouse_status"]
    for id in waited_for:
        waited_for += set(manifest["parent_map"][id]) - set(waited_for)
    assert nodes.keys() - set(waited_for) == set(), "warehouse_status must wait for every model"


def test_the_sample_fills_the_marts_and_every_dbt_test_passes(clone):
    for name, text in (PYTHON_MODEL, SNAPSHOT, *OWN_SEED):
        clone.write(name, text)
    built = clone.dbt("build", project=clone.folder)
    assert "ERROR=0 SKIP=0" in built
    assert "every_stored_forecast_has_one_status" in built
    assert "scores_of_worked_examples" in built
    for mart in ("matches", "settled_forecasts", "accuracy_rates", "calibration_bins", "head_to_head"):
        assert clone.query(f"select count(*) from {mart}")[0][0] > 0
    assert clone.query("select is_sample from warehouse_status") == [(True,)]


def test_the_users_own_additions_work(clone):
    assert clone.query("from goals_by_python") == clone.query(
        "select sum(home_goals + away_goals) from match_history"
    )
    assert clone.query("from grounds") == [("007",)]
    assert clone.query("select comment from duckdb_tables() where table_name = 'grounds'") == [("Ours.",)]


def test_a_command_redefines_views_that_it_did_not_build(clone):
    clone.execute("create or replace view brier_scores as select 'another release' as forecaster")
    clone.execute("update warehouse_status set version = '0.0.1'")
    assert "sharp" in clone.run("sql", "select forecaster from brier_scores").stdout


def test_own_rows_in_the_seeds_replace_the_sample(clone):
    clone.write("seeds/forecasts.csv", OWN_FORECASTS)
    clone.write("seeds/results.csv", OWN_RESULTS)
    clone.dbt(
        "build",
        "--select",
        "+settled_forecasts",
        "--exclude-resource-type",
        "unit_test",
        project=clone.folder,
    )
    assert clone.query("select forecaster, brier from settled_forecasts order by match_date, forecaster") == [
        ("ann", pytest.approx(0.98)),
        ("market", pytest.approx(2 / 3)),
        ("ann", pytest.approx(0.45**2 + 0.7**2 + 0.25**2)),
    ]
    assert clone.query("select status from forecast_record where forecaster = 'bob'") == [("late",)]
    assert clone.query("select distinct season, is_sample from matches") == [("0910", False)]
    # That build stopped short of the sums that `score` reads.
    assert [row["forecaster"] for row in json.loads(clone.run("score", "--format", "json").stdout)] == [
        "ann",
        "market",
    ]


def test_a_command_run_elsewhere_keeps_those_rows(clone, warehouse):
    shutil.copy(clone.path, warehouse.path)
    warehouse.run("load", warehouse.write("more.csv", OWN_RESULTS.replace("2024-08", "2024-10")))
    assert warehouse.query("select count(*) from matches") == [(4,)]
    assert warehouse.query("select count(*) from forecast_record") == [(3,)]


def test_a_copy_of_the_clone_reads_its_own_seeds(clone, warehouse):
    shutil.copytree(clone.folder, warehouse.folder, dirs_exist_ok=True)
    clone.write("seeds/results.csv", OWN_RESULTS.replace("Ash", "Changed"))
    warehouse.dbt("seed", "--select", "results", project=warehouse.folder)
    assert warehouse.query("select home_team from internal.results") == [("Ash",), ("Elm",)]


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        (
            "forecasts",
            OWN_FORECASTS.replace("0.2,0.5", "0.3,0.5"),
            "the probabilities sum to 1.1, more than 2% from 1",
        ),
        ("results", OWN_RESULTS.replace("0910,0,1", "0910,77,0"), "home goals are 77, not between 0 and 50"),
        ("results", OWN_RESULTS.replace("Ash,Elm", "ELM,Elm"), "the home and away clubs are the same"),
    ],
    ids=["probabilities", "goals", "one club"],
)
def test_a_bad_seed_row_stops_the_build_for_the_reason_that_stops_a_load(clone, name, text, reason):
    clone.write("seeds/results.csv", OWN_RESULTS)
    clone.write("seeds/forecasts.csv", OWN_FORECASTS)
    seed = clone.write(f"seeds/{name}.csv", text)
    assert f"seeds/{name}.csv line 2: {reason}" in clone.run("score", check=False).stderr
    assert f"{name}.csv line 2: {reason}" in clone.run("load", seed, check=False).stderr
