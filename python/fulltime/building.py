"""The last steps of a write (pair names, build, note what changed), and knowing whether they are owed.

Two things are kept in the warehouse. `warehouse_status` has a row only after a whole build, and says
what that build saw. `internal.finished_head` is the ledger's head when those steps were last done.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from fulltime import clock
from fulltime.database import Row, column_names, fetch, scalar, table_names
from fulltime.dbt_runner import BuildError, parse, run_dbt
from fulltime.errors import UserError, warn
from fulltime.ledger.timekeeping import check_clock
from fulltime.progress import step
from fulltime.project import Project, release_in
from fulltime.schema import stored_tables

_PAIRING_ROUNDS = 4
_EVIDENCE = "+exposure:fulltime.name_pairing"
# What only an edit to the project can change.
_DEFINITIONS = [
    "+warehouse_status,config.materialized:view",
    "package:fulltime,resource_type:seed",
    "package:fulltime,stg_seed_*",
]
# What a new note changes. The restatements already count what it says.
_AFTER_NOTES = ["package:fulltime,stg_loads", "package:fulltime,warehouse_status"]
_SEED_ROWS = ["fqn:fulltime.results", "fqn:fulltime.forecasts"]


def is_prepared(con: Connection) -> bool:
    """Whether the file has every table and column that Python fills."""
    tables = stored_tables().items()
    return column_names(con) >= {
        f"{table}.{column['name']}" for table, columns in tables for column in columns
    }


@dataclass
class Builder:
    """An open warehouse, and the project that builds it."""

    con: Connection
    path: Path
    project: Project
    paired: int = 0  # names that it has paired

    def prepare(self) -> None:
        """Create or upgrade the tables that Python fills, without the user's models, which may be broken."""
        if not is_prepared(self.con):
            run_dbt(self.project.without_users_models(), self.path, "run-operation", "prepare_warehouse")

    def is_current(self) -> bool:
        return not self._is_unfinished() and self._is_built()

    def begin_write(self, build: bool = True) -> None:
        """Before anything is appended, put on the record what the warehouse has been saying."""
        from fulltime.ledger.notes import may_hold_live_forecasts

        check_clock(self.con)
        self.prepare()
        if build:
            # Parsing now overlaps with whatever else is starting up. A build reports its failure.
            with suppress(BuildError):
                parse(self.project, self.path)
        if not may_hold_live_forecasts(self.con):
            return
        if build or self._has_format_1_head():
            # The write that is coming may be the cure for whatever stops the build.
            with suppress(UserError):
                self.catch_up()
        # Plain dbt notes nothing, and nor does a format 1 ledger until it is written to.
        if self._is_built():
            is_finished = not self._is_unfinished()
            self._note_changes()
            if is_finished:
                self.mark_finished()

    def catch_up(self, is_restored: bool = False) -> None:
        """Do whatever a write or an edit has left owing. A restored ledger keeps its head."""
        if is_restored:
            self.mark_finished()
        if not self.is_current():
            is_defined = self._status().get("project") == self.project.key
            unchanged = _DEFINITIONS if is_defined else []
            if failure := self._build(self._is_unfinished(), unchanged, note=not is_restored):
                warn(failure)

    def rebuild_and_test(self) -> None:
        if failure := self._build(pair=True, unchanged=[]):
            raise BuildError(failure)
        with step("Testing the marts"):
            try:
                run_dbt(self.project, self.path, "test", "--select", "test_type:data")
            except BuildError as error:
                raise BuildError(f"The marts are built, but a test failed. {error}") from None

    def mark_finished(self) -> None:
        self.con.execute("create or replace table internal.finished_head as select hash from ledger.head")

    def _is_unfinished(self) -> bool:
        tables = table_names(self.con)
        finished = (
            scalar(self.con, "from internal.finished_head") if "internal.finished_head" in tables else None
        )
        return "ledger.head" in tables and scalar(self.con, "select hash from ledger.head") != finished

    def _has_format_1_head(self) -> bool:
        return scalar(self.con, "select format_version from ledger.head") == 1

    def _is_built(self) -> bool:
        status = self._status()
        if not status or (status["expires_at"] and status["expires_at"] < clock.now()):
            return False
        latest = "select (select hash from ledger.head), (select max(run_id) from model.runs)"
        return self.con.execute(latest).fetchall() == [(status["head_hash"], status["last_run_id"])]

    def _note_changes(self) -> None:
        from fulltime.ledger.notes import append_notes

        if append_notes(self.con):
            self._run_models(_AFTER_NOTES, [])

    def _status(self) -> Row:
        """The row of `warehouse_status`, unless another release wrote it or the project was edited since."""
        if "main.warehouse_status" not in table_names(self.con):
            return {}
        status = next(iter(fetch(self.con, "from main.warehouse_status")), {})
        if status.get("version") != self.project.settings["fulltime_version"]:
            return {}
        is_edited = self.project.changed_at() > status["defined_at"].replace(tzinfo=UTC).timestamp()
        return {} if is_edited else status

    def _build(self, pair: bool, unchanged: list[str], note: bool = True) -> str | None:
        """Build Fulltime's models and the user's. Returns what went wrong, if only the user's did."""
        failure = None
        try:
            self._build_all(pair, unchanged)
        except BuildError as error:
            if not self._is_built():
                if self.project.package == self.project.folder:
                    raise BuildError(f"The build failed. {error}") from None
                # One model that does not parse stops the user's whole project.
                self.project = self.project.without_users_models()
                self._build(pair, [], note)
            failure = f"Fulltime's marts are up to date, but not all of your own dbt models. {error}"
        if note and not self._has_format_1_head():
            self._note_changes()
        self.mark_finished()
        return failure

    def _build_all(self, pair: bool, unchanged: list[str]) -> None:
        project = self.project
        if release_in(project.package) != project.settings["fulltime_version"]:
            raise BuildError(
                f"{project.package} is missing, or is another release. Run `fulltime init` there."
            )
        if "internal.stg_sample" in table_names(self.con) and project.has_sample_seeds():
            # If there are own rows, dbt loaded them from another copy of the project.
            has_own_rows = scalar(self.con, "select has_own_seed_rows from internal.stg_sample")
            unchanged = unchanged + (_SEED_ROWS if has_own_rows else [])
        if pair:
            with step("Resolving matches and names"):
                self._pair_names(unchanged)
        with step("Building the marts"):
            self._run_models(["fqn:*"], unchanged + ([_EVIDENCE] if pair else []))

    def _pair_names(self, unchanged: list[str]) -> None:
        """Build the evidence and pair names in turn: a pair joins matches, which may bring more evidence."""
        from fulltime.ledger.append import append_aliases
        from fulltime.names.inference import infer_aliases
        from fulltime.names.pairing import Windows

        self._run_models([_EVIDENCE], unchanged)
        for _ in range(_PAIRING_ROUNDS):
            if not (aliases := infer_aliases(self.con, Windows.of(self.project.settings))):
                break
            append_aliases(self.con, aliases)
            self.paired += len(aliases)
            self._run_models([_EVIDENCE], _DEFINITIONS)

    def _run_models(self, selected: list[str], excluded: list[str]) -> None:
        arguments = ["build", "--resource-type", "seed", "model", "snapshot", "--select", *selected]
        arguments += ["--exclude", *excluded] if excluded else []
        identity = {"fulltime_now": str(clock.now()), "fulltime_project": self.project.key}
        run_dbt(self.project, self.path, *arguments, **self.project.extra_vars, **identity)
