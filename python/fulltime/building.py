"""Bringing the marts up to date with the ledger."""

from collections.abc import Iterator
from contextlib import contextmanager

from duckdb import DuckDBPyConnection as Connection

from fulltime.progress import step
from fulltime.warehouse import connect, run_dbt


def build(con: Connection, select: str | None = None, exclude: str | None = None) -> None:
    """Build the seeds and models, or those that dbt's selectors name."""
    with step("Building the marts"):
        selection = [*(("--select", select) if select else ()), *(("--exclude", exclude) if exclude else ())]
        run_dbt("build", "--resource-type", "seed", "--resource-type", "model", *selection)


def test_marts() -> None:
    with step("Testing the marts"):
        run_dbt("test", "--select", "test_type:data")


@contextmanager
def open_marts() -> Iterator[Connection]:
    """A read-only connection to marts that are up to date."""
    with connect(read_only=True) as con:
        yield con
