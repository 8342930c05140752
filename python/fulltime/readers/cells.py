"""The cells that a layout converts, by column name, with a tally of what it refuses or leaves out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fulltime.readers import FileInfo, Input, ReadOptions
from fulltime.readers.grid import Grid
from fulltime.readers.values import text
from fulltime.readers.values.numbers import (
    Floats,
    decimal_odds,
    from_american,
    is_valid_book,
    mean_prices,
    numbers,
)
from fulltime.readers.values.text import Mask

Columns = dict[str, Any]  # Arrow or NumPy arrays; NaN and NaT stand for null


class Rows(NamedTuple):
    """A layout's output: some columns of RESULTS or FORECASTS, and which of the rows to keep."""

    schema: pa.Schema
    columns: Columns
    keep: Mask | None = None


@dataclass(frozen=True)
class Layout:
    """How one header is read."""

    source: str
    name: str
    convert: Callable[[Cells], list[Rows]]
    positions: dict[str, int]  # the name that `convert` asks for -> its column
    meanings: Mapping[str, str] = field(default_factory=dict)  # such a name -> ours, where they differ
    unread: tuple[str, ...] = ()
    usual_date_order: str | None = None
    is_poolable: bool = False  # whether many files can be converted as one


class Part(NamedTuple):
    """A grid, and where it came from."""

    file: int
    given: Input
    info: FileInfo
    grid: Grid
    layout: Layout
    date_order: str


class Cells:
    """One part, or several of the same poolable layout, end to end."""

    def __init__(self, parts: list[Part], options: ReadOptions) -> None:
        self.parts = parts
        self.options = options
        self.starts = np.cumsum([0, *(len(part.grid.lines) for part in parts)])
        self.size = int(self.starts[-1])
        self.is_rejected = np.zeros(self.size, bool)
        self.rejections: list[pa.Table] = []
        self.cells_set_aside: list[pa.Table] = []
        self._mended: dict[str, pa.Array] = {}
        named = [
            part.grid.cells.select(list(part.layout.positions.values())).rename_columns(
                list(part.layout.positions)
            )
            for part in parts
        ]
        self._table = pa.concat_tables(named, promote_options="default")
        self.names = frozenset(self._table.column_names)

    def header(self, name: str) -> str:
        """What the file calls a column."""
        part = next((part for part in self.parts if name in part.layout.positions), None)
        return part.grid.header[part.layout.positions[name]] if part else name

    def raw(self, name: str) -> pa.Array:
        if name in self._mended:
            return self._mended[name]
        if name not in self.names:
            return pa.nulls(self.size, pa.string())
        return self._table[name].combine_chunks()

    def put(self, name: str, values: object) -> None:
        """Stand `values` in for a column, to turn a publisher's way of writing it into the plain one."""
        self._mended[name] = text.as_arrow(values)
        self.names |= {name}

    def reject(self, rows: Mask, name: str, problem: str) -> None:
        """Refuse rows for their cell in column `name`. A row keeps the first reason given."""
        rows = rows & ~self.is_rejected
        if rows.any():
            self.is_rejected |= rows
            values = pc.utf8_slice_codeunits(text.as_text(self.raw(name).filter(rows)).fill_null(""), 0, 60)
            reasons = pc.binary_join_element_wise(f"{self.header(name)} '", values, f"' {problem}", "")
            self.rejections.append(pa.table({"row": np.flatnonzero(rows), "reason": reasons}))

    def set_aside(self, rows: Mask, name: str, whose: pa.Array, problem: str) -> None:
        """Leave out these rows' tips in column `name`, and say so. The rest of each row loads."""
        if rows.any():
            values = text.as_text(self.raw(name).filter(rows)).fill_null("")
            shown = pc.binary_join_element_wise(" '", pc.utf8_slice_codeunits(values, 0, 60), "'", "")
            shown = pc.if_else(pc.equal(values, ""), "", shown)
            who = whose.filter(rows).fill_null("nobody")
            reasons = pc.binary_join_element_wise("the tip", shown, " of ", who, f" {problem}", "")
            found = {"row": np.flatnonzero(rows), "reason": reasons, "content": values}
            self.cells_set_aside.append(pa.table(found))

    def leave_out(self, rows: Mask, what: str) -> None:
        """Count rows that are no fault and no match, and keep them from being refused."""
        self.note(rows, what)
        self.is_rejected |= rows

    def note(self, rows: Mask, what: str) -> None:
        if rows.any():
            counts = np.diff(np.searchsorted(np.flatnonzero(rows & ~self.is_rejected), self.starts))
            for index in np.flatnonzero(counts):
                self.parts[index].info.notes[what] += int(counts[index])

    def name(self, name: str) -> pa.Array:
        """A club or forecaster, as given but for stray spaces."""
        values, indices = text.distinct(self.raw(name))
        values = text.tidied(values)
        is_error = pc.match_substring_regex(values, f"^{text.SPREADSHEET_ERROR}$")
        self.reject(text.as_mask(is_error.take(indices)), name, "is a spreadsheet error")
        return values.take(indices)

    def label(self, name: str, default: str | None = None) -> pa.Array:
        values = text.labels(self.raw(name))
        return values.fill_null(text.tidy(default)) if default else values

    def parsed(self, name: str, parse: Callable[[str], object], to: pa.DataType, problem: str) -> pa.Array:
        """A column through `parse`, refusing the rows for which it gives None."""
        values = text.map_distinct(self.raw(name), parse, to)
        self.reject(~text.is_given(values) & text.has_value(self.raw(name)), name, problem)
        return values

    def number(self, name: str) -> Floats:
        values, is_unreadable = numbers(self.raw(name))
        self.reject(is_unreadable, name, "is not a number")
        return values

    def goals(self, name: str, excused: Mask | None = None) -> Floats:
        """Whole numbers. The `excused` rows may hold something else."""
        values, is_bad = numbers(self.raw(name))
        is_bad |= (values > np.floor(values)) | (np.abs(values) > 2**30)
        self.reject(is_bad if excused is None else is_bad & ~excused, name, "is not a whole number of goals")
        return np.where(is_bad, np.nan, values)

    def statistics(self, names: Mapping[str, str]) -> Columns:
        """Optional figures, from their names to ours. A bad one is not worth losing the match for."""
        columns = {}
        for name in self.names & names.keys():
            values, is_bad = numbers(self.raw(name))
            is_bad |= values < 0
            self.note(is_bad, "invalid statistics")
            columns[names[name]] = np.where(is_bad, np.nan, values)
        return columns

    def prices(self, names: tuple[str, ...]) -> Floats:
        """One market's odds, outcomes by rows. Where they cannot all be right, all are NaN."""
        if self.names.isdisjoint(names):
            return np.full((len(names), self.size), np.nan)
        values, is_unreadable = map(np.array, zip(*(decimal_odds(self.raw(n)) for n in names), strict=True))
        is_valid = is_valid_book(values := from_american(values))
        self.note(~is_valid & (is_unreadable | ~np.isnan(values)).any(axis=0), "invalid prices")
        return np.where(is_valid, values, np.nan)

    def mean_prices(self, books: list[Floats], rows: Mask | slice = slice(None)) -> Floats:
        """The mean of the bookmakers who priced these rows, without any whose price must be a slip."""
        mean, has_slip = np.full_like(books[0], np.nan), np.zeros(self.size, bool)
        mean[:, rows], has_slip[rows] = mean_prices(np.array([book[:, rows] for book in books]))
        self.note(has_slip, "prices far from the other bookmakers'")
        return mean
