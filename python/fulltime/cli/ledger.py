"""Commands that check, correct and copy the ledger."""

from pathlib import Path
from typing import Annotated

import typer

from fulltime.cli.output import say
from fulltime.scores.wording import restated_notice
from fulltime.warehouse import Warehouse


def verify(
    head: Annotated[
        str | None,
        typer.Option(metavar="HASH", help="A published head that the chain must contain."),
    ] = None,
) -> None:
    """Recompute the hash chain and print its head. Exits with 1 if anything was altered.

    Example: fulltime verify --head 3f2a9c1d5e7b8a40
    """
    checked = Warehouse().verify(head)
    if head and (load := checked.load_with(head)):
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
    done = Warehouse().retract(load, reason)
    say(f"Retracted load {load}.")
    if kept := done.kept_forecasts:
        say(f"{kept:,} of its forecasts stay: they are live, and have kicked off or were given again.")
    if done.restated:
        say(restated_notice(done.restated))
    if done.files_to_load_again:
        say(f"Load again any later file that repeated its rows: {', '.join(done.files_to_load_again)}")


def reset_clock(
    reason: Annotated[str, typer.Option(help="Why. It goes on the record and into the report.")],
) -> None:
    """Let writing go on after the ledger's last entries were dated too late by a wrong clock.

    Those entries keep their dates. Load their forecasts again to have them recorded at the true time.

    Example: fulltime reset-clock --reason "The clock said 2099"
    """
    Warehouse().reset_clock(reason)
    say("The ledger follows the clock again. Load again any forecasts that were dated too late.")


def export(
    folder: Annotated[Path, typer.Argument(help="Where to write the Parquet files.")],
    marts: Annotated[
        bool, typer.Option("--marts", help="Write the marts instead, for a BI tool. That is no backup.")
    ] = False,
) -> None:
    """Write the ledger and the model's tables as Parquet, and print the head.

    Example: fulltime export backup
    """
    if marts:
        say(f"Exported {len(Warehouse().export_marts(folder))} marts to {folder}.")
        return
    checked = Warehouse().export(folder)
    say(f"Exported {len(checked.loads):,} load(s) to {folder}. The head is:")
    print(checked.head)


def restore(folder: Annotated[Path, typer.Argument(help="A folder written by `fulltime export`.")]) -> None:
    """Fill a new warehouse from an export, build its marts, and print the head.

    Example: FULLTIME_DB=restored.duckdb fulltime restore backup
    """
    checked = Warehouse().restore(folder)
    say(f"Restored {len(checked.loads):,} load(s) from {folder}. The head is:")
    print(checked.head)
