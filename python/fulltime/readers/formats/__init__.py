"""From a file's bytes to grids. Its content decides the format, since names are often wrong."""

import re
from collections.abc import Iterator
from pathlib import Path

import chardet

from fulltime.errors import UserError
from fulltime.readers import JSON_SUFFIXES, ReadOptions, limits
from fulltime.readers.formats import delimited, json_records, parquet, workbook
from fulltime.readers.grid import Grid

_ENCODING_SAMPLE_BYTES = 32 * limits.MB
_UNICODE = ["utf-8", "utf-8-sig", "utf-16"]
_CODE_PAGES = ["cp1252", "cp1250", "cp1254", "cp1251", "cp1253"]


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
    encoding = _encoding(sample, options.encoding)
    start = sample[:8192].decode(encoding, "replace").lstrip("\ufeff \t\r\n") if encoding else ""
    if encoding is None or "\0\0" in start:
        raise UserError(
            "it is not text, a workbook or Parquet. Unpack it if it is an archive, or save it as UTF-8 CSV."
        )
    if not start:
        raise UserError("the file is empty. Export or download it again.")
    if re.match(r"<(!|\?xml|html|head|body|meta|title|table|div|script|h1|center|p>)", start, re.IGNORECASE):
        raise UserError("it is an HTML page, not data. The download probably failed: get the file again.")
    with path.open(encoding=encoding) as text:
        if path.suffix.lower() in JSON_SUFFIXES or re.match(r'\{\s*"|\[\s*\{', start):
            yield from json_records.read(text, path.stat().st_size)
        else:
            yield from delimited.read(text, options)


def _encoding(sample: bytes, named: str | None) -> str | None:
    """Unicode shows itself. Code pages cannot be told apart in a few rows, so only 1252 is ever assumed."""
    if sample.isascii():
        return named or "utf-8"
    known = [*_UNICODE, *_CODE_PAGES]
    guess = chardet.detect(sample, max_bytes=len(sample), include_encodings=known, compat_names=False)[
        "encoding"
    ]
    if guess in _UNICODE:
        return guess
    if named or guess is None:
        return named
    for word in dict.fromkeys(re.findall(rb"[^\s,;|\"]+", sample)):
        if word.decode(guess, "replace") != word.decode("cp1252", "replace"):
            choices = (f"{name} for '{word[:40].decode(name, 'replace')}'" for name in _CODE_PAGES)
            raise UserError(
                "it is not Unicode, and its code page is in doubt. Save it as UTF-8, or set --encoding to "
                f"the one that reads right: {', '.join(choices)}."
            )
    return "cp1252"
