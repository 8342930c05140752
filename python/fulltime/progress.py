"""Progress on stderr. Nothing is drawn unless stderr is a terminal, so cron mail stays quiet."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console


def track[T](items: Iterable[T], description: str) -> Iterable[T]:
    """Iterate under a progress bar."""
    from rich import progress

    console = _console()
    return progress.track(
        items, description, console=console, transient=True, disable=not console.is_terminal
    )


@contextmanager
def step(description: str) -> Iterator[None]:
    """Show a spinner during work of unknown length."""
    with _console().status(description):
        yield


@cache
def _console() -> Console:
    from rich.console import Console

    return Console(stderr=True, force_jupyter=False)
