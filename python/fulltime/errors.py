"""The one error and the one warning that users see."""

import warnings


class UserError(Exception):
    """Something the user can fix. The message says what is wrong and how to fix it."""


class FulltimeWarning(UserWarning):
    """Something went wrong beside the job, such as a broken model of the user's. The job itself was done."""


def warn(message: str) -> None:
    warnings.warn(message, FulltimeWarning, stacklevel=2)


def one_line(error: object) -> str:
    """A library's message, which may run to pages, as one line."""
    text = " ".join(str(error).split())
    return text if len(text) <= 400 else f"{text[:400]}..."
