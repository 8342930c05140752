"""What it takes to run as a process of its own: one line for whatever goes wrong, and settings for speed."""

import atexit
import errno
import gc
import multiprocessing
import signal
import sys
import warnings
from collections.abc import Callable
from typing import Any

from typer.core import TyperCommand

from fulltime import second_process
from fulltime.cli.output import say
from fulltime.errors import FulltimeWarning, UserError

_DISK_FULL = "The disk is full. Nothing was half-written: free some space and run the command again."
# Python's helper process frees the locks of a command that was killed, and need not say so.
_QUIET_CLEAN_UP = "ignore::UserWarning:multiprocessing.resource_tracker"


class OnceEach(TyperCommand):
    """Refuses an option that takes one value and was given several. By default only the last counts."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for option in given:
            if given.count(option) > 1 and not (option.multiple or getattr(option, "is_flag", False)):
                ctx.fail(f"{option.opts[0]} takes one value here, and was given more than once.")
        return super().parse_args(ctx, args)


def run(app: Callable[[], object]) -> None:
    # dbt makes millions of objects that live on. By default the collector spends seconds walking them.
    gc.set_threshold(200_000, 20, 100)
    atexit.register(gc.freeze)
    # A process that `multiprocessing` started would wait for a child of its own for ever.
    second_process.is_allowed = multiprocessing.parent_process() is None
    if _QUIET_CLEAN_UP not in sys.warnoptions:
        sys.warnoptions.append(_QUIET_CLEAN_UP)

    # DuckDB and dbt each turn Ctrl-C into errors of their own, so it is noted where it arrives.
    interrupts = []

    def interrupt(*_: object) -> None:
        interrupts.append(True)
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGINT, interrupt)
    try:
        with warnings.catch_warnings(action="always", category=FulltimeWarning):
            warnings.showwarning = lambda message, *_, **__: say(str(message))
            app()
    except BaseException as error:
        if interrupts:
            say("Stopped. Nothing was half-written: run the command again to finish.")
            sys.exit(130)
        if (message := _explain(error)) is None:
            raise
        say(f"Error: {message}")
        sys.exit(1)
    finally:
        signal.signal(signal.SIGINT, before)


def _explain(error: BaseException) -> str | None:
    """The message for a mistake or a machine's limit, or None for a bug, which keeps its traceback."""
    if not isinstance(error, Exception):
        return None
    import duckdb

    full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    if full or any(cause in str(error) for cause in ("No space left", "File too large", "quota exceeded")):
        return _DISK_FULL
    if isinstance(error, duckdb.OutOfMemoryException):
        return "Out of memory. Raise FULLTIME_MEMORY (4GB by default), or free disk space for spilling."
    if isinstance(error, UnicodeEncodeError):
        return f"The output's encoding cannot hold {error.object[error.start]!a}. Set PYTHONIOENCODING=utf-8."
    return str(error) if isinstance(error, UserError | OSError | duckdb.IOException) else None
