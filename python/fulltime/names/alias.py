"""An entry of `ledger.aliases`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Alias:
    """`name` and `paired_with` are one. A null source or competition means wherever that name is used."""

    kind: str  # team or competition
    name: str
    paired_with: str
    origin: str = "inferred"  # or typed
    action: str = "add"  # or undo
    source: str | None = None
    competition: str | None = None
    paired_source: str | None = None
    paired_competition: str | None = None
    evidence: str | None = None
