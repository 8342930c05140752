"""The append-only, hash-chained record. Its tables are declared in macros/storage/ledger.sql."""

ROW_TABLES = ("results", "forecasts", "aliases", "rejected")
GENESIS = "0" * 64
