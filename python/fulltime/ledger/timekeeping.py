"""Keeping the ledger's time from running backwards."""

from datetime import datetime, timedelta

from duckdb import DuckDBPyConnection as Connection

from fulltime import clock
from fulltime.database import scalar, table_names
from fulltime.errors import UserError

# Clocks are nudged back by this much in ordinary life.
_SLACK = timedelta(minutes=1)


def latest_time() -> datetime:
    """An entry dated after this is ahead of the clock."""
    return clock.now() + _SLACK


def last_time(con: Connection) -> datetime:
    query = "select arg_max(recorded_at, load_id) from ledger.loads"
    return ("ledger.loads" in table_names(con) and scalar(con, query)) or datetime.min


def is_clock_behind(con: Connection) -> bool:
    return last_time(con) > latest_time()


def check_clock(con: Connection) -> None:
    if is_clock_behind(con):
        raise UserError(
            f"Nothing was written: the clock says {clock.now():%Y-%m-%d %H:%M} UTC, but the ledger's last "
            f"entry is dated {last_time(con):%Y-%m-%d %H:%M}. If the clock is wrong now, set it. If it was "
            'wrong then, put that on the record with `fulltime reset-clock --reason "The clock was wrong"`.'
        )
