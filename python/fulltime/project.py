"""Where the dbt project and the expectations are."""

import hashlib
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_CHECKOUT = _PACKAGE.parents[1]

# A checkout has the project at its top level; a wheel carries a copy inside the package.
PROJECT_DIR = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _CHECKOUT


def fingerprint() -> str:
    """A hash of everything that defines the seeds and the views."""
    digest = hashlib.sha256()
    folders = (PROJECT_DIR / name for name in ("models", "macros", "seeds"))
    for file in sorted(file for folder in folders for file in folder.rglob("*.*") if file.is_file()):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def seeds_are_sample() -> bool:
    """The `is_sample` macro's test, on the files: it is asked before dbt may load them."""
    files = (PROJECT_DIR / "seeds" / name for name in ("results.csv", "forecasts.csv"))
    return all(b",Synthetic " in row for file in files for row in file.read_bytes().splitlines()[1:])
