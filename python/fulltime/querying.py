"""Running a user's query, which may read but never write or reach the network."""

import glob
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection as Connection

from fulltime.database import scalar
from fulltime.errors import UserError

_READERS = (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN)


@contextmanager
def read_only_query(con: Connection, query: str, parameters: Any = None) -> Iterator[Connection]:
    """The query's result. `con` is read-only, and stays shut off from the outside afterwards."""
    try:
        statements = con.extract_statements(query)
        if len(statements) != 1 or statements[0].type not in _READERS:
            raise UserError("`fulltime sql` is read-only and runs one query. Give it a single SELECT.")
        # A SELECT or an EXPLAIN can hold a COPY, so its kind proves nothing. DuckDB itself has to refuse.
        if not scalar(con, "select current_setting('lock_configuration')"):
            con.execute("set allowed_paths = ?", [_files_to_read(query)])
            con.execute("set enable_external_access = false; set lock_configuration = true")
        yield con.execute(query, parameters)
    except duckdb.PermissionException:
        raise UserError(
            "`fulltime sql` writes no file and reaches no network. "
            "It reads the warehouse, and local files that the query names in quotes."
        ) from None
    except duckdb.Error as error:
        raise UserError(str(error)) from None


def _files_to_read(query: str) -> list[str]:
    """Those that exist. DuckDB would also let them be written, so a query that says COPY gets none."""
    quoted = r"'((?:[^']|'')*)'"
    if re.search(r"\bcopy\b", re.sub(quoted, "", query), re.IGNORECASE):
        return []
    names = (text.replace("''", "'") for text in re.findall(quoted, query))
    return [path for name in names if (found := glob.glob(name)) for path in (name, *found)]  # noqa: PTH207
