"""The append-only, hash-chained record. Its tables are declared in macros/storage/ledger.sql."""

ROW_TABLES = ("results", "forecasts", "aliases", "rejected")
GENESIS = "0" * 64
RETRACTED = "(select retracts_load_id from ledger.loads where retracts_load_id is not null)"
