"""A run of rows under one header: what every file format is reduced to."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from fulltime.readers.values.text import as_text

GRID_ROWS = 250_000


@dataclass(frozen=True)
class Grid:
    header: list[str]
    cells: pa.Table  # by position; text, except where Parquet gives a type
    lines: NDArray[np.int64]
    sheet: str | None = None
    document: Mapping[str, Any] | None = None  # the JSON object that holds the rows
    empty_rows: int = 0  # already left out of `cells`

    def examples(self, position: int) -> list[str]:
        """Some of a column's distinct values, for when its header does not say what it holds."""
        values = as_text(pc.unique(self.cells.column(position)).drop_null()[:200])
        return [text for value in values.to_pylist() if (text := value.strip())]

    def top(self, position: int) -> pa.Array:
        """A column's first cells, which is enough to tell what it holds."""
        return self.cells.column(position).slice(0, 1000).combine_chunks()

    def row_text(self, rows: NDArray[np.int64]) -> pa.Array:
        columns = [as_text(column.combine_chunks()) for column in self.cells.take(rows).columns]
        return pc.utf8_rtrim(pc.binary_join_element_wise(*columns, ",", null_handling="replace"), ",")


def grid_of(
    header: list[str],
    rows: Sequence[tuple[int, Sequence[object]]],
    sheet: str | None = None,
    document: Mapping[str, Any] | None = None,
) -> Grid:
    """A grid from numbered rows of Python values, each as wide as the header."""
    filled = [(line, row) for line, row in rows if any(cell not in (None, "") for cell in row)]
    columns = [pa.array([cell_text(row[i]) for _, row in filled], pa.string()) for i in range(len(header))]
    return Grid(
        header,
        pa.table(columns, names=[str(i) for i in range(len(header))]),
        np.array([line for line, _ in filled], dtype=np.int64),
        sheet,
        document,
        empty_rows=len(rows) - len(filled),
    )


def is_object_list(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


def cell_text(value: object) -> str | None:
    """A spreadsheet's or JSON's value as it would stand in a CSV file."""
    if value is None or value == "":
        return None
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, timedelta):  # a time of day in a cell formatted as [h]:mm
        return str(timedelta(seconds=round(value.total_seconds())))
    if is_object_list(value):
        return json.dumps(value, default=str)
    if isinstance(value, list):  # a score, as [2, 1]
        return "-".join(filter(None, map(cell_text, value))) or None
    return str(value)
