"""`dbt build` on a bare clone, before any Python has run."""

import shutil

import pytest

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


@pytest.fixture(scope="module")
def clone(new_warehouse):
    warehouse = new_warehouse()
    for name in ("models", "macros", "seeds", "tests/dbt", "expectations"):
        shutil.copytree(ROOT / name, warehouse.folder / name)
    for name in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(ROOT / name, warehouse.folder)
    return warehouse


def test_the_sample_fills_the_marts_and_every_dbt_test_passes(clone):
    built = clone.dbt("build", project=clone.folder)
    assert "ERROR=0 SKIP=0" in built
    assert "every_stored_forecast_has_one_status" in built
    assert "scores_of_worked_examples" in built
    for mart in ("matches", "settled_forecasts", "accuracy_rates", "calibration_bins", "head_to_head"):
        assert clone.query(f"select count(*) from {mart}")[0][0] > 0
    assert clone.query("select is_sample from warehouse_status") == [(True,)]


def test_a_retrain_redefines_views_that_it_did_not_build(clone):
    """As after an upgrade, where dbt alone built the warehouse."""
    clone.execute("create or replace view brier_scores as select 'another release' as forecaster")
    clone.run("retrain")
    assert ("meta",) in clone.query("select forecaster from brier_scores")


def test_own_rows_in_the_seeds_replace_the_sample(clone):
    clone.write("seeds/forecasts.csv", OWN_FORECASTS)
    clone.write("seeds/results.csv", OWN_RESULTS)
    clone.dbt("build", project=clone.folder)
    assert clone.query("select forecaster, brier from settled_forecasts order by match_date, forecaster") == [
        ("ann", pytest.approx(0.98)),
        ("market", pytest.approx(2 / 3)),
        ("ann", pytest.approx(0.45**2 + 0.7**2 + 0.25**2)),
    ]
    assert clone.query("select status from forecast_record where forecaster = 'bob'") == [("late",)]
    assert clone.query("select distinct season, is_sample from matches") == [("0910", False)]


def test_a_command_installed_elsewhere_keeps_those_rows(clone):
    clone.run("load", clone.write("more.csv", OWN_RESULTS.replace("2024-08", "2024-10")))
    assert clone.query("select count(*) from matches") == [(4,)]
    assert clone.query("select count(*) from forecast_record") == [(3,)]


def test_a_bad_seed_row_stops_the_build_and_names_its_line(clone):
    clone.write("seeds/forecasts.csv", OWN_FORECASTS.replace("0.2,0.5", "0.3,0.5"))
    with pytest.raises(AssertionError, match=r"seeds/forecasts\.csv line 2: the probabilities sum to 1\.1"):
        clone.dbt("build", "--select", "+stg_seed_forecasts", project=clone.folder)
