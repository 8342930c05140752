"""Using the second core. Arrow, DuckDB and hashlib all work without holding Python's lock."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager


@contextmanager
def prefetched[T](items: Iterator[T]) -> Iterator[Iterator[T]]:
    """The same items, each made in a thread while the caller uses the one before. None is not an item."""

    def in_turn() -> Iterator[T]:
        following = thread.submit(next, items, None)
        while (item := following.result()) is not None:
            following = thread.submit(next, items, None)
            yield item

    with ThreadPoolExecutor(1) as thread:
        yield in_turn()
