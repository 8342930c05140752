"""The last steps of a write, which are pairing names and building, and knowing whether they are owed.

Two things are kept in the warehouse. `warehouse_status` has a row only after a whole build, and says
what that build saw. `internal.paired_head` is the ledger's head when names were last paired.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from fulltime import clock
from fulltime.database import Row, fetch, scalar, table_names
from fulltime.dbt_runner import BuildError, parse, run_dbt
from fulltime.errors import warn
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
_SEED_ROWS = ["fqn:fulltime.results", "fqn:fulltime.forecasts"]


@dataclass
class Builder:
    """An open warehouse, and the project that builds it."""

    con: Connection
    path: Path
    project: Project
    paired: int = 0  # names that it has paired

    def prepare(self) -> None:
        """Create the tables that Python fills, without the user's models, which may be broken."""
        if not table_names(self.con) >= stored_tables().keys():
            run_dbt(self.project.without_users_models(), self.path, "run-operation", "prepare_warehouse")

    def warm_up(self) -> None:
        """Prepare, and parse the project now, while something else is waited for. A build reports failure."""
        self.prepare()
        with suppress(BuildError):
            parse(self.project, self.path)

    def is_current(self) -> bool:
        if self._is_pairing_owed() or not (status := self._status()):
            return False
        if status["expires_at"] and status["expires_at"] < clock.now():
            return False
        latest = "select (select hash from ledger.head), (select max(run_id) from model.runs)"
        return self.con.execute(latest).fetchall() == [(status["head_hash"], status["last_run_id"])]

    def catch_up(self) -> None:
        """Do whatever a write or an edit has left owing."""
        if not self.is_current():
            is_defined = self._status().get("project") == self.project.key
            if failure := self._build(self._is_pairing_owed(), _DEFINITIONS if is_defined else []):
                warn(failure)

    def rebuild_and_test(self) -> None:
        if failure := self._build(pair=True, unchanged=[]):
            raise BuildError(failure)
        with step("Testing the marts"):
            try:
                run_dbt(self.project, self.path, "test", "--select", "test_type:data")
            except BuildError as error:
                raise BuildError(f"The marts are built, but a test failed. {error}") from None

    def note_names_paired(self) -> None:
        self.con.execute("create or replace table internal.paired_head as select hash from ledger.head")

    def _is_pairing_owed(self) -> bool:
        tables = table_names(self.con)
        paired = scalar(self.con, "from internal.paired_head") if "internal.paired_head" in tables else None
        return "ledger.head" in tables and scalar(self.con, "select hash from ledger.head") != paired

    def _status(self) -> Row:
        """The row of `warehouse_status`, unless another release wrote it or the project was edited since."""
        if "main.warehouse_status" not in table_names(self.con):
            return {}
        status = next(iter(fetch(self.con, "from main.warehouse_status")), {})
        if status.get("version") != self.project.settings["fulltime_version"]:
            return {}
        is_edited = self.project.changed_at() > status["defined_at"].replace(tzinfo=UTC).timestamp()
        return {} if is_edited else status

    def _build(self, pair: bool, unchanged: list[str]) -> str | None:
        """Build Fulltime's models and the user's. Returns what went wrong, if only the user's did."""
        try:
            self._build_all(pair, unchanged)
        except BuildError as error:
            if not self.is_current():
                if self.project.package == self.project.folder:
                    raise BuildError(f"The build failed. {error}") from None
                # One model that does not parse stops the user's whole project.
                self.project = self.project.without_users_models()
                self._build(pair, [])
            return f"Fulltime's marts are up to date, but not all of your own dbt models. {error}"
        return None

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
            self._run_models("fqn:*", unchanged + ([_EVIDENCE] if pair else []))

    def _pair_names(self, unchanged: list[str]) -> None:
        """Build the evidence and pair names in turn: a pair joins matches, which may bring more evidence."""
        from fulltime.ledger.append import append_aliases
        from fulltime.names.inference import infer_aliases
        from fulltime.names.pairing import Windows

        self._run_models(_EVIDENCE, unchanged)
        for _ in range(_PAIRING_ROUNDS):
            if not (aliases := infer_aliases(self.con, Windows.of(self.project.settings))):
                break
            append_aliases(self.con, aliases)
            self.paired += len(aliases)
            self._run_models(_EVIDENCE, _DEFINITIONS)
        self.note_names_paired()

    def _run_models(self, select: str, excluded: list[str]) -> None:
        arguments = ["build", "--resource-type", "seed", "model", "snapshot", "--select", select]
        arguments += ["--exclude", *excluded] if excluded else []
        identity = {"fulltime_now": str(clock.now()), "fulltime_project": self.project.key}
        run_dbt(self.project, self.path, *arguments, **self.project.extra_vars, **identity)
