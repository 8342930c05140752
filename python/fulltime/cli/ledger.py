"""Commands that check, correct and copy the ledger."""

from pathlib import Path
from typing import Annotated

import typer

from fulltime.cli.output import say
from fulltime.errors import UserError

_SHORTEST_HEAD = 12


def verify(
    head: Annotated[
        str | None,
        typer.Option(metavar="HASH", help="A published head that the chain must contain."),
    ] = None,
) -> None:
    """Recompute the hash chain and print its head. Exits with 1 if anything was altered.

    Example: fulltime verify --head 3f2a9c1d5e7b8a40
    """
    from fulltime.ledger import GENESIS
    from fulltime.ledger import verify as chain
    from fulltime.progress import step
    from fulltime.warehouse import connect

    if head is not None and len(head.strip()) < _SHORTEST_HEAD:
        raise UserError(f"--head needs at least the first {_SHORTEST_HEAD} characters of the hash.")
    with connect(read_only=True) as con, step("Recomputing the hashes"):
        checked = chain.verify(con)
    if checked.problems:
        raise UserError("\n  ".join(["The ledger has been altered:", *checked.problems]))
    if head and not GENESIS.startswith(head):
        load = checked.load_with(head)
        if load is None:
            raise UserError(f"No load has the hash {head}: this is another ledger, or it was rewritten.")
        say(f"That head is load {load['load_id']}, recorded at {load['recorded_at']:%Y-%m-%d %H:%M:%S} UTC.")
    say(f"The chain of {len(checked.loads):,} load(s) is intact. Its head is:")
    print(checked.head)


def retract(
    load: Annotated[int, typer.Argument(help="The load's number, from the `loads` mart.")],
    reason: Annotated[str, typer.Option(help="Why. It goes on the record and into the report.")],
) -> None:
    """Withdraw a mistaken load, on the record. Its live forecasts stay once their matches have kicked off.

    Example: fulltime retract 12 --reason "Loaded with the wrong time zone"
    """
    from fulltime.building import build
    from fulltime.ledger.append import append_retraction
    from fulltime.loading import files_relying_on
    from fulltime.warehouse import connect, scalar

    with connect() as con:
        append_retraction(con, load, reason)
        build(con)
        say(f"Retracted load {load}.")
        query = "select count(*) from forecast_record where load_id = ? and status != 'retracted'"
        if kept := scalar(con, query, [load]):
            say(f"{kept:,} of its forecasts stay: they are live, and their matches have kicked off.")
        if later := files_relying_on(con, load):
            say(f"Load again any later file that repeated its rows: {', '.join(later)}")


def export(folder: Annotated[Path, typer.Argument(help="Where to write the Parquet files.")]) -> None:
    """Write the ledger and the model's tables as Parquet, and print the head.

    Example: fulltime export backup
    """
    from fulltime.ledger import archive
    from fulltime.progress import step
    from fulltime.warehouse import connect

    with connect(read_only=True) as con, step("Exporting"):
        checked = archive.export(con, folder)
    say(f"Exported {len(checked.loads):,} load(s) to {folder}. The head is:")
    print(checked.head)


def restore(folder: Annotated[Path, typer.Argument(help="A folder written by `fulltime export`.")]) -> None:
    """Fill a new warehouse from an export, build its marts, and print the head.

    Example: FULLTIME_DB=restored.duckdb fulltime restore backup
    """
    from fulltime.building import build
    from fulltime.ledger import archive
    from fulltime.progress import step
    from fulltime.warehouse import connect

    with connect() as con:
        with step("Restoring"):
            checked = archive.restore(con, folder)
        build(con, pair_names=False)
    say(f"Restored {len(checked.loads):,} load(s) from {folder}. The head is:")
    print(checked.head)
