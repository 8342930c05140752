"""The rows that every reader produces, whatever the file looked like."""

import pyarrow as pa

from fulltime.schema import source, stored_tables

OUTCOMES = ("home", "draw", "away")
SIDES = ("home", "away")

_TYPES = {"text": pa.string(), "integer": pa.int32(), "date": pa.date32(), "timestamp": pa.timestamp("us")}


def _schema(table: str) -> pa.Schema:
    """A ledger table's columns. In place of its numbers stands `file`, an index into the files being read."""
    columns = [c for c in stored_tables()[f"ledger.{table}"] if c["name"] not in ("row_id", "load_id")]
    types = {c["name"]: _TYPES.get(c["data_type"]) or pa.type_for_alias(c["data_type"]) for c in columns}
    return pa.schema({"file": pa.int32(), **types})


SCHEMAS = {table: _schema(table) for table in ("results", "forecasts", "rejected")}
RESULTS, FORECASTS, REJECTED = SCHEMAS.values()

_MARKET_OF = {
    c["name"]: c["config"]["meta"]["market"] for c in stored_tables()["ledger.results"] if "config" in c
}
PRICES = tuple(_MARKET_OF)
# Each market's prices, which are valid or invalid together.
MARKETS = {market: tuple(p for p in PRICES if _MARKET_OF[p] == market) for market in _MARKET_OF.values()}
VALID_BOOK = source("ledger")["config"]["meta"]["valid_book"]
HANDICAP_LINES = tuple(name for name in RESULTS.names if name in MARKETS)
STATISTICS = tuple(
    f.name for f in RESULTS if f.type == pa.float64() and f.name not in PRICES + HANDICAP_LINES
)
