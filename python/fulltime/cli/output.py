"""Printing: data to stdout, messages to stderr."""

import csv
import json
import math
import re
import sys
from collections.abc import Iterable, Sequence
from datetime import date, time
from decimal import Decimal
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


FormatOption = Annotated[Format, typer.Option("--format", help="How to print the table.")]


def say(text: str) -> None:
    print(printable(text, keep="\n"), file=sys.stderr)


def printable(text: str, keep: str = "") -> str:
    """Text with its control characters spelled out, so that a name cannot steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda m: m[0] if m[0] in keep else repr(m[0])[1:-1], text)


def print_query(con: "Connection", sql: str, params: Any = None, format: Format = Format.TABLE) -> None:
    result = con.execute(sql, params)
    columns = [column[0] for column in result.description]
    print_rows(columns, (row for rows in iter(lambda: result.fetchmany(10_000), []) for row in rows), format)


def print_rows(columns: Sequence[str], rows: Iterable[Sequence[Any]], format: Format = Format.TABLE) -> None:
    if format is Format.CSV:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(map(_csv_cell, columns))
        writer.writerows(map(_csv_cell, row) for row in rows)
    elif format is Format.JSON:
        records = (dict(zip(columns, map(_json_value, row), strict=True)) for row in rows)
        lines = (json.dumps(record, ensure_ascii=False, default=str) for record in records)
        print("[" + ",\n ".join(lines) + "]")
    else:
        _print_table(columns, list(rows))


def _csv_cell(value: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run as a formula. Numbers are left alone."""
    is_formula = isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{value}" if is_formula else value


def _json_value(value: Any) -> Any:
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, Decimal):
        return float(value)
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _print_table(columns: Sequence[str], rows: list[Sequence[Any]]) -> None:
    """Aligned columns that are never wrapped or cut, whatever the terminal's width."""
    from rich.cells import cell_len

    cells = [[printable(name) for name in columns], *([_table_cell(value) for value in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    numeric = [any(type(row[i]) in (int, float, Decimal) for row in rows) for i in range(len(columns))]
    cells.insert(1, ["-" * width for width in widths])
    for line in cells:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
        padded = (g + cell if n else cell + g for cell, g, n in zip(line, gaps, numeric, strict=True))
        print("  ".join(padded).rstrip())


def _table_cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.6g}" if 0 < abs(value) < 1e-4 else str(round(value, 6))
    return printable(str(value))
