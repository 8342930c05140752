"""Whatever `load` is given, as files. A frame or stream is saved first, so that the same readers serve."""

import os
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from fulltime.errors import UserError, one_line
from fulltime.readers import Input, find_files, limits, no_data_files
from fulltime.readers.archives import unpacked


@contextmanager
def as_files(sources: Iterable[Any]) -> Iterator[list[Input]]:
    """In the order given. A file that is named twice counts once, at its later place."""
    sources = [
        item for source in sources for item in (source if isinstance(source, list | tuple) else [source])
    ]
    if not sources:
        raise UserError("There is nothing to load. Name a file or a folder, or pass a frame.")
    frame_count = sum(not isinstance(source, str | os.PathLike) for source in sources)
    inputs: dict[Path, Input] = {}
    with tempfile.TemporaryDirectory(prefix="fulltime-") as folder:
        for number, source in enumerate(sources, 1):
            path = Path(folder) / str(number)
            if _is_path(source):
                found = [Input(file) for file in find_files(Path(source).expanduser())]
            elif isinstance(source, str):
                _save_stream(sys.stdin.buffer, path)
                found = [Input(path, "standard input")]
            else:
                _save_frame(source, path)
                found = [Input(path, f"frame {number}" if frame_count > 1 else "frame")]
            if not (plain := [file for given in found for file in unpacked(given, Path(folder))]):
                raise no_data_files(source)
            for file in plain:
                inputs.pop(real := file.place.resolve(), None)
                inputs[real] = file
        yield list(inputs.values())


def _is_path(source: Any) -> bool:
    return isinstance(source, str | os.PathLike) and source != "-"


def _save_stream(stream: BinaryIO, path: Path) -> None:
    with path.open("wb") as file:
        while block := stream.read(limits.MB):
            file.write(block)
            limits.check_size(file.tell(), limits.STREAMED_FILE_BYTES, "standard input")


def _save_frame(frame: Any, path: Path) -> None:
    import pandas as pd
    import pyarrow as pa
    import pyarrow.parquet as pq

    if not hasattr(frame, "__arrow_c_stream__") or isinstance(frame, pd.Series):
        raise UserError(
            f"A {type(frame).__name__} cannot be loaded. Pass paths, or pandas, Polars or Arrow tables."
        )
    try:
        batches = pa.RecordBatchReader.from_stream(
            _from_pandas(frame) if isinstance(frame, pd.DataFrame) else frame
        )
        with pq.ParquetWriter(path, batches.schema) as writer:
            for batch in batches:
                writer.write_batch(batch)
    except pa.ArrowException as error:
        raise UserError(f"The frame cannot be read: {one_line(error)}") from None


def _from_pandas(frame: Any) -> Any:
    """Arrow's own conversion refuses mixed types and repeated headers, both of which a file may have."""
    import pandas as pd
    import pyarrow as pa

    from fulltime.readers.grid import cell_text

    if named := [name for name in frame.index.names if name is not None and name not in frame.columns]:
        frame = frame.reset_index(named)
    columns = []
    for _, column in frame.items():
        if column.dtype == object or isinstance(column.dtype, pd.PeriodDtype):
            cells = column.to_numpy(object, na_value=None)
            columns.append(pa.array(map(cell_text, cells), pa.string()))
        else:
            columns.append(pa.array(column, from_pandas=True))
    headers = (".".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in frame.columns)
    return pa.table(columns, names=list(headers))
