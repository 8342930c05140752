"""Progress on stderr. Nothing is drawn unless stderr is a terminal, so cron mail stays quiet."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from rich import progress
from rich.console import Console

T = TypeVar("T")

_console = Console(stderr=True)


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    """Iterate under a progress bar."""
    return progress.track(
        items, description, total, console=_console, transient=True, disable=not _console.is_terminal
    )


@contextmanager
def step(description: str) -> Iterator[None]:
    """Show a spinner during work of unknown length."""
    with _console.status(description):
        yield
