"""Installed outside the checkout, the command works in an empty folder."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from own_project import PYTHON_MODEL, SNAPSHOT, SQL_MODEL, results
from support import ROOT, Warehouse

UV = Path(sys.executable).with_name("uv")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, so that uncommitted changes are tested too."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "commit",
        "-m",
        "Test",
        cwd=folder,
    )
    return folder


@pytest.fixture
def install(repository, tmp_path):
    """Installs the package, and gives a way to run programs with it in an empty folder."""
    site, work = tmp_path / "site", tmp_path / "work"
    work.mkdir()
    # The copy comes first on the path, and borrows only its dependencies from this environment.
    environment = {name: value for name, value in os.environ.items() if name != "FULLTIME_DB"}
    environment |= {"PYTHONPATH": str(site), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    installed = set()

    def files():
        return {path for path in site.rglob("*") if "__pycache__" not in path.parts}

    def use(program, *arguments):
        folder = site / "bin" if program == "fulltime" else UV.parent
        return run(folder / program, *arguments, env=environment, cwd=work)

    def from_origin(origin):
        package = f"git+{repository.as_uri()}"
        if origin == "wheel":
            run(UV, "build", "--wheel", "--out-dir", tmp_path / "dist", repository)
            [package] = (tmp_path / "dist").glob("*.whl")
        run(UV, "pip", "install", "--python", sys.executable, "--no-deps", "--target", site, package)
        installed.update(files())
        where = "from fulltime.project import PROJECT_DIR; print(PROJECT_DIR)"
        assert use("python", "-c", where).startswith(str(site))
        return use, Warehouse(work)

    yield from_origin
    assert files() == installed


@pytest.mark.endurance
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_retrain_works_in_an_empty_folder(install, origin):
    use, warehouse = install(origin)
    scorecard = use("fulltime", "retrain")
    assert "meta_blind" in scorecard
    assert "synthetic" in scorecard.lower()
    assert [path.name for path in warehouse.folder.iterdir()] == ["fulltime.duckdb"]


@pytest.mark.endurance
def test_init_gives_a_project_that_dbt_builds_and_a_load_refreshes(install):
    use, project = install("wheel")
    use("fulltime", "init")
    assert "ERROR=0 SKIP=0" in use("dbt", "build")
    assert project.query("select sum(n) > 2000 from home_advantage") == [(True,)]
    for name, text in (SQL_MODEL, PYTHON_MODEL, SNAPSHOT):
        project.write(name, text)
    use("fulltime", "load", project.write("results.csv", results("2024-08-17,Ashby,Brook,2-1")))
    assert project.query("from goals") == project.query("from goals_by_python") == [(3,)]
    assert project.query("select home_team from match_history") == [("Ashby",)]
    assert project.query("select n, home_win_rate from home_advantage") == [(1, 1)]
