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
    from pandas import DataFrame


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


FormatOption = Annotated[Format, typer.Option("--format", help="How to print the table.")]

_STEERING = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


def say(text: str) -> None:
    print(printable(text, keep="\n"), file=sys.stderr)


def show(text: str) -> None:
    """Print for a person. A letter that the terminal's encoding lacks is spelled out."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))


def printable(text: str, keep: str = "") -> str:
    """Text with control and direction characters spelled out, so that no name can steer the terminal."""
    return _STEERING.sub(lambda found: found[0] if found[0] in keep else ascii(found[0])[1:-1], text)


def print_result(result: Connection, format: Format = Format.TABLE) -> None:
    """The rows of the query that a connection has just run."""
    columns = [column[0] for column in result.description]
    print_rows(columns, (row for rows in iter(lambda: result.fetchmany(10_000), []) for row in rows), format)


def print_frame(frame: DataFrame, format: Format, decimals: int = 6) -> None:
    """Its `attrs["notes"]` and its rows. Only a table is rounded."""
    for note in frame.attrs.get("notes", []):
        say(note)
    shown = frame.round(decimals) if format is Format.TABLE else frame
    print_rows(list(frame), shown.to_numpy(object, na_value=None), format)


def print_rows(columns: Sequence[str], rows: Iterable[Sequence[Any]], format: Format = Format.TABLE) -> None:
    if format is Format.CSV:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(map(_csv_cell, columns))
        writer.writerows(map(_csv_cell, row) for row in rows)
    elif format is Format.JSON:
        is_narrow = not (sys.stdout.encoding or "utf").lower().startswith("utf")
        records = (dict(zip(columns, map(_json_value, row), strict=True)) for row in rows)
        lines = (json.dumps(record, ensure_ascii=is_narrow, default=str) for record in records)
        escaped = (_STEERING.sub(lambda found: f"\\u{ord(found[0]):04x}", line) for line in lines)
        print("[" + ",\n ".join(escaped) + "]")
    else:
        _print_table(columns, list(rows))


def _csv_cell(value: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run as a formula. Numbers are left alone."""
    if not isinstance(value, str):
        return value
    is_formula = value.startswith(("=", "+", "-", "@", "\t", "\r"))
    return "'" * is_formula + printable(value, keep="\n\t")


def _json_value(value: Any) -> Any:
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, Decimal):
        return float(value)
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _print_table(columns: Sequence[str], rows: list[Sequence[Any]]) -> None:
    """Aligned columns that are never wrapped or cut, whatever the terminal's width."""
    from tabulate import tabulate

    is_numeric = (any(type(row[i]) in (int, float, Decimal) for row in rows) for i in range(len(columns)))
    alignment = ["right" if numeric else "left" for numeric in is_numeric] if rows else None
    cells = [[_table_cell(value) for value in row] for row in rows]
    show(tabulate(cells, [printable(name) for name in columns], disable_numparse=True, colalign=alignment))


def _table_cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.6g}" if 0 < abs(value) < 1e-4 else str(round(value, 6) + 0)
    return printable(str(value))
