"""The append-only, hash-chained record. Its tables are declared in models/staging/_ledger.yml."""

FORMAT_VERSION = 2
GENESIS = "0" * 64
RETRACTED = "(select retracts_load_id from ledger.loads where retracts_load_id is not null)"
