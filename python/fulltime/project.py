"""The dbt project that builds a warehouse: the installed one, a checkout, or one that has it as a package."""

import hashlib
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from fulltime.environment import variable
from fulltime.errors import UserError, one_line

_PACKAGE = Path(__file__).resolve().parent

# A checkout has the project at its top level; a wheel carries a copy inside the package.
PROJECT_DIR = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parents[1]

_KINDS_OF_FILE = ("model", "macro", "seed", "snapshot", "test")


@dataclass(frozen=True)
class Project:
    folder: Path
    package: Path  # where Fulltime's own models are: `folder` itself, or below it
    settings: dict[str, Any]  # Fulltime's vars, with the values that this project gives them
    target_name: str
    target: dict[str, Any] = field(repr=False)  # from its profile, which may hold secrets
    extra_vars: dict[str, Any] = field(default_factory=dict)  # settings that are not in its own files

    @property
    def key(self) -> str:
        """Tells it from other projects, without giving away its path."""
        return hashlib.sha256(bytes(self.folder.resolve())).hexdigest()[:16]

    @property
    def database(self) -> Path:
        """The warehouse file that plain dbt would build here."""
        folder = Path.cwd() if self.folder == PROJECT_DIR else self.folder
        return folder / Path(_render(self.target["path"])).expanduser()

    @property
    def duckdb_options(self) -> dict[str, Any]:
        """Python and dbt can share an open file, and so its lock, only if they open it alike."""
        return {name: _render(value) for name, value in self.target["config_options"].items()}

    def changed_at(self) -> float:
        """When one of its files was last edited, as a Unix time."""
        paths: list[Path] = []
        for root in {self.package, self.folder}:
            config = read_yaml(root / "dbt_project.yml")
            folders = [name for kind in _KINDS_OF_FILE for name in config.get(f"{kind}-paths", [f"{kind}s"])]
            paths += root.glob("*.yml")
            paths += (path for folder in folders for path in (root / folder, *(root / folder).rglob("*")))
        return max(path.stat().st_mtime for path in paths if path.exists())

    def without_users_models(self) -> Project:
        """The installed project, with this one's settings."""
        if self.package == self.folder:
            return self
        return replace(self, folder=PROJECT_DIR, package=PROJECT_DIR, extra_vars=self.settings)

    def has_sample_seeds(self) -> bool:
        files = (self.package / "seeds" / name for name in ("results.csv", "forecasts.csv"))
        return all(b",Synthetic " in row for file in files for row in file.read_bytes().splitlines()[1:])


def find_project(*folders: Path) -> Project:
    """The project of the first folder that has one with Fulltime in it, else the installed one."""
    default = _own_project(PROJECT_DIR)
    for folder in folders:
        config = read_yaml(folder / "dbt_project.yml")
        package = folder / config.get("packages-install-path", "dbt_packages") / "fulltime"
        if config.get("name") == "fulltime" and release_in(folder) == release_in(PROJECT_DIR):
            return _own_project(folder)
        if config and (package.exists() or lists_fulltime(folder)):
            return _users_project(folder, package, config, default)
    return default


def package_lists(folder: Path) -> list[Path]:
    return [path for name in ("packages.yml", "dependencies.yml") if (path := folder / name).exists()]


def lists_fulltime(folder: Path) -> bool:
    entries = (entry for path in package_lists(folder) for entry in read_yaml(path).get("packages") or [])
    return any("fulltime" in str(entry) or entry == {"local": str(PROJECT_DIR)} for entry in entries)


def release_in(folder: Path) -> str | None:
    return read_yaml(folder / "dbt_project.yml").get("vars", {}).get("fulltime_version")


def read_yaml(path: Path) -> dict[str, Any]:
    """Empty if there is no such file."""
    import yaml

    if not path.is_file():
        return {}
    try:
        return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)) or {}
    except yaml.YAMLError as error:
        raise UserError(f"{path} is not valid YAML: {one_line(error)}") from None


def _own_project(folder: Path) -> Project:
    target = read_yaml(PROJECT_DIR / "profiles.yml")["fulltime"]["outputs"]["duckdb"]
    return Project(folder, folder, read_yaml(folder / "dbt_project.yml")["vars"], "duckdb", target)


def _users_project(folder: Path, package: Path, config: dict[str, Any], default: Project) -> Project:
    given = config.get("vars") or {}
    given |= given.get("fulltime") or {}
    settings = {name: given.get(name, value) for name, value in default.settings.items()}

    # The places where dbt looks.
    places = (Path(_dbt_option("PROFILES_DIR") or folder), Path.home() / ".dbt")
    profiles = next(filter(None, (read_yaml(place / "profiles.yml") for place in places)), {})
    profile = profiles.get(_render(config.get("profile")), {})
    name = _dbt_option("TARGET") or _render(profile.get("target", "default"))
    target = profile.get("outputs", {}).get(name, {})
    if target.get("type") != "duckdb" or re.match(r"(:memory|md|ducklake):", target.get("path", ":memory:")):
        return Project(folder, package, settings, name, default.target)
    options = default.target["config_options"] | (target.get("config_options") or {})
    return Project(folder, package, settings, name, target | {"config_options": options})


def _dbt_option(name: str) -> str | None:
    return variable(f"DBT_ENGINE_{name}") or variable(f"DBT_{name}")


def _render(value: Any) -> Any:
    """A profile's value, with `env_var` filled in. Importing dbt to do it would take ten times as long."""
    if not isinstance(value, str) or "{" not in value:
        return value
    import jinja2

    def env_var(name: str, default: str | None = None) -> str:
        if (found := variable(name) or default) is None:
            raise UserError(f"The dbt profile needs the environment variable {name}. Set it.")
        return found

    environment = jinja2.Environment()
    environment.filters |= dict.fromkeys(("as_bool", "as_native", "as_number", "as_text"), str)
    return environment.from_string(value).render(env_var=env_var)
