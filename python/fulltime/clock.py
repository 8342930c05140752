"""The ledger's clock. No option or environment variable sets it."""

from datetime import UTC, datetime


def now() -> datetime:
    """The time in UTC, without a zone, as every timestamp in the warehouse is stored."""
    return datetime.now(UTC).replace(tzinfo=None)
