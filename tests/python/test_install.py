"""Installed outside the checkout, the command works in an empty folder."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import ROOT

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


@pytest.mark.parametrize("origin", ["wheel", pytest.param("git", marks=pytest.mark.endurance)])
def test_retrain_works_in_an_empty_folder(repository, tmp_path, origin):
    package = f"git+{repository.as_uri()}"
    if origin == "wheel":
        run(UV, "build", "--wheel", "--out-dir", tmp_path / "dist", repository)
        [package] = (tmp_path / "dist").glob("*.whl")
    site, work = tmp_path / "site", tmp_path / "work"
    run(UV, "pip", "install", "--python", sys.executable, "--no-deps", "--target", site, package)
    work.mkdir()
    installed = {path for path in site.rglob("*") if "__pycache__" not in path.parts}
    # The copy comes first on the path, and borrows only its dependencies from this environment.
    environment = {name: value for name, value in os.environ.items() if name != "FULLTIME_DB"}
    environment |= {"PYTHONPATH": str(site), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    where = "from fulltime.project import PROJECT_DIR; print(PROJECT_DIR)"
    assert run(sys.executable, "-c", where, env=environment, cwd=work).startswith(str(site))

    scorecard = run(site / "bin" / "fulltime", "retrain", env=environment, cwd=work)

    assert "meta_blind" in scorecard
    assert "synthetic" in scorecard.lower()
    assert [path.name for path in work.iterdir()] == ["fulltime.duckdb"]
    assert {path for path in site.rglob("*") if "__pycache__" not in path.parts} == installed
