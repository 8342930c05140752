"""Fulltime as a package in the user's own dbt project."""

import json
import re
import shutil

import pytest

from own_project import PYTHON_MODEL, SNAPSHOT, SQL_MODEL, results
from support import ROOT

PROJECT = """
    name: analytics
    profile: analytics
    flags: {send_anonymous_usage_stats: false}
    vars:
      fulltime: {postponed_after_days: 2}
    models:
      fulltime:
        scores:
          +persist_docs: {relation: true}
"""
PROFILE = """
    analytics:
      target: dev
      outputs:
        dev: {type: duckdb, path: club.duckdb, schema: mine}
"""


@pytest.fixture(scope="module")
def project(new_warehouse):
    """It has its own profile, file and schema, and a model and a macro with the names of Fulltime's."""
    project = new_warehouse()
    project.path, project.is_named = project.folder / "club.duckdb", False
    for name in ("models", "macros", "seeds", "tests/dbt", "expectations"):
        shutil.copytree(ROOT / name, project.folder / "dbt_packages" / "fulltime" / name)
    shutil.copy(ROOT / "dbt_project.yml", project.folder / "dbt_packages" / "fulltime")
    project.write("dbt_project.yml", PROJECT)
    project.write("packages.yml", "packages: [local: ../fulltime]")
    project.write("profiles.yml", PROFILE)
    project.write("models/stg_results.sql", "select 'mine' as owner")
    project.write("macros/brier.sql", "{% macro brier() %} 99 {% endmacro %}")
    for name, text in (SQL_MODEL, PYTHON_MODEL, SNAPSHOT):
        project.write(name, text)
    assert "ERROR=0 SKIP=0" in project.dbt("build", project=project.folder)
    return project


def test_dbt_builds_the_package_and_the_command_finds_its_file(project):
    assert project.query("from mine.stg_results") == [("mine",)]
    assert project.query("select max(brier) <= 2 from settled_forecasts") == [(True,)]
    assert (
        "How good"
        in project.query("select comment from duckdb_views() where view_name = 'brier_scores'")[0][0]
    )
    assert "sharp" in project.run("score").stdout
    assert project.query("select project from warehouse_status") == [(None,)]


def test_a_load_refreshes_the_users_models_and_follows_their_vars(project):
    project.run(
        "load", project.write("one.csv", results("2024-08-17,Ashby,Brook,2-1", "2024-08-14,Corby,Derry,"))
    )
    assert project.query("from mine.goals") == project.query("from mine.goals_by_python") == [(3,)]
    assert project.query("select status from matches where home_team = 'Corby'") == [("postponed",)]
    project.run("load", project.write("one.csv", results("2024-08-17,Ashby,Brook,2-2")))
    assert project.query("from mine.goals") == project.query("from mine.goals_by_python") == [(4,)]
    history = "select away_goals from mine.match_history where home_team = 'Ashby' order by dbt_valid_from"
    assert project.query(history) == [(1,), (2,)]


def test_a_var_that_is_edited_counts_at_once(project):
    project.write("dbt_project.yml", PROJECT.replace("days: 2", "days: 20"))
    assert "scheduled" in project.run("sql", "select status from matches where home_team = 'Corby'").stdout
    project.write("dbt_project.yml", PROJECT)


@pytest.mark.parametrize(
    ("text", "cause", "day"),
    [("select missing from {{ ref('matches') }}", "missing", 20), ("from {{ ref('gone') }}", "gone", 27)],
    ids=["when run", "when parsed"],
)
def test_a_broken_model_is_reported_and_costs_no_load_or_score(project, text, cause, day):
    broken = project.write("models/broken.sql", text)
    loaded = project.run("load", project.write("two.csv", results(f"2024-09-{day},Elm,Fir,1-0")))
    [line] = loaded.stderr.splitlines()
    assert "broken" in line
    assert cause in line
    assert f"2024-09-{day}" in project.run("sql", "select max(match_date) from matches").stdout
    assert project.run("score").exit_code == 0
    broken.unlink()


def test_fulltimes_names_are_never_taken_from_a_table_of_the_users(project):
    project.execute("drop view drift; create table drift as select 42 as answer")
    with pytest.raises(AssertionError, match=r"main\.drift that Fulltime did not make"):
        project.dbt("run", project=project.folder)
    assert project.query("from drift") == [(42,)]
    project.execute("drop table drift")


def suite(project, name, *expectations):
    return project.write(
        f"expectations/{name}.json", json.dumps({"name": name, "expectations": expectations})
    )


def test_the_users_suites_refuse_rows_and_data_docs_show_them(project):
    known = {"column": "home_team", "value_set": ["Ashby"]}
    path = suite(project, "my_results", {"type": "expect_column_values_to_be_in_set", "kwargs": known})
    rows = [f"2024-10-05,<img src=x onerror=alert({n})>,Club {n},1-0" for n in range(300)]
    project.write("three.csv", results("2024-10-05,Ashby,Elm,1-0", *rows))
    refused = project.run("load", "three.csv", "--data-docs", "checked", check=False)
    assert "three.csv line 3: it fails expect_column_values_to_be_in_set on home_team" in refused.stderr
    pages = {page: page.read_text(encoding="utf-8") for page in (project.folder / "checked").rglob("*.html")}
    assert "my_results" in pages[project.folder / "checked" / "index.html"]
    assert any("onerror=alert" in text for text in pages.values())
    assert not any(re.search("<img|<script|<link", text) for text in pages.values())
    [load] = json.loads(
        project.run("load", "three.csv", "--skip-bad-rows", "--no-build", "--format", "json").stdout
    )
    assert (load["added"], load["rejected"]) == (1, 300)
    path.unlink()


ROW_COUNT = {"type": "expect_table_row_count_to_be_between", "kwargs": {"min_value": 10}}


@pytest.mark.parametrize(
    ("name", "expectation", "exit_code", "message"),
    [
        ("results", ROW_COUNT, 1, "expect_table_row_count_to_be_between in results.json. It found 1."),
        ("results", ROW_COUNT | {"severity": "warning"}, 0, "results.json warns"),
        ("results", {"type": "expect_nothing", "kwargs": {}}, 1, "cannot be run"),
        ("results", {"type": "expect_column_values_to_be_unique", "kwargs": {"column": "venue"}}, 1, "venue"),
        ("results", "nonsense", 1, "is not a Great Expectations suite"),
        ("mine", ROW_COUNT, 1, "either results or forecasts in its name"),
    ],
)
def test_a_suite_that_fails_as_a_whole_gets_one_line(project, name, expectation, exit_code, message):
    path = suite(project, name, expectation)
    done = project.run(
        "load",
        project.write(f"{len(message)}.csv", results("2024-11-02,Ashby,Fir,1-0")),
        "--no-build",
        check=False,
    )
    path.unlink()
    [line] = done.stderr.splitlines()
    assert (done.exit_code, message in line) == (exit_code, True), line


def test_init_links_no_package_that_the_projects_list_lacks(warehouse):
    warehouse.write("dbt_project.yml", "name: mine")
    warehouse.write("packages.yml", "packages:\n- local: ../other\n")
    refusal = warehouse.run("init", check=False).stderr
    assert not (warehouse.folder / "dbt_packages").exists()
    warehouse.write("packages.yml", f"packages:\n- local: ../other\n{refusal.split('`')[1]}\n")
    warehouse.run("init")
    assert (warehouse.folder / "dbt_packages" / "fulltime" / "models").is_dir()


def test_init_replaces_nothing_of_the_users(warehouse):
    warehouse.write("profiles.yml", "mine: {}")
    assert "profiles.yml is in the way" in warehouse.run("init", check=False).stderr
    assert [path.name for path in warehouse.folder.iterdir()] == ["profiles.yml"]
    warehouse.write("dbt_project.yml", "name: mine")
    warehouse.run("init")
    assert (warehouse.folder / "dbt_project.yml").read_text() == "name: mine"
    assert (warehouse.folder / "dbt_packages" / "fulltime" / "models").is_dir()
