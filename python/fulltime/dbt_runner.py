"""Running dbt in this process, without touching its working folder or its environment."""

import json
import re
import tempfile
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

import platformdirs

from fulltime import environment
from fulltime.errors import UserError, one_line
from fulltime.project import Project

# dbt keeps its flags and its connection in globals.
_ONE_AT_A_TIME = threading.Lock()
_MACRO_STACK = re.compile(r"^\s*(> (in|called by)|Compilation Error in (macro|operation)) .*$", re.MULTILINE)


class BuildError(UserError):
    """dbt failed. The message names the first nodes that did, and why."""


@dataclass(frozen=True)
class _Place:
    """All that dbt is told about where to run."""

    folder: Path
    profile: str
    target_name: str
    cache: Path


def run_dbt(project: Project, path: Path, *arguments: str, **variables: Any) -> None:
    """Run a dbt command on the warehouse at `path`. The variables are read as models run, not when parsed."""
    _invoke([*arguments, "--vars", json.dumps(variables)], _place(project, path), parse(project, path))


def parse(project: Project, path: Path) -> Any:
    """dbt's manifest, which takes seconds the first time and is then kept, here and in the user's cache."""
    # Parsing opens no file, and starts afresh whenever the profile changes, so it gets the bare file name.
    return _manifest(_place(project, Path(path.name)), project.changed_at())


@contextmanager
def _contained() -> Iterator[None]:
    with _ONE_AT_A_TIME, environment.left_as_found():
        yield


@_contained()
def import_dbt() -> None:
    """It takes a second, which a caller that is waiting for something else can spend early."""
    import_module("dbt.cli.main")


@lru_cache(maxsize=4)
def _manifest(place: _Place, _changed_at: float) -> Any:
    return _invoke(["parse"], place, None)


def _place(project: Project, path: Path) -> _Place:
    """The project's own target, pointed at the warehouse. dbt renders the path, so it is quoted for Jinja."""
    target = {key: value for key, value in project.target.items() if key != "database"}
    target |= {"path": f"{{% raw %}}{path}{{% endraw %}}", "config_options": project.duckdb_options}
    profile = json.dumps({"fulltime": {"outputs": {project.target_name: target}}}, ensure_ascii=False)
    cache = platformdirs.user_cache_path("fulltime") / project.key / path.name
    return _Place(project.folder, profile, project.target_name, cache)


@_contained()
def _invoke(arguments: Sequence[str], place: _Place, manifest: Any) -> Any:
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner

    logged = []  # An operation's result does not say why it failed.

    def note_error(event: Any) -> None:
        if event.info.name == "RunningOperationCaughtError":
            logged.append(event.data.exc)

    folder, cache = place.folder, str(place.cache)
    with tempfile.TemporaryDirectory() as profiles, warnings.catch_warnings(action="ignore"):
        (Path(profiles) / "profiles.yml").write_text(place.profile, encoding="utf-8")
        options = [
            *("--project-dir", str(folder), "--target-path", cache, "--log-path", cache),
            *("--profiles-dir", profiles, "--profile", "fulltime"),
            *("--target", place.target_name),
            *("--log-level", "none", "--log-level-file", "none", "--no-fail-fast"),
            *("--no-send-anonymous-usage-stats", "--no-write-json", "--no-version-check"),
            "--no-hints-enabled",
        ]
        for node in manifest.nodes.values() if manifest else ():
            if getattr(node, "compiled", False):
                # Otherwise dbt takes the last run's ephemeral models as already inlined.
                node.compiled, node.extra_ctes_injected, node.extra_ctes = False, False, []
        try:
            outcome = dbtRunner(manifest, [note_error]).invoke([*arguments, *options])
        finally:
            DuckDBConnectionManager.close_all_connections()
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise outcome.exception
    if not outcome.success:
        results = getattr(outcome.result, "results", [])
        failed = (result for result in results if result.status in ("error", "fail"))
        causes = logged or [_cause(result) for result in failed] or [str(outcome.exception)]
        raise BuildError("\n".join(one_line(_MACRO_STACK.sub("", cause)) for cause in causes[:3]))
    return outcome.result


def _cause(result: Any) -> str:
    """A model's message names the model, and a test's does not name the test."""
    return f"{result.node.name}: {result.message}" if result.status == "fail" else str(result.message)
