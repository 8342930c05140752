"""Python's garbage collector, set for processes that import dbt or Great Expectations."""

import atexit
import gc


def collect_rarely() -> None:
    """They make millions of objects that live on. By default the collector spends seconds walking them."""
    gc.set_threshold(200_000, 20, 100)
    atexit.register(gc.freeze)
