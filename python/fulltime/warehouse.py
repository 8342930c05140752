"""The connection to the warehouse file, and running dbt on it."""

import hashlib
import os
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import duckdb
import platformdirs
from duckdb import DuckDBPyConnection as Connection

from fulltime.errors import UserError
from fulltime.project import PROJECT_DIR

LOCK_WAIT_SECONDS = 6.0
FORMAT_VERSION = 1
_SCHEMAS = ("ledger", "model", "internal", "main", "system", "temp")


def database_path() -> Path:
    path = Path(os.environ.get("FULLTIME_DB") or "fulltime.duckdb").expanduser().absolute()
    if path.name.split(".")[0].lower() in _SCHEMAS:
        raise UserError(f"A warehouse cannot be called {path.name}, like one of its schemas. Rename it.")
    return path


@contextmanager
def connect(read_only: bool = False, create: bool = True) -> Iterator[Connection]:
    """Open the warehouse. A writer holds the lock until the block ends, through any dbt run inside it.

    Without `create`, a warehouse that does not exist yet is stood in for by an empty one in memory.
    """
    path = database_path()
    if read_only and not path.exists():
        raise UserError(f"There is no warehouse at {path}. Run `fulltime load`, or set FULLTIME_DB.")
    con = _open(path, read_only) if create or path.exists() else duckdb.connect(config=_config())
    try:
        con.execute("set enable_progress_bar = false")
        _check_format(con)
        if not read_only:
            _create_storage(con)
        yield con
        if not read_only:
            # A copy of the file alone, without its write-ahead log, is then complete.
            con.execute("checkpoint")
    finally:
        con.close()


@contextmanager
def transaction(con: Connection, keep: bool = True) -> Iterator[None]:
    con.begin()
    try:
        yield
    except BaseException:
        with suppress(duckdb.Error):
            con.rollback()
        raise
    con.execute("commit" if keep else "rollback")


def scalar(con: Connection, query: str, parameters: Any = None) -> Any:
    """The first value of the query's first row, or None if it has no rows."""
    rows = con.execute(query, parameters).fetchall()
    return rows[0][0] if rows else None


def has_table(con: Connection, schema: str, table: str) -> bool:
    query = "select count(*) from duckdb_tables() where schema_name = ? and table_name = ?"
    return scalar(con, query, [schema, table]) > 0


def run_dbt(*arguments: str) -> None:
    """Run a dbt command on the warehouse, in this process."""
    _invoke(arguments, parse_project())


def parse_project() -> Any:
    """dbt's manifest, which takes seconds the first time and is then kept."""
    return _manifest(database_path().name)


@cache
def _manifest(_file_name: str) -> Any:
    return _invoke(["parse"], None)


def _invoke(arguments: Sequence[str], manifest: Any) -> Any:
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner

    path = database_path()
    key = hashlib.sha256(f"{PROJECT_DIR}\n{path.name}".encode()).hexdigest()[:16]
    folder = platformdirs.user_cache_path("fulltime") / key
    options = [
        *("--project-dir", str(PROJECT_DIR), "--profiles-dir", str(PROJECT_DIR), "--target", "duckdb"),
        *("--target-path", str(folder), "--log-path", str(folder)),
        *("--log-level", "none", "--log-level-file", "none"),
        *("--no-send-anonymous-usage-stats", "--no-write-json", "--no-version-check"),
    ]
    try:
        # dbt parses afresh whenever the profile's path changes, so it is given the bare file name.
        with chdir(path.parent), _environment("FULLTIME_DB", path.name):
            outcome = dbtRunner(manifest).invoke([*arguments, *options])
    finally:
        DuckDBConnectionManager.close_all_connections()
    if not outcome.success:
        results = getattr(outcome.result, "results", [])
        causes = [f"{r.node.name}: {r.message}" for r in results if r.status in ("error", "fail")]
        raise UserError("The build failed. " + ("\n".join(causes[:3]) or str(outcome.exception)))
    return outcome.result


def _config() -> dict[str, Any]:
    """The same as config_options in profiles.yml, so that dbt shares the open database and its lock."""
    return {
        "storage_compatibility_version": "v1.0.0",
        "autoinstall_known_extensions": False,
        "TimeZone": "UTC",
        "memory_limit": os.environ.get("FULLTIME_MEMORY", "4GB"),
    }


def _open(path: Path, read_only: bool) -> Connection:
    deadline = time.monotonic() + LOCK_WAIT_SECONDS
    while True:
        try:
            return duckdb.connect(str(path), read_only=read_only, config=_config())
        except duckdb.Error as error:
            if "lock" not in str(error).lower().replace("block", ""):
                raise UserError(f"Cannot open the warehouse: {error}") from None
            if time.monotonic() > deadline:
                holder = re.search(r"held in (.+? \(PID \d+\)|PID \d+)", str(error))
                raise UserError(
                    f"{path.name} is in use by {holder[1] if holder else 'another process'}. "
                    "Close it or let it finish, then try again."
                ) from None
            time.sleep(0.2)


def _check_format(con: Connection) -> None:
    if not has_table(con, "ledger", "head"):
        return
    version = scalar(con, "select max(format_version) from ledger.head") or FORMAT_VERSION
    if version > FORMAT_VERSION:
        raise UserError(
            f"This ledger has format {version}, and this Fulltime reads up to {FORMAT_VERSION}. Upgrade it."
        )


def _create_storage(con: Connection) -> None:
    with transaction(con):
        for macro in sorted((PROJECT_DIR / "macros" / "storage").glob("*.sql")):
            con.execute("\n".join(macro.read_text(encoding="utf-8").splitlines()[1:-1]))


@contextmanager
def _environment(name: str, value: str) -> Iterator[None]:
    before = os.environ.get(name)
    os.environ[name] = value
    try:
        yield
    finally:
        del os.environ[name]
        if before is not None:
            os.environ[name] = before
