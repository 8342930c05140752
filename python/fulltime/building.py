"""Bringing the marts up to date with the ledger."""

from collections.abc import Iterator
from contextlib import contextmanager

from duckdb import DuckDBPyConnection as Connection

from fulltime.progress import step
from fulltime.warehouse import connect, has_table, run_dbt, scalar

# What names are paired from. Everything else waits until they are.
_IDENTITY = "+listing_spans +competition_overlaps"
_PAIRING_ROUNDS = 4


def build(
    con: Connection, select: str | None = None, exclude: str | None = None, pair_names: bool = True
) -> int:
    """Build the seeds and models, or those that dbt's selectors name. Returns how many names were paired."""
    mark_stale(con)
    paired = 0
    if select is None and pair_names:
        paired = _resolve_matches(con)
        exclude = f"{_IDENTITY} {exclude or ''}"
    with step("Building the marts"):
        _run(select, exclude)
    return paired


def test_marts() -> None:
    with step("Testing the marts"):
        run_dbt("test", "--select", "test_type:data")


def mark_stale(con: Connection) -> None:
    """`warehouse_status` is built last, so while it is empty a reader knows that a build is owed."""
    if has_table(con, "main", "warehouse_status"):
        con.execute("delete from warehouse_status")


def is_current(con: Connection) -> bool:
    query = "select head_hash is not distinct from (select max(hash) from ledger.head) from warehouse_status"
    return has_table(con, "main", "warehouse_status") and bool(scalar(con, query))


@contextmanager
def open_marts() -> Iterator[Connection]:
    """A read-only connection to marts that are up to date, building them first if need be."""
    with connect(read_only=True) as con:
        if is_current(con):
            yield con
            return
    with connect() as con:
        build(con)
    with connect(read_only=True) as con:
        yield con


def _resolve_matches(con: Connection) -> int:
    """Build the matches and pair names in turn: each pair joins matches, which may bring more evidence."""
    from fulltime.ledger.append import append_aliases
    from fulltime.names.inference import infer_aliases

    paired = 0
    with step("Resolving matches and names"):
        _run(_IDENTITY)
        for _ in range(_PAIRING_ROUNDS):
            aliases = infer_aliases(con)
            if not aliases:
                break
            append_aliases(con, aliases)
            paired += len(aliases)
            _run(_IDENTITY)
    return paired


def _run(select: str | None, exclude: str | None = None) -> None:
    selection = [*(("--select", select) if select else ()), *(("--exclude", exclude) if exclude else ())]
    run_dbt("build", "--resource-type", "seed", "--resource-type", "model", *selection)
