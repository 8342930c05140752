"""From a user's files to checked Arrow rows. Nothing here touches the warehouse.

`intake.read_checked` is the way in. This module holds only what is cheap to import.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from fulltime.errors import UserError

TEXT_SUFFIXES = (".csv", ".tsv")
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
PARQUET_SUFFIXES = (".parquet", ".pq")
PACKED_SUFFIXES = (".gz", ".bz2", ".xz")
DATA_SUFFIXES = TEXT_SUFFIXES + JSON_SUFFIXES + WORKBOOK_SUFFIXES + PARQUET_SUFFIXES


@dataclass(frozen=True)
class ReadOptions:
    """What the user says about files that do not say it themselves."""

    forecaster: str | None = None
    timezone: str | None = None
    columns: dict[str, str] = field(default_factory=dict)  # their header -> our column
    date_order: str | None = None  # 'dmy', 'mdy' or 'ymd'
    competition: str | None = None
    season: str | None = None
    encoding: str | None = None  # of text that is not Unicode


@dataclass(frozen=True)
class Input:
    """A file to read. A frame or standard input is saved as one, and `stands_for` is then what to call it."""

    path: Path
    stands_for: str | None = None
    unpacked_from: Path | None = None  # such as seasons.zip/2324/E0.csv

    @property
    def place(self) -> Path:
        """Where the user keeps it."""
        return self.unpacked_from or self.path

    def __str__(self) -> str:
        return self.stands_for or str(self.place)


@dataclass
class FileInfo:
    """How a file was read. `notes` counts what was left out, by cause."""

    source: str
    layout: str
    columns: dict[str, str] = field(default_factory=dict)
    notes: Counter[str] = field(default_factory=Counter)
    unread: list[str] = field(default_factory=list)  # headers of a plain file that mean nothing to Fulltime
    guessed_forecaster: str | None = None  # the file's own name, if nothing else named one


def find_files(path: Path) -> list[Path]:
    """The file, or the data files in the folder, with `week9` before `week10`."""
    if not path.exists():
        raise UserError(f"{path} does not exist. Check the path.")
    if not (path.is_dir() or path.is_file()):
        raise UserError(f"{path} is not a regular file. Save it as one, or pipe it into `fulltime load -`.")
    files = data_files(path) if path.is_dir() else [path]
    if not files:
        raise no_data_files(path)
    return files


def data_files(folder: Path) -> list[Path]:
    return sorted((file for file in folder.rglob("*") if _is_data(file, folder)), key=_natural_order)


def no_data_files(path: object) -> UserError:
    return UserError(f"{path} holds no data files. Fulltime looks for {', '.join(DATA_SUFFIXES)}.")


def unpacked_name(file: Path) -> str:
    return file.stem if file.suffix.lower() in PACKED_SUFFIXES else file.name


def _natural_order(file: Path) -> tuple[list[str], Path]:
    names = (*file.parent.parts, Path(unpacked_name(file)).stem)
    return [re.sub(r"\d+", lambda number: number[0].zfill(20), name.lower()) for name in names], file


def _is_data(file: Path, folder: Path) -> bool:
    # '~$' starts Excel's lock files, and macOS leaves '__MACOSX' in unpacked archives.
    is_hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in file.relative_to(folder).parts)
    suffix = Path(unpacked_name(file)).suffix.lower()
    return suffix in (*DATA_SUFFIXES, ".zip") and not is_hidden and file.is_file()
