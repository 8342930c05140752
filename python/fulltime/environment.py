"""Environment variables as dbt sees them: the process's own, and then those of the nearest `.env` file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from fulltime.errors import UserError


def variable(name: str) -> str | None:
    return os.environ[name] if name in os.environ else _in_file().get(name)


@contextmanager
def left_as_found() -> Iterator[None]:
    """dbt copies the file into the process's environment, where it would outlast a change of folder."""
    added = _in_file().keys() - os.environ.keys()
    try:
        yield
    finally:
        for name in added:
            os.environ.pop(name, None)


def _in_file() -> dict[str, str | None]:
    import dotenv

    path = dotenv.find_dotenv(usecwd=True)
    try:
        return dotenv.dotenv_values(path)
    except UnicodeDecodeError:
        raise UserError(f"dbt reads {path}, which is not UTF-8 text. Save it as UTF-8.") from None
