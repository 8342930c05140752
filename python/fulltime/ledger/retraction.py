"""Withdrawing a load."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection as Connection

from fulltime.database import first_column, scalar, transaction
from fulltime.errors import UserError
from fulltime.ledger import RETRACTED
from fulltime.ledger.append import Load, next_load_id, seal, stated
from fulltime.ledger.notes import count_restated

# Matches and clubs that later loads also list keep the keys that they may have had from the one withdrawn.
_HAND_ON_KEYS = """
    insert into model.kept_keys (load_id, kind, holder_id, kept_key)
    select distinct $retraction, kind, holder_id, held_key from internal.key_holders
    qualify load_id > $withdrawn and bool_or(load_id = $withdrawn) over (partition by kind, held_key)
"""


@dataclass(frozen=True)
class Retracted:
    kept_forecasts: int  # live ones whose matches have kicked off, or that a later load gave too
    restated: int  # live forecasts that the retraction restated
    files_to_load_again: list[str]  # later ones, of format 1, that may only have repeated its rows


def append_retraction(con: Connection, load_id: int, reason: str, hand_on_keys: bool) -> None:
    """Handing on keys needs marts that are up to date."""
    kind = scalar(con, "select kind from ledger.loads where load_id = ?", [load_id])
    if kind is None:
        raise UserError(f'There is no load {load_id}. `fulltime sql "select * from loads"` lists them.')
    if kind == "retraction":
        raise UserError(f"Load {load_id} is a retraction, which stands. Load its file again instead.")
    if kind in ("settlement", "clock"):
        raise UserError(f"Load {load_id} is the ledger's own {kind} entry, which stands. Check the number.")
    if scalar(con, "select count(*) from ledger.loads where retracts_load_id = ?", [load_id]):
        raise UserError(f"Load {load_id} is already retracted.")
    reason = stated(reason, "--reason")
    with transaction(con):
        retraction = Load(next_load_id(con), "retraction", retracts_load_id=load_id, reason=reason)
        if hand_on_keys:
            con.execute(_HAND_ON_KEYS, {"retraction": retraction.load_id, "withdrawn": load_id})
        seal(con, [retraction])


def aftermath(con: Connection, load_id: int) -> Retracted:
    retraction_id = scalar(con, "select load_id from loads where retracts_load_id = ?", [load_id])
    query = "select count(*) from forecast_record where load_id = ? and status != 'retracted'"
    return Retracted(
        scalar(con, query, [load_id]), count_restated(con, retraction_id), _files_relying_on(con, load_id)
    )


def _files_relying_on(con: Connection, load_id: int) -> list[str]:
    """Format 1 left known rows out without saying which, so they may have been this load's."""
    query = f"""
        select distinct later.file_name from ledger.loads as later
        inner join ledger.loads as withdrawn on later.source = withdrawn.source
        where withdrawn.load_id = ? and later.load_id > withdrawn.load_id and later.rows_known > 0
            and later.kind = 'file' and later.format_version = 1 and later.load_id not in {RETRACTED}
        order by all
    """
    return first_column(con, query, [load_id])
