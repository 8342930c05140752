"""Which suites a batch of rows must pass, and which of its rows fail them."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from fulltime.checks import data_docs, validator
from fulltime.errors import UserError, one_line, warn
from fulltime.folders import replace_files
from fulltime.project import PROJECT_DIR, Project

_KINDS = ("results", "forecasts")
_ABOUT_EACH_VALUE = {
    f"expect_column_values_to_{test}" for test in ("be_between", "be_in_set", "not_be_in_set")
}


@dataclass(frozen=True)
class Suite:
    path: Path
    kind: str
    definition: dict[str, Any]

    @property
    def measures(self) -> dict[str, str]:
        """The columns that it works out from each row, with their SQL."""
        derived = (e for e in self.definition["expectations"] if "sql" in (e.get("meta") or {}))
        return {e["kwargs"]["column"]: e["meta"]["sql"] for e in derived}

    @property
    def is_about_each_value(self) -> bool:
        """If so, it passes on a batch exactly when it passes on the distinct values of its measures."""
        return all(
            e["type"] in _ABOUT_EACH_VALUE
            and e["kwargs"].get("column") in self.measures
            and not e["kwargs"].keys() & {"mostly", "row_condition"}
            for e in self.definition["expectations"]
        )


@dataclass
class Checker:
    """The suites of one load. With `keeps_reports` it remembers what they found, for Data Docs."""

    suites: list[Suite]
    now: datetime
    keeps_reports: bool = False
    reports: list[validator.Json] = field(default_factory=list)

    def start(self) -> None:
        validator.start()

    def failures(self, kind: str, rows: pa.Table) -> Iterator[pa.Table]:
        """For each expectation that is not met, the `row` and `reason` of the rows that fail it."""
        for suite in self.suites:
            if suite.kind == kind and rows.num_rows:
                try:
                    yield from self._failures(suite, rows)
                except (duckdb.Error, validator.SuiteError) as error:
                    raise UserError(f"{suite.path} cannot be run: {one_line(error)}") from None

    def _failures(self, suite: Suite, rows: pa.Table) -> Iterator[pa.Table]:
        measured = self._measured(suite, rows)
        if suite.is_about_each_value and not self.keeps_reports:
            distinct = {name: pc.unique(measured[name]) for name in suite.measures}
            if not validator.validate(suite.definition, distinct).unmet:
                return
        columns = dict(zip(measured.column_names, measured.columns, strict=True))
        outcome = validator.validate(suite.definition, columns, self.keeps_reports)
        if outcome.report:
            self.reports.append(outcome.report)
        for unmet in outcome.unmet:
            reason = unmet.description or f"it fails {unmet.name} in {suite.path.name}"
            if not unmet.is_critical:
                warn(f"{suite.path.name} warns: {unmet.description or unmet.name}")
            elif not unmet.rows:
                found = f" It found {one_line(unmet.observed)}." if unmet.observed is not None else ""
                raise UserError(
                    f"Nothing was loaded, because of the {suite.kind} as a whole: {reason}.{found}"
                )
            else:
                before, has_value, after = reason.partition("{value}")
                shown = [""] * len(unmet.rows)
                if has_value and unmet.column:
                    shown = (
                        measured[unmet.column].take(unmet.rows).cast(pa.string()).fill_null("").to_pylist()
                    )
                reasons = [before + value + after for value in shown]
                yield pa.table({"row": rows["row"].take(unmet.rows), "reason": reasons})

    def _measured(self, suite: Suite, rows: pa.Table) -> pa.Table:
        """The suite's measures, beside the rows' own columns unless it has no need of them."""
        own = [] if suite.is_about_each_value else [n for n in rows.column_names if n not in ("file", "row")]
        columns = {name: f'"{name}"' for name in own} | suite.measures
        with duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False}) as con:
            con.register("batch", rows)
            selected = ", ".join(f'{sql} as "{name}"' for name, sql in columns.items())
            query = f"select {selected} from (select *, ?::timestamp as checked_at from batch)"
            return con.sql(query, params=[self.now]).to_arrow_table()


@contextmanager
def checking(project: Project, now: datetime, docs_folder: Path | None) -> Iterator[Checker]:
    """A checker for one load. Data Docs are written at the end, above all if the load was refused."""
    checker = Checker(find_suites(project), now, keeps_reports=docs_folder is not None)
    try:
        yield checker
    finally:
        if docs_folder:
            _write_data_docs(checker, docs_folder)


def _write_data_docs(checker: Checker, folder: Path) -> None:
    if not checker.reports:
        warn(f"No rows were checked, so no Data Docs were written to {folder}.")
        return
    try:
        replace_files(
            folder,
            validator.call(data_docs.pages, checker.reports),
            ".fulltime-data-docs.json",
            "--data-docs",
        )
    except (UserError, OSError) as error:
        warn(f"The Data Docs were not written: {error}")


def find_suites(project: Project) -> list[Suite]:
    """Fulltime's own, then those in the project's `expectations` folder."""
    folders = [project.folder] if project.package == project.folder else [PROJECT_DIR, project.folder]
    paths = (path for folder in folders for path in sorted((folder / "expectations").glob("*.json")))
    return [_read(path) for path in paths]


def _read(path: Path) -> Suite:
    kinds = [kind for kind in _KINDS if kind in path.stem.lower()]
    if len(kinds) != 1:
        raise UserError(
            f"{path} must have either results or forecasts in its name, to say which rows it checks."
        )
    name = f"fulltime_{path.stem}" if path.parent.parent == PROJECT_DIR else path.stem
    try:
        suite = Suite(path, kinds[0], json.loads(path.read_bytes()) | {"name": name})
        _ = suite.measures, suite.is_about_each_value
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UserError(
            f"{path} is not a Great Expectations suite ({type(error).__name__}: {error})."
        ) from None
    return suite
