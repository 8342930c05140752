"""From a file's bytes to grids. Its content decides the format, since names are often wrong."""

import re
from collections.abc import Iterator
from pathlib import Path

import charset_normalizer

from fulltime.errors import UserError
from fulltime.readers import JSON_SUFFIXES, ReadOptions, limits
from fulltime.readers.formats import delimited, json_records, parquet, workbook
from fulltime.readers.grid import Grid

_ENCODING_SAMPLE_BYTES = 32 * limits.MB


def read_grids(path: Path, options: ReadOptions) -> Iterator[Grid]:
    limits.check_size(path.stat().st_size, limits.STREAMED_FILE_BYTES, "the file")
    with path.open("rb") as file:
        magic = file.read(4)
    if magic == b"PAR1":
        yield from parquet.read(path, options)
    elif magic in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        yield from workbook.read(path, options)
    else:
        yield from _read_text(path, options)


def _read_text(path: Path, options: ReadOptions) -> Iterator[Grid]:
    with path.open("rb") as file:
        sample = file.read(_ENCODING_SAMPLE_BYTES)
        if rest_of_line := file.readline(limits.ROW_BYTES):  # a sample must not end inside a character
            sample += rest_of_line[: len(rest_of_line) // 2 * 2]
    match = charset_normalizer.from_bytes(sample, cp_isolation=["utf_8", "cp1252", "utf_16"]).best()
    start = str(match)[:4096].lstrip("\ufeff \t\r\n") if match else ""
    if match is None or "\0\0" in start:
        raise UserError(
            "it is not text, a workbook or Parquet. Unpack it if it is compressed, or save it as UTF-8 CSV."
        )
    if not start:
        raise UserError("the file is empty. Export or download it again.")
    if re.match(r"<(!|\?xml|html|head|body|meta|title|table|div|script|h1|center|p>)", start, re.IGNORECASE):
        raise UserError("it is an HTML page, not data. The download probably failed: get the file again.")
    with path.open(encoding=match.encoding) as text:
        if path.suffix.lower() in JSON_SUFFIXES or re.match(r'\{\s*"|\[\s*\{', start):
            yield from json_records.read(text, path.stat().st_size)
        else:
            yield from delimited.read(text, options)
