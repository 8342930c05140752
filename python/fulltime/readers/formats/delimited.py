"""CSV and its relatives, a block of lines at a time, with every cell as text."""

import csv
import io
from collections.abc import Iterator
from typing import TextIO

import numpy as np
import pyarrow as pa
import pyarrow.csv
from numpy.typing import NDArray

from fulltime.errors import UserError
from fulltime.readers import ReadOptions, limits
from fulltime.readers.grid import Grid
from fulltime.readers.headers import COLUMN_NAMES, find_header
from fulltime.readers.values.text import tidy

BLOCK_CHARACTERS = 16 * limits.MB
_DELIMITERS = ",;\t|"

csv.field_size_limit(limits.ROW_BYTES)


def read(text: TextIO, options: ReadOptions) -> Iterator[Grid]:
    header, delimiter, line = _read_header(text, options)
    while True:
        block = _read_block(text)
        grid, line_count = _parse(block, header, delimiter, line)
        yield grid
        line += line_count
        if len(block) < BLOCK_CHARACTERS:
            return


def _read_header(text: TextIO, options: ReadOptions) -> tuple[list[str], str, int]:
    """The header, its delimiter and the number of the next line, where `text` is left."""
    lines = [text.readline(limits.ROW_BYTES + 1).removeprefix("\ufeff") for _ in range(limits.HEADER_LINES)]
    for number, line in enumerate(lines, 1):
        if len(line) >= limits.ROW_BYTES:
            raise limits.row_too_wide(number)
    best = (-1, 0, ",")
    for delimiter in _DELIMITERS:
        index, merit = find_header(_records(lines, delimiter), options)
        best = max(best, (merit, index, delimiter), key=lambda candidate: candidate[0])
        if merit == len(COLUMN_NAMES):
            break
    _, index, delimiter = best
    header = next(reader := csv.reader(lines[index:], delimiter=delimiter, skipinitialspace=True))
    limits.check_shape(1, len(header), "the header")
    text.seek(0)
    for _ in range(index + reader.line_num):
        text.readline()
    # One more, for a note typed beside the table.
    return [*map(tidy, header), ""], delimiter, index + reader.line_num + 1


def _records(lines: list[str], delimiter: str) -> Iterator[list[str]]:
    # Each line starts afresh, so a stray quote in a title cannot swallow the header.
    for index in range(len(lines)):
        yield next(csv.reader(lines[index:], delimiter=delimiter, skipinitialspace=True))


def _read_block(text: TextIO) -> str:
    """Whole lines, not ending inside a quoted cell."""
    pieces = [text.read(BLOCK_CHARACTERS), text.readline(limits.ROW_BYTES + 1)]
    quotes, spare = sum(piece.count('"') for piece in pieces if '"' in piece), limits.ROW_BYTES
    while quotes % 2 and spare > 0 and (line := text.readline(limits.ROW_BYTES + 1)):
        pieces.append(line)
        quotes, spare = quotes + line.count('"'), spare - len(line)
    if pieces[0] and not (pieces[-1] or pieces[0]).endswith("\n"):
        pieces.append("\n")
    return "".join(pieces)


def _parse(block: str, header: list[str], delimiter: str, first_line: int) -> tuple[Grid, int]:
    data = block.encode()
    names = [str(position) for position in range(len(header))]
    if not data:
        return Grid(header, pa.table({name: pa.array([], pa.string()) for name in names}), np.arange(0)), 0
    octets = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero(octets == ord("\n"))
    lengths = np.diff(ends, prepend=-1) - 1
    if lengths.max() > limits.ROW_BYTES:
        raise limits.row_too_wide(first_line + int(lengths.argmax()))
    delimiters = np.diff(np.searchsorted(np.flatnonzero(octets == ord(delimiter)), ends), prepend=0)
    width = max(len(header) - 1, int(delimiters.max()) + 1)
    limits.check_shape(len(ends), width, f"the table at line {first_line + int(delimiters.argmax()):,}")

    all_names = [str(position) for position in range(width)]
    try:
        cells = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(column_names=all_names, block_size=len(data) + 1, use_threads=False),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter, newlines_in_values=True, ignore_empty_lines=False, pad_short_rows=True
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()),
                include_columns=names,
                include_missing_columns=True,
                null_values=[""],
                strings_can_be_null=True,
                check_utf8=False,
            ),
        )
    except pa.ArrowInvalid as error:
        _record_starts(block, delimiter, first_line)
        raise UserError(f"it is not a table after line {first_line:,}: {str(error)[:200]}") from error
    is_one_line_each = cells.num_rows == len(ends)
    starts = np.arange(len(ends)) if is_one_line_each else _record_starts(block, delimiter, first_line)
    is_filled = (lengths > delimiters)[starts]
    if not is_filled.all():
        cells, starts = cells.filter(is_filled), starts[is_filled]
    return Grid(header, cells, first_line + starts, empty_rows=len(is_filled) - len(starts)), len(ends)


def _record_starts(block: str, delimiter: str, first_line: int) -> NDArray[np.int64]:
    """Each row's first line, where cells span lines. Strict, since an unclosed quote swallows rows."""
    reader = csv.reader(io.StringIO(block), delimiter=delimiter, strict=True)
    starts = [0]
    try:
        starts.extend(reader.line_num for _ in reader)
    except csv.Error as error:
        raise UserError(
            f"line {first_line + starts[-1]:,} has a quotation mark that is not closed. Close or remove it."
        ) from error
    return np.array(starts[:-1])
