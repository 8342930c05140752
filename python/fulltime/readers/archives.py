"""Unpacking compressed files, which are then read like any others. Content decides, as for every format."""

import bz2
import gzip
import lzma
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from fulltime.errors import UserError, one_line
from fulltime.readers import Input, data_files, limits, unpacked_name

_OPENERS: dict[bytes, Callable[[Path], Any]] = {
    b"\x1f\x8b\x08": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7z": lzma.open,
}
_WORKBOOK_MEMBERS = {"[Content_Types].xml", "mimetype", "xl/workbook.xml", "xl/sharedStrings.xml"}


def unpacked(given: Input, scratch: Path) -> list[Input]:
    """The data files in `given`, written under `scratch`; or itself, if it is not compressed."""
    try:
        with given.path.open("rb") as file:
            magic = file.read(3)
        if magic in _OPENERS:
            return [_unpack_stream(given, _OPENERS[magic], Path(tempfile.mkdtemp(dir=scratch)))]
        if magic == b"PK\x03" and zipfile.is_zipfile(given.path):
            return _unpack_zip(given, Path(tempfile.mkdtemp(dir=scratch)))
    except PermissionError as error:
        raise UserError(f"{given} cannot be read: {error.strerror}.") from error
    except (OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
        raise UserError(
            f"{given} cannot be unpacked ({one_line(error)}). Get it again, or unpack it yourself."
        ) from error
    return [given]


def _unpack_stream(given: Input, opener: Callable[[Path], Any], folder: Path) -> Input:
    path = folder / unpacked_name(given.path)
    with opener(given.path) as packed, path.open("wb") as file:
        while block := packed.read(limits.MB):
            file.write(block)
            _check_size(given, file.tell())
    return Input(path, given.stands_for, given.path.with_name(path.name))


def _unpack_zip(given: Input, folder: Path) -> list[Input]:
    with zipfile.ZipFile(given.path) as archive:
        members = archive.infolist()
        if not _WORKBOOK_MEMBERS.isdisjoint(archive.namelist()):
            return [given]
        if len(members) > limits.ARCHIVE_MEMBERS:
            raise UserError(f"{given} holds more than {limits.ARCHIVE_MEMBERS:,} files. Unpack it yourself.")
        # No member yields more than its declared size, and none is written outside the folder.
        _check_size(given, sum(member.file_size for member in members))
        archive.extractall(folder)
    inside = {path: path.relative_to(folder) for path in data_files(folder)}
    return [
        Input(path, given.stands_for and f"{given}/{name}", given.path / name)
        for path, name in inside.items()
    ]


def _check_size(given: Input, size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        raise UserError(
            f"{given} unpacks to more than the limit of {limits.UNPACKED_BYTES // limits.MB:,} MB. "
            "Unpack it yourself, and load what it holds."
        )
