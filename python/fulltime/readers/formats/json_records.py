"""JSON and JSON lines: one object for each row, with nested keys joined by dots."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, TextIO

from flatten_dict import flatten

from fulltime.errors import UserError
from fulltime.readers import limits
from fulltime.readers.grid import Grid, grid_of, is_object_list
from fulltime.readers.headers import usual_meaning

Object = dict[str, Any]
Record = tuple[int, Object]

_RECORDS_PER_GRID = 50_000
_SHARED_KEYS = ("forecaster", "competition", "league", "season", "model_version", "made_at", "timezone")
_MATCH_LISTS = ("matches", "response", "fixtures", "predictions")
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[{}\n]')


def read(text: TextIO, size: int) -> Iterator[Grid]:
    first, second = (line.strip() for line in islice(_filled_lines(text), 2))
    text.seek(0)
    try:
        if first.endswith("}") and second.startswith("{"):
            yield from _read_lines(text)
        else:
            limits.check_size(size, limits.WHOLE_FILE_BYTES, "the JSON document")
            yield from _read_document(text.read().removeprefix("\ufeff"))
    except RecursionError as error:
        raise UserError("its JSON is nested too deeply. Write one object for each match.") from error


def _filled_lines(text: TextIO) -> Iterator[str]:
    while (line := text.readline(limits.ROW_BYTES)) != "":
        if line.strip():
            yield line
    yield from ("", "")


def _decode(text: str, first_line: int, **options: Any) -> Any:
    try:
        return json.loads(text, **options)
    except ValueError as error:
        line, problem = first_line + getattr(error, "lineno", 1) - 1, getattr(error, "msg", error)
        raise UserError(f"line {line:,} is not valid JSON ({problem}). Correct it.") from error


def _read_lines(text: TextIO) -> Iterator[Grid]:
    # A key may first appear on any line, and all grids need the same header, so the file is read twice.
    header = list({name: None for _, record in _line_records(text) for name in record})
    text.seek(0)
    records = _line_records(text)
    while block := list(islice(records, _RECORDS_PER_GRID)):
        yield _grid(header, block)


def _line_records(text: TextIO) -> Iterator[Record]:
    for number, line in enumerate(iter(lambda: text.readline(limits.ROW_BYTES + 1), ""), 1):
        if len(line) > limits.ROW_BYTES:
            raise limits.row_too_wide(number)
        if line := line.strip("\ufeff \t\n"):
            if not isinstance(record := _decode(line, number), dict):
                raise UserError(f"line {number:,} is not a JSON object. Write one object on each line.")
            yield number, _flattened(record)


def _read_document(text: str) -> Iterator[Grid]:
    """A grid for each of its lists. Several are named, as a workbook's sheets are."""
    starts, lines = _object_lines(text), {}

    def remember_line(value: dict[str, Any]) -> dict[str, Any]:
        lines[id(value)] = next(starts)
        return value

    document = _decode(text, 1, object_hook=remember_line)
    outer = document if isinstance(document, dict) else {}
    lists = _lists(document)
    for name, items in lists.items():
        objects = list(_match_objects(items, _shared(outer)))
        numbers = [lines[id(value)] for value, _ in objects]
        if len(set(numbers)) < len(numbers):  # all on one line: the object's number is of more use
            numbers = list(range(1, len(numbers) + 1))
        records = [(n, _flattened(shared | own)) for n, (own, shared) in zip(numbers, objects, strict=True)]
        header = list({key: None for _, record in records for key in record})
        yield _grid(header, records, name if len(lists) > 1 else None, outer)


def _object_lines(text: str) -> Iterator[int]:
    """The line on which each object opens, in the order that they close."""
    line, opened = 1, []
    for token in _TOKEN.finditer(text):
        if token[0] == "\n":
            line += 1
        elif token[0] == "{":
            opened.append(line)
        elif token[0] == "}":
            yield opened.pop()


def _lists(document: Any) -> dict[str, list[Object]]:
    if is_object_list(document):
        return {"": document}
    if not isinstance(document, dict):
        raise UserError("its JSON is not a list of objects. Write one object for each match.")
    lists = {name: value for name, value in document.items() if is_object_list(value)}
    if not lists and [] in map(document.get, _MATCH_LISTS):
        raise UserError("its list of matches is empty. Check the request that it answers.")
    is_one_match = any(_means(name, "home_team") for name in document)
    return lists if lists and not is_one_match else {"": [document]}


def _match_objects(items: list[Object], shared: Object) -> Iterator[tuple[Object, Object]]:
    """Each match with what the objects around it say. Rounds, or the pages of a feed, hold lists of them."""
    inner = next((name for name in _MATCH_LISTS if all(type(i.get(name)) is list for i in items)), None)
    if inner is None or not all(isinstance(match, dict) for item in items for match in item[inner]):
        yield from ((item, shared) for item in items)
        return
    for item in items:
        yield from ((match, shared | _shared(item)) for match in item[inner])


def _shared(outer: Object) -> Object:
    return {name: value for name, value in outer.items() if name in _SHARED_KEYS or _means(name, "round")}


def _means(key: str, column: str) -> bool:
    return (usual_meaning(key) or ("",))[0] == column


def _flattened(record: dict[str, Any]) -> dict[str, Any]:
    try:
        return flatten(record, reducer=_joined)
    except ValueError as error:
        raise UserError(f"two nested keys give the same header ({error}). Rename one.") from error


def _joined(outer: str | None, key: str) -> str:
    """Every child repeats its parents' keys, so without a limit a small file could fill memory."""
    if len(outer or "") + len(key) > limits.KEY_CHARACTERS:
        raise UserError(
            f"the key '{(outer or key)[:30]}...' is, with those it is nested in, longer than the limit of "
            f"{limits.KEY_CHARACTERS:,} characters. Shorten it, or write one flat object for each match."
        )
    return key if outer is None else f"{outer}.{key}"


def _grid(
    header: list[str], records: list[Record], name: str | None = None, outer: Object | None = None
) -> Grid:
    limits.check_shape(len(records), len(header), "the JSON")
    rows = [(line, [record.get(key) for key in header]) for line, record in records]
    return grid_of([key.strip() for key in header], rows, name, outer)
