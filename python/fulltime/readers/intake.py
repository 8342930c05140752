"""Reads files into batches of checked rows."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import groupby

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from fulltime.errors import UserError
from fulltime.readers import FileInfo, Input, ReadOptions, words
from fulltime.readers.cells import Cells, Part, Rows
from fulltime.readers.headers import COLUMN_NAMES, IGNORE, TIPS
from fulltime.readers.parts import read_parts
from fulltime.readers.rows import FORECASTS, REJECTED, RESULTS
from fulltime.readers.values.days import DATE_ORDERS
from fulltime.readers.values.text import SPREADSHEET_ERROR, as_arrow, matches
from fulltime.readers.values.times import parse_zone

BATCH_ROWS = 400_000
BATCH_BYTES = 128 * 2**20

_NOT_A_MATCH = "|".join(
    (
        rf"^(?:{SPREADSHEET_ERROR}|[-=_*,\s\x1a])*$",  # only errors, or a rule
        r"^\s*# ",  # a comment
        r"^,*[^\d,][^,;\t|]*$",  # one cell of words, such as 'Matchday 2'
        rf"^,*(?i:{'|'.join(words.listed('topics', 'total'))}):?,[\d.,% ]*$",
    )
)


# From "results" or "forecasts" and their rows, to tables of the `row` and `reason` of those to refuse.
Check = Callable[[str, pa.Table], Iterable[pa.Table]]


@dataclass(frozen=True)
class Batch:
    results: pa.Table
    forecasts: pa.Table
    rejected: pa.Table
    set_aside: pa.Table  # single tips, in the same form. They refuse nothing
    infos: dict[int, FileInfo]


def read_checked(files: Sequence[Input], options: ReadOptions, check: Check) -> Iterator[Batch]:
    """Every row of `files`, in order: in `results` or `forecasts` if it is sound, else in `rejected`.

    A batch holds many small files, or part of a large one, because each check has a fixed cost.
    """
    _check_options(options)
    return (_batch(parts, options, check) for parts in _grouped_parts(files, options))


def _grouped_parts(files: Sequence[Input], options: ReadOptions) -> Iterator[list[Part]]:
    parts: list[Part] = []
    rows = size = 0
    for file, given in enumerate(files):
        for part in read_parts(file, given, options):
            parts.append(part)
            rows, size = rows + len(part.grid.lines), size + part.grid.cells.get_total_buffer_size()
            if rows >= BATCH_ROWS or size >= BATCH_BYTES:
                yield parts
                parts, rows, size = [], 0, 0
    if parts:
        yield parts


def _check_options(options: ReadOptions) -> None:
    if options.timezone and not parse_zone(options.timezone):
        raise UserError(
            f"--timezone {options.timezone} is not a time zone. Use a name such as Europe/London, or +01:00."
        )
    if options.date_order not in (None, *DATE_ORDERS):
        raise UserError(f"--date-order {options.date_order} is not one of {', '.join(DATE_ORDERS)}.")
    try:
        "".encode(options.encoding or "utf-8")
    except LookupError, ValueError:
        raise UserError(f"--encoding {options.encoding} is not known. Use a name such as cp1250.") from None
    for theirs, ours in options.columns.items():
        if ours.strip().lower() not in (*COLUMN_NAMES, IGNORE, TIPS):
            nearest = get_close_matches(ours.lower(), COLUMN_NAMES, n=3, cutoff=0.3) or ["kickoff"]
            raise UserError(
                f"--column {theirs}={ours}: Fulltime has no column '{ours}'. The file's header goes first, "
                f"then ours, such as {', '.join(nearest)}; or '{IGNORE}' to leave it out."
            )


def _batch(parts: list[Part], options: ReadOptions, check: Check) -> Batch:
    """Until the end, each row carries `row`, its position among all the rows of `parts`."""
    made: list[tuple[pa.Schema, pa.Table]] = []
    refusals: list[pa.Table] = []
    tips: list[pa.Table] = []
    start = 0
    for _, pool in groupby(parts, _pool):
        cells = Cells(list(pool), options)
        if cells.size:
            converted = cells.parts[0].layout.convert(cells)
            made += [(rows.schema, _table(rows, cells, start)) for rows in converted]
            refusals += [_moved(found, start) for found in cells.rejections]
            tips += [_moved(_placed(found, cells), start) for found in cells.cells_set_aside]
        start += cells.size

    tables = {}
    for name, schema in (("results", RESULTS), ("forecasts", FORECASTS)):
        tables[name] = _joined([table for kind, table in made if kind is schema], schema)
        refusals += check(name, tables[name])
    tables["set_aside"] = _joined(tips, REJECTED).sort_by("row")
    rejected = REJECTED.empty_table()
    if refusals:
        refused = pa.concat_tables(refusals)
        # A row with a result and a forecast is refused whole.
        for name, table in tables.items():
            tables[name] = table.filter(pc.invert(pc.is_in(table["row"], refused["row"].combine_chunks())))
        rejected = _rejected(refused, parts)
    results, forecasts, set_aside = (table.drop_columns("row") for table in tables.values())
    return Batch(results, forecasts, rejected, set_aside, {part.file: part.info for part in parts})


def _joined(tables: list[pa.Table], schema: pa.Schema) -> pa.Table:
    return pa.concat_tables(tables or [schema.append(pa.field("row", pa.int64())).empty_table()])


def _moved(found: pa.Table, start: int) -> pa.Table:
    return found.set_column(found.column_names.index("row"), "row", pc.add(found["row"], start))


def _placed(found: pa.Table, cells: Cells) -> pa.Table:
    """Tips are in plain tables, which are converted one part at a time."""
    rows = found["row"].to_numpy()
    return _as_rejected(cells.parts[0], rows, found["reason"], found["content"]).append_column("row", [rows])


def _as_rejected(part: Part, rows: NDArray[np.int64], reasons: pa.Array, content: pa.Array) -> pa.Table:
    columns = {
        "file": np.full(len(rows), part.file),
        "line": part.grid.lines[rows],
        "sheet": pa.repeat(pa.scalar(part.grid.sheet, pa.string()), len(rows)),
        "reason": reasons,
        "content": content,
    }
    return pa.table(columns).cast(REJECTED)


def _pool(part: Part) -> object:
    """Parts with equal keys are converted together, which is what makes 600 small files quick."""
    is_text = part.layout.is_poolable and set(part.grid.cells.schema.types) == {pa.string()}
    return (part.layout.convert, part.date_order) if is_text else id(part)


def _table(rows: Rows, cells: Cells, start: int) -> pa.Table:
    columns = rows.columns | {
        "file": np.repeat([part.file for part in cells.parts], np.diff(cells.starts)),
        "line": np.concatenate([part.grid.lines for part in cells.parts]),
    }
    arrays = [
        as_arrow(columns[field.name]).cast(field.type)
        if field.name in columns
        else pa.nulls(cells.size, field.type)
        for field in rows.schema
    ]
    table = pa.table(arrays, schema=rows.schema).append_column("row", [start + np.arange(cells.size)])
    keep = ~cells.is_rejected if rows.keep is None else rows.keep & ~cells.is_rejected
    return table if keep.all() else table.filter(keep)


def _rejected(refused: pa.Table, parts: list[Part]) -> pa.Table:
    """Each refused row once, with its first reason. Rows that never were a match are only counted."""
    rows, first = np.unique(refused["row"].to_numpy(), return_index=True)
    starts = np.cumsum([0, *(len(part.grid.lines) for part in parts)])
    bounds = np.searchsorted(rows, starts)
    tables = []
    for index in np.flatnonzero(np.diff(bounds)):
        part, span = parts[index], slice(bounds[index], bounds[index + 1])
        own = rows[span] - starts[index]
        content = part.grid.row_text(own)
        is_noise = matches(content, _NOT_A_MATCH)
        is_noise &= ~matches(content, "(?i)^[^#]* vs? ")
        header = re.escape(",".join(part.grid.header).rstrip(","))
        is_noise |= matches(content, f"^\ufeff?{header}$")
        if is_noise.any():
            part.info.notes["rows without a match"] += int(is_noise.sum())
        tables.append(_as_rejected(part, own, refused["reason"].take(first[span]), content).filter(~is_noise))
    return pa.concat_tables(tables)
