"""One file, from its path to grids that each know their layout and date order."""

import csv
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from fulltime.errors import UserError
from fulltime.readers import FileInfo, Input, ReadOptions
from fulltime.readers.cells import Layout, Part
from fulltime.readers.formats import read_grids
from fulltime.readers.grid import Grid
from fulltime.readers.layouts import recognise
from fulltime.readers.plain.columns import NotATableError
from fulltime.readers.values.days import find_date_order, is_order_dependent, readings
from fulltime.readers.values.times import day_texts


def read_parts(file: int, given: Input, options: ReadOptions) -> Iterator[Part]:
    try:
        yield from _read_parts(file, given, options)
    except (UserError, csv.Error) as error:
        raise UserError(f"{given}: {error}") from error
    except UnicodeError as error:
        raise UserError(
            f"{given}: its text is not all in one encoding. Save it as UTF-8, or name the right --encoding."
        ) from error
    except OSError as error:
        raise UserError(f"{given} cannot be read: {error.strerror or error}.") from error


def _read_parts(file: int, given: Input, options: ReadOptions) -> Iterator[Part]:
    info = FileInfo("", "")
    order = options.date_order
    for grid, layout in _recognised(given.path, options, info):
        if info.source not in ("", layout.source):
            raise UserError(f"sheet '{grid.sheet}' is from another source than the rest. Save it on its own.")
        _describe(info, grid, layout)
        if order is None and any(map(is_order_dependent, days := _days(grid, layout))):
            _check_not_half_converted(grid, layout, days)
            # The day that settles the order may lie further on. The file is read again only if needed.
            later = (_days(*found) for found in _recognised(given.path, options, FileInfo("", "")))
            order = find_date_order(chain([days], later), layout.usual_date_order)
        yield Part(file, given, info, grid, layout, order or "dmy")


def _recognised(path: Path, options: ReadOptions, info: FileInfo) -> Iterator[tuple[Grid, Layout]]:
    layouts: dict[str | None, Layout] = {}
    refusal = UserError("it holds no table. Check that it is the right file.")
    for grid in read_grids(path, options):
        try:
            if grid.sheet not in layouts:
                layouts[grid.sheet] = recognise(grid, options)
        except UserError as error:
            if grid.sheet is None:
                raise
            refusal = UserError(f"{_name(grid)}: {error}")
            if not isinstance(error, NotATableError):
                raise refusal from error
            info.notes[f"rows of {_name(grid)}, which names no clubs"] += len(grid.lines) + (
                not grid.document
            )
        else:
            if grid.document and len(layouts) > 1:
                lists = ", ".join(map(str, layouts))
                raise UserError(f"it holds several lists of matches ({lists}). Save each as its own file.")
            yield grid, layouts[grid.sheet]
    if not layouts:
        raise refusal


def _name(grid: Grid) -> str:
    return f"{'list' if grid.document else 'sheet'} '{grid.sheet}'"


def _describe(info: FileInfo, grid: Grid, layout: Layout) -> None:
    info.source = layout.source
    if layout.name not in info.layout:
        info.layout = f"{info.layout}, {layout.name}" if info.layout else layout.name
    for name, position in sorted(layout.positions.items(), key=lambda item: item[1]):
        if meaning := layout.meanings.get(name, name):
            info.columns[grid.header[position]] = meaning
    info.unread = list(dict.fromkeys((*info.unread, *layout.unread)))
    if grid.empty_rows:
        info.notes["empty rows"] += grid.empty_rows


def _check_not_half_converted(grid: Grid, layout: Layout, texts: list[str]) -> None:
    """A spreadsheet set to the other order turns 01/09 into 9 January, and leaves 13/09 as text."""
    if grid.sheet is None or "kickoff" not in layout.positions:
        return
    cells = grid.cells.column(layout.positions["kickoff"]).drop_null().to_pylist()
    converted = [(cell[5:7], cell[8:10]) for cell in cells if cell[4:5] == "-"]
    were_refused = all(len(readings(text)) == 1 for text in filter(is_order_dependent, texts))
    if (
        were_refused
        and any(month != day for month, day in converted)
        and all(d <= "12" for _, d in converted)
    ):
        raise UserError(
            f"sheet '{grid.sheet}' has dates up to the 12th as dates and later ones as text, so the "
            "spreadsheet has probably swapped days and months. Correct them. Only if they are "
            "right as they stand, set --date-order."
        )


def _days(grid: Grid, layout: Layout) -> list[str]:
    positions = [layout.positions[name] for name in ("kickoff", "made_at") if name in layout.positions]
    return [day for position in positions for day in day_texts(grid.cells.column(position))]
