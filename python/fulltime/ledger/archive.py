"""The ledger as a folder of Parquet files, and back. The model's tables go along with it."""

import tempfile
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection

from fulltime.database import scalar, table_names, transaction
from fulltime.errors import UserError, one_line
from fulltime.ledger import FORMAT_VERSION
from fulltime.ledger.verify import Verification, verify
from fulltime.schema import source, stored_tables


def export(con: Connection, folder: Path) -> Verification:
    """Write every table. An earlier export there is replaced only by a sound ledger that continues it."""
    checked = _sound(verify(con), "The ledger has been altered, so nothing was exported")
    earlier = _head_in(con, folder)
    if earlier and not checked.load_with(earlier):
        raise UserError(f"{folder} holds the export of a different or later ledger. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".export-", dir=folder) as scratch:
        for table in _tables(con):
            con.table(table).to_parquet(str(_file(Path(scratch), table)), compression="zstd")
        # The head moves last. Until then the folder still restores to the earlier export.
        for table in sorted(_tables(con), key=lambda table: table == "ledger.head"):
            _file(Path(scratch), table).replace(_file(folder, table))
    return checked


def restore(con: Connection, folder: Path) -> Verification:
    """Fill an empty warehouse from an export. Nothing is kept unless the chain verifies."""
    if scalar(con, "select count(*) from ledger.loads"):
        raise UserError("This warehouse already has a ledger. Set FULLTIME_DB to a new file for it.")
    try:
        _check_whole(con, folder)
        with transaction(con):
            for table in _tables(con):
                con.execute(f"delete from {table}")
                if _file(folder, table).is_file():
                    con.execute(f"insert into {table} by name from {_READ}", [str(_file(folder, table))])
                if table.startswith("ledger.") and table != "ledger.head":
                    beyond = f"load_id > (select coalesce(max(load_id), 0) from {_READ})"
                    con.execute(f"delete from {table} where {beyond}", [str(_file(folder, "ledger.head"))])
            return _sound(verify(con), f"{folder} does not verify, so nothing was restored")
    except duckdb.OutOfMemoryException, duckdb.TransactionException:
        raise
    except duckdb.Error as error:
        raise UserError(f"{folder} is damaged, so nothing was restored: {one_line(error)}") from None


_READ = "read_parquet(?, hive_partitioning = false)"


def _check_whole(con: Connection, folder: Path) -> None:
    head = _file(folder, "ledger.head")
    version = (
        head.is_file() and scalar(con, f"select max(format_version::integer) from {_READ}", [str(head)])
    ) or 1
    if version > FORMAT_VERSION:
        raise UserError(f"{folder} was exported by a newer Fulltime. Upgrade, then restore it.")
    for table in source("ledger")["tables"]:
        file = _file(folder, f"ledger.{table['name']}")
        if table.get("config", {}).get("meta", {}).get("since_format", 1) <= version and not file.is_file():
            raise UserError(f"{folder} is not a whole export: {file.name} is missing.")


def _sound(checked: Verification, otherwise: str) -> Verification:
    if checked.problems:
        raise UserError(f"{otherwise}: {checked.problems[0]}.")
    return checked


def _head_in(con: Connection, folder: Path) -> str | None:
    file = _file(folder, "ledger.head")
    try:
        return scalar(con, f"select hash from {_READ}", [str(file)]) if file.is_file() else None
    except duckdb.Error:
        raise UserError(f"{file} is damaged. Export to another folder.") from None


def _tables(con: Connection) -> list[str]:
    return sorted(stored_tables().keys() & table_names(con))


def _file(folder: Path, table: str) -> Path:
    return folder / f"{table}.parquet"
