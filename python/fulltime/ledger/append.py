"""Adding loads. Rows go in first, then `seal` chains them, all in one transaction."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from fulltime import clock
from fulltime.database import scalar, transaction
from fulltime.errors import UserError
from fulltime.ledger import FORMAT_VERSION, GENESIS, repeats
from fulltime.ledger.format_2 import hash_parts, load_hash
from fulltime.ledger.hashing import read_blocks
from fulltime.ledger.timekeeping import is_clock_behind, last_time
from fulltime.names.alias import Alias

# DuckDB stores rows in groups of this many, and later rewrites every group that an insert left part full.
ROW_GROUP = 122_880


@dataclass
class Load:
    """A row of `ledger.loads`, less what `seal` adds."""

    load_id: int
    kind: str
    source: str | None = None
    layout: str | None = None
    file_name: str | None = None
    path_sha256: str | None = None
    file_sha256: str | None = None
    options: str | None = None
    rows_added: int = 0
    rows_known: int = 0
    rows_corrected: int = 0
    rows_rejected: int = 0
    notes: str | None = None
    retracts_load_id: int | None = None
    reason: str | None = None
    is_overrule: bool | None = None


def next_load_id(con: Connection) -> int:
    """The number of the next load. Appending to a ledger cut short would hide the cut, so that is refused."""
    last = con.execute("select load_id, hash from ledger.loads order by load_id desc limit 1").fetchall()
    if last != con.execute("select load_id, hash from ledger.head").fetchall():
        raise UserError("The end of the ledger has been altered. Run `fulltime verify`.")
    return last[0][0] + 1 if last else 1


def insert_rows(con: Connection, table: str, rows: pa.Table, load_id: int) -> None:
    """Store rows as part of `load_id`, or of `load_id + file` where they have a `file` column."""
    if not rows.num_rows:
        return
    first_row = scalar(con, f"select coalesce(max(row_id), 0) + 1 from ledger.{table}")
    numbered = rows.append_column("row_id", pa.arange(first_row, first_row + rows.num_rows))
    columns = "* exclude (file), file + $1" if "file" in rows.column_names else "*, $1"
    # The transaction keeps whatever is registered alive until it ends, so it gets a stream that runs dry.
    groups = iter(numbered.combine_chunks().to_batches(ROW_GROUP))
    con.register("incoming", pa.RecordBatchReader.from_batches(numbered.schema, groups))
    con.execute(f"insert into ledger.{table} by name select {columns} as load_id from incoming", [load_id])
    con.unregister("incoming")


def append_clock_reset(con: Connection, reason: str) -> None:
    if not is_clock_behind(con):
        raise UserError("The clock is not behind the ledger, so there is nothing to reset.")
    with transaction(con):
        seal(con, [Load(next_load_id(con), "clock", reason=stated(reason, "--reason"))])


def stated(reason: str, option: str) -> str:
    if not reason.strip():
        raise UserError(f"This goes on the record with its reason. Give one with {option}.")
    return reason.strip()


def seal(con: Connection, loads: Sequence[Load]) -> None:
    """Stamp the loads with the clock and chain each to the one before."""
    with read_blocks(con, f"load_id >= {loads[0].load_id:d}") as blocks:
        parts = hash_parts(blocks)
    head = scalar(con, "select hash from ledger.head") or GENESIS
    first_salt = scalar(con, "select arg_min(salt, load_id) from ledger.loads")
    # Only a reset, which is on the record, takes the ledger's time back.
    recorded_at = clock.now() if loads[0].kind == "clock" else max(clock.now(), last_time(con))
    sealed: list[dict[str, Any]] = []
    for load in loads:
        row: dict[str, Any] = asdict(load) | {
            "format_version": FORMAT_VERSION,
            "recorded_at": recorded_at,
            "previous_hash": head,
            "salt": secrets.token_hex(32),
        }
        first_salt = first_salt or row["salt"]
        head = load_hash(row, parts.get(load.load_id, {}), first_salt)
        sealed.append(row | {"hash": head})
    con.register("sealed", pa.Table.from_pylist(sealed))
    con.execute("insert into ledger.loads by name from sealed")
    con.unregister("sealed")
    con.execute("delete from ledger.head")
    con.execute("insert into ledger.head values (?, ?, ?)", [FORMAT_VERSION, loads[-1].load_id, head])


def append_forecasts(con: Connection, table: pa.Table) -> int:
    """Record the built-in forecasters' forecasts where they have changed, and return how many did."""
    with transaction(con):
        load = Load(next_load_id(con), "predict", source="fulltime")
        insert_rows(con, "forecasts", table, load.load_id)
        load.rows_known = repeats.fold_known_forecasts(con, load.load_id, ignored=["made_at"])[load.load_id]
        load.rows_added = table.num_rows - load.rows_known
        if load.rows_added:
            seal(con, [load])
        else:
            con.execute("delete from ledger.repeats where load_id = ?", [load.load_id])
    return load.rows_added


def append_aliases(con: Connection, aliases: Sequence[Alias]) -> None:
    append_rows(con, "alias", aliases=pa.Table.from_pylist([asdict(alias) for alias in aliases]))


def append_rows(con: Connection, kind: str, **tables: pa.Table) -> int:
    """Append one load with these rows, by table, and return its number."""
    with transaction(con):
        load = Load(next_load_id(con), kind, rows_added=sum(rows.num_rows for rows in tables.values()))
        for table, rows in tables.items():
            insert_rows(con, table, rows, load.load_id)
        seal(con, [load])
    return load.load_id
