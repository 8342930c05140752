"""Noting what the warehouse says of live forecasts, so that `restatements` can show any later change."""

from duckdb import DuckDBPyConnection as Connection

from fulltime.database import scalar
from fulltime.ledger.append import append_rows


def append_notes(con: Connection) -> bool:
    """Append what has changed since the last notes, if anything. The marts must be built at the head."""
    notes = {
        table: con.sql(f"from internal.new_{table} order by all").to_arrow_table()
        for table in ("target_notes", "forecast_notes")
    }
    if has_changed := any(rows.num_rows for rows in notes.values()):
        append_rows(con, "settlement", **notes)
    return has_changed


def count_restated(con: Connection, first_load: int) -> int:
    """The live forecasts that this load or a later one restated."""
    return scalar(con, "select count(distinct row_id) from restatements where load_id >= ?", [first_load])


def may_hold_live_forecasts(con: Connection) -> bool:
    """A quick answer without the marts. It errs towards yes."""
    query = """
        select exists (
            from ledger.forecasts inner join ledger.loads using (load_id)
            where recorded_at < coalesce(kickoff_date, made_at) + interval 1 month
        )
    """
    return scalar(con, query)
