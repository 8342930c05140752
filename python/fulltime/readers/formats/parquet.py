"""Parquet, in batches, keeping its types. A row's line is its number, counted from 1."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from fulltime.errors import UserError
from fulltime.readers import ReadOptions, limits
from fulltime.readers.grid import GRID_ROWS, Grid, cell_text
from fulltime.readers.headers import meanings


def read(path: Path, options: ReadOptions) -> Iterator[Grid]:
    try:
        with pq.ParquetFile(path, buffer_size=limits.MB, pre_buffer=False) as file:
            batch_rows = _batch_rows(file.metadata)
            if not file.metadata.num_rows:
                yield _grid(file.schema_arrow.empty_table(), 1, options)
            line = 1
            for batch in file.iter_batches(batch_rows, use_threads=False):
                yield _grid(pa.Table.from_batches([batch]), line, options)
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


def _grid(table: pa.Table, first_line: int, options: ReadOptions) -> Grid:
    while any(map(pa.types.is_struct, table.schema.types)):
        table = table.flatten()
    header = [name.strip() for name in table.column_names]
    known = meanings(header, options)
    columns = [_plain(column, position in known) for position, column in enumerate(table.columns)]
    return Grid(header, pa.table(columns, names=header), first_line + np.arange(table.num_rows))


def _plain(column: pa.ChunkedArray, is_wanted: bool) -> pa.ChunkedArray:
    """Numbers, dates and times as they are. The rest becomes text, or is dropped if nothing reads it."""
    kind = column.type
    if pa.types.is_dictionary(kind):
        return _plain(column.cast(kind.value_type), is_wanted)
    is_number = pa.types.is_integer(kind) or kind in (pa.float32(), pa.float64())
    if is_number or pa.types.is_date(kind) or pa.types.is_timestamp(kind):
        return column
    is_text = kind in (pa.string(), pa.large_string(), pa.string_view(), pa.bool_(), pa.time64("us"))
    holds_objects = pa.types.is_struct(getattr(kind, "value_type", kind))
    if not (is_wanted or is_text or holds_objects or pa.types.is_decimal(kind)):
        return pa.chunked_array([pa.nulls(len(column), pa.string())])
    if pa.types.is_nested(kind) or pa.types.is_duration(kind):
        return pa.chunked_array([[cell_text(value) for value in column.to_pylist()]], pa.string())
    return column.cast(pa.string())
