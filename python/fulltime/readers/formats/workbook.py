"""Spreadsheets: one grid for each visible sheet."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import reduce
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from fulltime.errors import UserError
from fulltime.readers import ReadOptions, limits
from fulltime.readers.grid import Grid, cell_text, grid_of
from fulltime.readers.headers import find_header
from fulltime.readers.values.text import tidy

_FILLED_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^>/]*>')


def read(path: Path, options: ReadOptions) -> Iterator[Grid]:
    limits.check_size(path.stat().st_size, limits.WHOLE_FILE_BYTES, "the workbook")
    try:
        if zipfile.is_zipfile(path):
            _check_unpacked_size(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            for sheet in book.sheets_metadata:
                if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
                    rows = book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                        skip_empty_area=False
                    )
                    top = [[tidy(cell_text(c) or "") for c in row] for row in rows[: limits.HEADER_LINES]]
                    if top:
                        index, _ = find_header(top, options)
                        yield grid_of(top[index], list(enumerate(rows, 1))[index + 1 :], sheet.name)
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise UserError(
            f"it is not a workbook that can be opened ({error}). "
            "Unpack it if it is an archive, or save it again as .xlsx without a password."
        ) from error


def _check_unpacked_size(path: Path) -> None:
    """Refuse a small file that would fill memory: by its packed text, or by one cell in a far corner."""
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        limits.check_size(sum(m.file_size for m in members), limits.UNPACKED_BYTES, "unpacked, the workbook")
        for member in members:
            rows = columns = 0
            # Reading to the end also proves the declared size, through the checksum.
            with archive.open(member) as content:
                while chunk := content.read(16 * limits.MB):
                    if "worksheets/" in member.filename and (cells := _FILLED_CELL.findall(chunk)):
                        letters, numbers = map(set, zip(*cells, strict=True))
                        rows = max(rows, *map(int, numbers))
                        columns = max(columns, *map(_column_number, letters))
            limits.check_shape(rows, columns, "a sheet")


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters, 0)
