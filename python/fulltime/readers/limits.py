"""How large a file may be. docs/files.md states the same figures."""

from fulltime.errors import UserError

MB = 2**20

STREAMED_FILE_BYTES = 64 * 1024 * MB  # CSV, JSON lines and Parquet
WHOLE_FILE_BYTES = 256 * MB  # JSON and workbooks, which are held in memory
UNPACKED_BYTES = 1024 * MB  # the contents of a workbook or of a compressed file
ARCHIVE_MEMBERS = 20_000
GRID_CELLS = 50_000_000  # rows times columns held at once, empty cells included
ROW_BYTES = MB
COLUMNS = 16_384
KEY_CHARACTERS = 1000  # a JSON key, joined to those it is nested in
ROWS = 2**31 - 1
HEADER_LINES = 50  # the header is among the first lines


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise UserError(
            f"{what} is {size / MB:,.0f} MB, over the limit of {limit // MB:,} MB. "
            "Split it into smaller CSV files."
        )


def check_shape(rows: int, columns: int, what: str) -> None:
    if columns > COLUMNS:
        raise UserError(f"{what} has {columns:,} columns, over the limit of {COLUMNS:,}. Remove some.")
    if rows * columns > GRID_CELLS:
        raise UserError(
            f"{what} spans {rows:,} rows and {columns:,} columns, over the limit of {GRID_CELLS:,} cells. "
            "Delete the stray cells far from the table."
        )


def row_too_wide(line: int) -> UserError:
    return UserError(
        f"line {line:,} is longer than the limit of {ROW_BYTES // MB} MB for a row. "
        "Check that the file is a table with one match on each line."
    )
