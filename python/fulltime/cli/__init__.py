"""The `fulltime` command. Each module imports what is slow inside its commands, to keep --help quick."""

import errno
import sys

import typer

from fulltime.cli import fetch, ledger, load, model, report, sample, scores, teams, warehouse
from fulltime.cli.output import say
from fulltime.collector import collect_rarely
from fulltime.errors import UserError

app = typer.Typer(
    help="Store football forecasts before kickoff, settle them against results, and score them.\n\n"
    "The warehouse is the file named by FULLTIME_DB, or fulltime.duckdb in the current folder.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

app.command()(load.load)
app.command()(fetch.fetch)
app.command()(warehouse.build)
app.command()(model.retrain)
app.command()(model.predict)
app.command()(scores.score)
app.command()(scores.compare)
app.command()(report.report)
app.command()(warehouse.sql)
app.command()(teams.teams)
app.command()(ledger.verify)
app.command()(ledger.retract)
app.command()(ledger.export)
app.command()(ledger.restore)
app.command()(model.benchmark)
app.command()(sample.sample)

_DISK_FULL = "The disk is full. Nothing was half-written: free some space and run the command again."


def main() -> None:
    collect_rarely()
    try:
        app()
    except Exception as error:
        message = _explain(error)
        if message is None:
            raise
        say(f"Error: {message}")
        sys.exit(1)


def _explain(error: Exception) -> str | None:
    """The message for a mistake or a machine's limit, or None for a bug, which keeps its traceback."""
    import duckdb

    full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    if full or any(cause in str(error) for cause in ("No space left", "File too large", "quota exceeded")):
        return _DISK_FULL
    if isinstance(error, duckdb.OutOfMemoryException):
        return "Out of memory. Raise FULLTIME_MEMORY (4GB by default), or free disk space for spilling."
    return str(error) if isinstance(error, UserError | OSError | duckdb.IOException) else None
