"""Parquet, in batches, keeping its types. A row's line is its number, counted from 1."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from fulltime.errors import UserError
from fulltime.readers import limits
from fulltime.readers.grid import GRID_ROWS, Grid


def read(path: Path) -> Iterator[Grid]:
    try:
        with pq.ParquetFile(path, buffer_size=limits.MB, pre_buffer=False) as file:
            batch_rows = _batch_rows(file.metadata)
            if not file.metadata.num_rows:
                yield _grid(file.schema_arrow.empty_table(), 1)
            line = 1
            for batch in file.iter_batches(batch_rows, use_threads=False):
                yield _grid(pa.Table.from_batches([batch]), line)
                line += batch.num_rows
    except pa.ArrowException as error:
        raise UserError(f"it is a damaged Parquet file ({error}). Export it again.") from error


def _batch_rows(metadata: pq.FileMetaData) -> int:
    """As many rows as fit in memory comfortably, however wide they are."""
    limits.check_shape(1, metadata.num_columns, "the file")
    if metadata.num_rows > limits.ROWS:
        raise UserError(f"it has more rows than the limit of {limits.ROWS:,}. Split it.")
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    row_bytes = max(
        (group.total_byte_size // group.num_rows for group in groups if group.num_rows), default=0
    )
    if row_bytes > limits.ROW_BYTES:
        raise UserError("its rows are wider than the limit of 1 MB. Leave out the large columns.")
    return min(GRID_ROWS, 128 * limits.MB // max(row_bytes, 8 * metadata.num_columns, 1))


def _grid(table: pa.Table, first_line: int) -> Grid:
    table = table.flatten()
    columns = [column.cast(_plain_type(column.type)) for column in table.columns]
    header = [name.strip() for name in table.column_names]
    return Grid(header, pa.table(columns, names=header), first_line + np.arange(table.num_rows))


def _plain_type(kind: pa.DataType) -> pa.DataType:
    if pa.types.is_dictionary(kind):
        return _plain_type(kind.value_type)
    is_text = pa.types.is_large_string(kind) or pa.types.is_string_view(kind) or pa.types.is_null(kind)
    return pa.string() if is_text or pa.types.is_decimal(kind) else kind
