"""Recomputing the hash chain."""

from dataclasses import dataclass
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection as Connection

from fulltime.errors import UserError
from fulltime.ledger import GENESIS
from fulltime.ledger.digest import column_digests, load_hash

_SHORTEST_HEAD = 12


@dataclass(frozen=True)
class Verification:
    loads: list[dict[str, Any]]
    problems: list[str]

    def __repr__(self) -> str:
        return f"Verification(head={self.head!r}, problems={self.problems})"

    @property
    def head(self) -> str:
        return self.loads[-1]["hash"] if self.loads else GENESIS

    def load_with(self, head: str) -> dict[str, Any] | None:
        """The load whose hash is, or starts with, `head`."""
        return next((load for load in self.loads if load["hash"].startswith(head.strip().lower())), None)


def verify_or_refuse(con: Connection, head: str | None) -> Verification:
    if head is not None and len(head.strip()) < _SHORTEST_HEAD:
        raise UserError(f"--head needs at least the first {_SHORTEST_HEAD} characters of the hash.")
    checked = verify(con)
    if checked.problems:
        raise UserError("\n  ".join(["The ledger has been altered:", *checked.problems]))
    if head and not GENESIS.startswith(head) and not checked.load_with(head):
        raise UserError(f"No load has the hash {head}: this is another ledger, or it was rewritten.")
    return checked


def verify(con: Connection) -> Verification:
    try:
        loads = con.sql("from ledger.loads order by load_id").to_arrow_table().to_pylist()
        digests = column_digests(con)
        heads = con.execute("select format_version, load_id, hash from ledger.head").fetchall()
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        return Verification([], [f"the ledger's tables were altered: {str(error).splitlines()[0]}"])

    problems = []
    previous: dict[str, Any] = {"load_id": 0, "hash": GENESIS}
    for load in loads:
        name = f"load {load['load_id']}" + (f" ({load['file_name']})" if load["file_name"] else "")
        if load["hash"] != load_hash(load, digests.pop(load["load_id"], {})):
            problems.append(f"{name} was altered: it no longer gives its hash")
        if load["load_id"] > previous["load_id"] + 1:
            problems.append(f"load {previous['load_id'] + 1} is missing")
        elif load["previous_hash"] != previous["hash"]:
            problems.append(f"{name} does not follow load {previous['load_id']}")
        previous = load
    problems += [f"load {load_id} has rows but no entry in the chain" for load_id in sorted(digests)]
    if heads != [(load["format_version"], load["load_id"], load["hash"]) for load in loads[-1:]]:
        last = max([previous["load_id"], *(load_id for _, load_id, _ in heads)])
        problems.append(f"load {last} is not where the chain ends: it was removed, added or rewritten")
    return Verification(loads, problems)
