"""What `fulltime forecasters` records, and finding a forecaster by any of its names."""

from difflib import get_close_matches

from duckdb import DuckDBPyConnection as Connection

from fulltime.database import first_column, scalar
from fulltime.errors import UserError

_BUILT_IN = ("base_rate", "elo", "dixon_coles", "market", "market_closing", "meta", "meta_blind")
_LONGEST_NAME = 200
_STORED = "select forecaster from forecasters union select forecaster from model.backtest order by all"


def current_name(con: Connection, name: str) -> str:
    """The name that the marts use for this one, or this one if they know of no such forecaster."""
    query = """
        select forecaster from internal.forecaster_spellings
        where internal.forecaster_key($1) in (name_key, internal.forecaster_key(forecaster))
        order by forecaster = $1 desc, spelling = $1 desc, forecaster
    """
    return scalar(con, query, [name]) or name


def record_merge(con: Connection, name: str, into: str) -> int:
    name, into = _own(con, _stored(con, name)), _own(con, " ".join(into.split()))
    if not 0 < len(into.encode()) <= _LONGEST_NAME:
        raise UserError(f"A forecaster's name has from 1 to {_LONGEST_NAME} bytes.")
    # Another spelling of someone else means them. Another spelling of its own is a new way to write it.
    into = into if (known := current_name(con, into)) == name else known
    if into == name:
        raise UserError(f"{name} goes by that name already.")
    return _record(con, "merge", name, into)


def record_split(con: Connection, name: str) -> int:
    query = """
        select count(*) from internal.forecaster_spellings as one
        inner join internal.forecaster_spellings as other using (name_key, forecaster)
        where one.spelling = ? and other.spelling != one.spelling
    """
    if not scalar(con, query, [name]):
        raise UserError(
            f"{name} is not one of several spellings of a name. To undo a merge, retract its load."
        )
    return _record(con, "split", name)


def record_hiding(con: Connection, name: str) -> int:
    name = _stored(con, name)
    if scalar(con, "select is_hidden from internal.forecaster_spellings where forecaster = ?", [name]):
        raise UserError(f"{name} is hidden already.")
    return _record(con, "hide", name)


def _record(con: Connection, action: str, name: str, into: str | None = None) -> int:
    import pyarrow as pa

    from fulltime.ledger.append import append_rows

    decision = pa.Table.from_pylist([{"action": action, "name": name, "merged_into": into}])
    return append_rows(con, "forecaster", forecasters=decision)


def _stored(con: Connection, name: str) -> str:
    known = first_column(con, _STORED)
    if (current := current_name(con, name.strip())) not in known:
        hint = f" Did you mean {nearest[0]}?" if (nearest := get_close_matches(name, known, n=1)) else ""
        raise UserError(f"No forecasts by {name} are stored.{hint} `fulltime forecasters` lists the names.")
    return current


def _own(con: Connection, name: str) -> str:
    key = scalar(con, "select internal.forecaster_key(?)", [name])
    if key in _BUILT_IN or key.startswith("meta+"):
        raise UserError(f"{name} is the name of a built-in forecaster, which cannot be merged with another.")
    return name
