"""Starting a dbt project of the user's own, with Fulltime as its package."""

import json
import os
import shutil
from pathlib import Path

from fulltime.errors import UserError
from fulltime.project import PROJECT_DIR, lists_fulltime, package_lists, read_yaml

_FILES = Path(__file__).parent / "files"
_PACKAGE_FILES = ("dbt_project.yml", "expectations", "macros", "models", "seeds", "tests/dbt")


def init(folder: str | os.PathLike[str] = ".") -> list[Path]:
    """Write a small dbt project into `folder`, and return what was written. No file of yours is replaced.

    Where there is a dbt project already, only `dbt_packages/fulltime` is written or renewed.
    """
    folder = Path(folder)
    config = read_yaml(folder / "dbt_project.yml")
    if config.get("name") == "fulltime":
        raise UserError("This is Fulltime's own dbt project. Run `fulltime init` in another folder.")
    texts = {} if config else _starter_files()
    package = folder / config.get("packages-install-path", "dbt_packages") / "fulltime"
    # dbt refuses to run a project that has a package which it does not list.
    entry = f"- local: {json.dumps(str(PROJECT_DIR), ensure_ascii=False)}"
    if not (lists := package_lists(folder)):
        texts["packages.yml"] = f"packages:\n  {entry}\n"
    elif not package.exists() and not lists_fulltime(folder):
        raise UserError(f"Add `{entry}` to the packages in {lists[0]}, and run `dbt deps`.")
    if (folder / ".gitignore").exists():
        texts.pop(".gitignore", None)
    for name in texts:
        if (folder / name).exists():
            raise UserError(
                f"{folder / name} is in the way. Move it, or run `fulltime init` in another folder."
            )
    _install(package)
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return [*(folder / name for name in texts), package]


def _starter_files() -> dict[str, str]:
    import yaml

    target = read_yaml(PROJECT_DIR / "profiles.yml")["fulltime"]["outputs"]["duckdb"]
    profile = {"my_football": {"target": "duckdb", "outputs": {"duckdb": target}}}
    files = (path for path in sorted(_FILES.rglob("*.*")))
    return {
        **{path.relative_to(_FILES).as_posix(): path.read_text(encoding="utf-8") for path in files},
        "profiles.yml": yaml.safe_dump(profile, sort_keys=False),
        ".gitignore": "dbt_packages/\nlogs/\ntarget/\n*.duckdb\n*.duckdb.wal\n*-downloads/\n",
    }


def _install(package: Path) -> None:
    """A link follows upgrades. Windows may not allow one, and then gets a copy, as `dbt deps` would make."""
    package.parent.mkdir(parents=True, exist_ok=True)
    if package.is_symlink():
        package.unlink()
    elif package.exists():
        if read_yaml(package / "dbt_project.yml").get("name") != "fulltime":
            raise UserError(f"{package} is not Fulltime's package. Move it, and run `fulltime init` again.")
        shutil.rmtree(package)
    try:
        package.symlink_to(PROJECT_DIR, target_is_directory=True)
    except OSError:
        package.mkdir()
        for name in _PACKAGE_FILES:
            (shutil.copytree if (PROJECT_DIR / name).is_dir() else shutil.copy)(
                PROJECT_DIR / name, package / name
            )
