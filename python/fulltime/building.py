"""Bringing the marts up to date with the ledger."""

from collections.abc import Iterator
from contextlib import contextmanager

from duckdb import DuckDBPyConnection as Connection

from fulltime.progress import step
from fulltime.project import fingerprint, seeds_are_sample
from fulltime.warehouse import connect, has_table, run_dbt, scalar

# What names are paired from. Everything else waits until they are.
_IDENTITY = "+listings +listing_overlaps +competition_overlaps"
_PAIRING_ROUNDS = 4


def build(
    con: Connection, select: str | None = None, exclude: str | None = None, pair_names: bool = True
) -> int:
    """Build the seeds and models, or those that dbt's selectors name. Returns how many names were paired."""
    mark_stale(con)
    if _built_from(con) != fingerprint():
        # The rest may have been built by another release, and a part of this one need not fit it.
        select = exclude = None
    paired = 0
    if select is None and pair_names:
        paired = _resolve_matches(con)
        exclude = f"{_IDENTITY} {exclude or ''}"
    with step("Building the marts"):
        _run(con, select, exclude)
    if select is None:
        _note_project(con)
    return paired


def rebuild_and_test(con: Connection) -> None:
    """Build everything afresh, the views too, and run the data tests."""
    con.execute("drop table if exists internal.built_from")
    build(con)
    with step("Testing the marts"):
        run_dbt("test", "--select", "test_type:data")
    _note_project(con)


def bring_up_to_date(con: Connection) -> None:
    if not is_current(con):
        build(con)


def mark_stale(con: Connection) -> None:
    """`warehouse_status` is built last, so while it is empty a reader knows that a build is owed."""
    if has_table(con, "main", "warehouse_status"):
        con.execute("delete from warehouse_status")


def is_current(con: Connection) -> bool:
    query = "select head_hash is not distinct from (select max(hash) from ledger.head) from warehouse_status"
    is_built = has_table(con, "main", "warehouse_status") and bool(scalar(con, query))
    return is_built and _built_from(con) in (None, fingerprint())


@contextmanager
def open_marts() -> Iterator[Connection]:
    """A read-only connection to marts that are up to date, building them first if need be."""
    with connect(read_only=True) as con:
        if is_current(con):
            yield con
            return
    with connect() as con:
        bring_up_to_date(con)
    with connect(read_only=True) as con:
        yield con


def _resolve_matches(con: Connection) -> int:
    """Build the matches and pair names in turn: each pair joins matches, which may bring more evidence."""
    from fulltime.ledger.append import append_aliases
    from fulltime.names.inference import infer_aliases

    paired = 0
    with step("Resolving matches and names"):
        _run(con, _IDENTITY)
        for _ in range(_PAIRING_ROUNDS):
            aliases = infer_aliases(con)
            if not aliases:
                break
            append_aliases(con, aliases)
            paired += len(aliases)
            _run(con, _IDENTITY)
    return paired


def _run(con: Connection, select: str | None, exclude: str | None = None) -> None:
    """Run dbt. Views and seeds change only with the project, so they are left alone while it is the same."""
    is_defined = _built_from(con) == fingerprint()
    if is_defined:
        exclude = f"config.materialized:view resource_type:seed stg_seed_* {exclude or ''}"
    elif _has_own_seed_rows(con) and seeds_are_sample():
        # dbt loaded them from another copy of the project, and they are not this one's to replace.
        exclude = f"resource_type:seed,results resource_type:seed,forecasts {exclude or ''}"
    selection = [*(("--select", select) if select else ()), *(("--exclude", exclude) if exclude else ())]
    run_dbt("build", "--resource-type", "seed", "--resource-type", "model", *selection)
    if is_defined:
        _note_project(con)


def _has_own_seed_rows(con: Connection) -> bool:
    has_marker = has_table(con, "internal", "stg_sample")
    return has_marker and bool(scalar(con, "select has_own_seed_rows from internal.stg_sample"))


def _built_from(con: Connection) -> str | None:
    return scalar(con, "from internal.built_from") if has_table(con, "internal", "built_from") else None


def _note_project(con: Connection) -> None:
    con.execute("create or replace table internal.built_from as select ? as fingerprint", [fingerprint()])
