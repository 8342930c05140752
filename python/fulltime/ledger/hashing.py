"""What the formats' hashes share. They depend on stored values alone, not on DuckDB, Arrow or batch sizes."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from datetime import datetime
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from fulltime.database import table_names
from fulltime.prefetch import prefetched
from fulltime.schema import source

Blocks = Iterable[tuple[str, pa.Table]]  # a table's name, and some of its rows

_BLOCK_ROWS = 500_000


def read_blocks(con: Connection, condition: str) -> AbstractContextManager[Blocks]:
    """The rows that meet a condition, in order and a block at a time, so that no sort outgrows memory."""
    return prefetched(_blocks(con, condition))


def as_numbers(column: pa.Array) -> Any:
    """Little-endian doubles, or 8-byte integers (days or microseconds since 1970). Null is zero."""
    if pa.types.is_date(column.type):
        column = column.cast(pa.int32())
    is_float = pa.types.is_floating(column.type)
    numbers = column.cast(pa.float64() if is_float else pa.int64())
    numbers = numbers.fill_null(0) if numbers.null_count else numbers
    return numbers.to_numpy().astype("<f8" if is_float else "<i8", copy=False)


def json_hash(value: Any) -> str:
    text = json.dumps(value, sort_keys=True, separators=(",", ":"), default=_timestamp)
    return hashlib.sha256(text.encode()).hexdigest()


def _blocks(con: Connection, condition: str) -> Iterator[tuple[str, pa.Table]]:
    present = table_names(con)
    for declared in source("ledger")["tables"]:
        table = declared["name"]
        if table in ("head", "loads") or f"ledger.{table}" not in present:
            continue
        rows = f"ledger.{table} where {condition}"
        bounds = f"select min(row_id), max(row_id) from {rows} group by row_id // {_BLOCK_ROWS} order by 1"
        for low, high in con.execute(bounds).fetchall():
            query = f"from {rows} and row_id between {low} and {high} order by row_id"
            yield table, con.sql(query).to_arrow_table()


def _timestamp(value: datetime) -> str:
    return value.isoformat(timespec="microseconds")
