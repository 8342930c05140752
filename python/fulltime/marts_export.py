"""The marts as Parquet, for tools that should not hold the warehouse open."""

import tempfile
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection

from fulltime.database import scalar
from fulltime.errors import UserError

_MARK = "written_by_fulltime"


def export_marts(con: Connection, folder: Path) -> list[Path]:
    """One file for each mart. None is replaced until all are ready, and never one from elsewhere."""
    query = "select distinct name[6:] from internal.own_relations where name like 'main.%' order by all"
    files = [folder / f"{mart}.parquet" for (mart,) in con.execute(query).fetchall()]
    for file in files:
        if file.exists() and not _is_ours(con, file):
            raise UserError(f"{file} was not written by `fulltime export --marts`. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".export-", dir=folder) as scratch:
        for file in files:
            options = f"format parquet, compression zstd, kv_metadata {{{_MARK}: 'true'}}"
            con.execute(f"copy (from main.{file.stem}) to ? ({options})", [str(Path(scratch) / file.name)])
        for file in files:
            (Path(scratch) / file.name).replace(file)
    return files


def _is_ours(con: Connection, file: Path) -> bool:
    try:
        return bool(
            scalar(con, "select count(*) from parquet_kv_metadata(?) where key = ?", [str(file), _MARK])
        )
    except duckdb.Error:
        return False
