import json
import textwrap
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import pyarrow as pa
import pytest

from fulltime.checks.suites import Checker, find_suites
from fulltime.inputs import as_files
from fulltime.project import find_project
from fulltime.readers import FileInfo, ReadOptions
from fulltime.readers.intake import read_checked

NOW = datetime(2025, 6, 1, 12)


@dataclass
class Read:
    results: pa.Table
    forecasts: pa.Table
    rejected: pa.Table
    set_aside: pa.Table
    info: FileInfo

    def result(self, *names):
        return _values(self.results, names)

    def forecast(self, *names):
        return _values(self.forecasts, names)

    @property
    def reasons(self):
        return dict(_values(self.rejected, ("line", "reason")))


def _values(table, names):
    """The rows of some columns, with dates as text. One column gives a flat list."""
    columns = [
        [str(value) if hasattr(value, "year") else value for value in table[name].to_pylist()]
        for name in names
    ]
    return columns[0] if len(names) == 1 else list(zip(*columns, strict=True))


@pytest.fixture(scope="session")
def check():
    return Checker(find_suites(find_project()), NOW).failures


@pytest.fixture
def read(tmp_path, check):
    """Reads text, bytes, JSON values or a path. Unless `bad_rows` is set, no row may be rejected."""

    def run(content, name="file.csv", bad_rows=False, **options):
        path = content if isinstance(content, Path) else tmp_path / name
        if isinstance(content, list | dict):
            content = json.dumps(content, indent=1)
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        if isinstance(content, bytes):
            path.write_bytes(content)
        with as_files([path]) as files:
            batches = list(read_checked(files, ReadOptions(**options), check))
        tables = (
            pa.concat_tables(getattr(batch, kind) for batch in batches)
            for kind in ("results", "forecasts", "rejected", "set_aside")
        )
        found = Read(*tables, [*batches[-1].infos.values()][-1])
        assert bad_rows or not found.reasons
        return found

    return run
