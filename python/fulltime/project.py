"""Where the dbt project and the expectations are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_CHECKOUT = _PACKAGE.parents[1]

# A checkout has the project at its top level; a wheel carries a copy inside the package.
PROJECT_DIR = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _CHECKOUT
