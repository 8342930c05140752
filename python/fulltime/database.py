"""Opening the DuckDB file."""

import re
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection as Connection

from fulltime.errors import UserError, one_line
from fulltime.ledger import FORMAT_VERSION

Row = dict[str, Any]

LOCK_WAIT_SECONDS = 6.0
_SCHEMAS = ("ledger", "model", "internal", "main", "system", "temp")
_IS_HELD = re.compile("Could not set lock on file|being used by another process|File is already open in")
# DuckDB's own lock keeps other processes out, but not this one's other threads.
_THREAD_LOCKS: dict[Path, threading.RLock] = defaultdict(threading.RLock)


@contextmanager
def connect(path: Path, options: dict[str, Any], read_only: bool = False) -> Iterator[Connection]:
    """A writer holds the lock until the block ends, through any dbt run inside it."""
    if path.name.split(".")[0].lower() in _SCHEMAS:
        raise UserError(f"A warehouse cannot be called {path.name}, like one of its schemas. Rename it.")
    if read_only and not path.exists():
        raise UserError(f"There is no warehouse at {path}. Run `fulltime load`, or set FULLTIME_DB.")
    with _THREAD_LOCKS[path.resolve()], _open(path, options, read_only) as con:
        con.execute("set enable_progress_bar = false")
        _check_format(con)
        yield con
        if not read_only:
            # A copy of the file alone, without its write-ahead log, is then complete.
            con.execute("checkpoint")


@contextmanager
def transaction(con: Connection, keep: bool = True) -> Iterator[None]:
    con.begin()
    try:
        yield
    except BaseException:
        with suppress(duckdb.Error):
            con.rollback()
        raise
    con.execute("commit" if keep else "rollback")


def scalar(con: Connection, query: str, parameters: Any = None) -> Any:
    """The first value of the query's first row, or None if it has no rows."""
    rows = con.execute(query, parameters).fetchall()
    return rows[0][0] if rows else None


def first_column(con: Connection, query: str, parameters: Any = None) -> list[Any]:
    return [value for (value,) in con.execute(query, parameters).fetchall()]


def fetch(con: Connection, query: str, **parameters: Any) -> list[Row]:
    result = con.execute(query, parameters)
    columns = [column[0] for column in result.description]
    return [dict(zip(columns, row, strict=True)) for row in result.fetchall()]


def table_names(con: Connection) -> set[str]:
    """Each like `ledger.head`. Views are left out."""
    query = "select schema_name, table_name from duckdb_tables() where database_name = current_database()"
    return {".".join(names) for names in con.execute(query).fetchall()}


def column_names(con: Connection) -> set[str]:
    """Those of the tables that Python fills, each like `ledger.head.hash`."""
    query = """
        select schema_name, table_name, column_name from duckdb_columns()
        where database_name = current_database() and schema_name in ('ledger', 'model')
    """
    return {".".join(names) for names in con.execute(query).fetchall()}


def _open(path: Path, options: dict[str, Any], read_only: bool) -> Connection:
    deadline = time.monotonic() + LOCK_WAIT_SECONDS
    while True:
        try:
            return duckdb.connect(str(path), read_only=read_only, config=options)
        except duckdb.ConnectionException:
            raise UserError(
                f"{path.name} is open elsewhere in this program. Close that connection."
            ) from None
        except duckdb.Error as error:
            if not _IS_HELD.search(str(error).replace(str(path), "")):
                raise UserError(f"Cannot open the warehouse: {one_line(error)}") from None
            if time.monotonic() > deadline:
                holder = re.search(r"(?:held|open) in\s+(.+? \(PID \d+\)|PID \d+)", str(error))
                raise UserError(
                    f"{path.name} is in use by {holder[1] if holder else 'another process'}. "
                    "Close it or let it finish, then try again."
                ) from None
            time.sleep(0.2)


def _check_format(con: Connection) -> None:
    if "ledger.head" not in table_names(con):
        return
    version = scalar(con, "select max(format_version) from ledger.head") or FORMAT_VERSION
    if version > FORMAT_VERSION:
        raise UserError(
            f"This ledger has format {version}, and this Fulltime reads up to {FORMAT_VERSION}. Upgrade it."
        )
