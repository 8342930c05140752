"""The second core. Only the command uses it, since a program could not without a `__main__` guard."""

import atexit
import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import starmap
from typing import Any

is_allowed = False


@cache
def executor() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_serve_parent)


def share[T](function: Callable[..., T], jobs: list[tuple[Any, ...]]) -> Iterator[T]:
    """Like `starmap`. This process works from the first job and the other from the last, until they meet."""
    if not is_allowed:
        yield from starmap(function, jobs)
        return
    futures = [executor().submit(function, *job) for job in reversed(jobs)]
    try:
        for job, future in zip(jobs, reversed(futures), strict=True):
            yield function(*job) if future.cancel() else future.result()
    finally:
        for future in futures:
            future.cancel()


def _serve_parent() -> None:
    """Leave Ctrl-C to the command, and end with it, even if it is killed."""

    def end_with_parent() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    gc.set_threshold(200_000)
    atexit.register(os._exit, 0)
