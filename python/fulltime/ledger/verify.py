"""Recomputing the hash chain."""

from dataclasses import dataclass
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection as Connection

from fulltime.errors import UserError
from fulltime.ledger import GENESIS, format_1, format_2
from fulltime.ledger.hashing import read_blocks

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
        hashes = _hashes(con, loads)
        heads = con.execute("select format_version, load_id, hash from ledger.head").fetchall()
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        return Verification([], [f"the ledger's tables were altered: {str(error).splitlines()[0]}"])

    problems = []
    previous: dict[str, Any] = {"load_id": 0, "hash": GENESIS}
    for load in loads:
        name = f"load {load['load_id']}" + (f" ({load['file_name']})" if load["file_name"] else "")
        if load["hash"] != hashes.pop(load["load_id"], None):
            problems.append(f"{name} was altered: it no longer gives its hash")
        if load["load_id"] > previous["load_id"] + 1:
            problems.append(f"load {previous['load_id'] + 1} is missing")
        elif load["previous_hash"] != previous["hash"]:
            problems.append(f"{name} does not follow load {previous['load_id']}")
        previous = load
    problems += [f"load {load_id} has rows but no entry in the chain" for load_id in sorted(hashes)]
    if heads != [(load["format_version"], load["load_id"], load["hash"]) for load in loads[-1:]]:
        last = max([previous["load_id"], *(load_id for _, load_id, _ in heads)])
        problems.append(f"load {last} is not where the chain ends: it was removed, added or rewritten")
    return Verification(loads, problems)


def _hashes(con: Connection, loads: list[dict[str, Any]]) -> dict[int, str | None]:
    """The hash that each load now gives, by its own format. None where rows have no load."""
    is_format_1 = "load_id in (select load_id from ledger.loads where format_version = 1)"
    with read_blocks(con, is_format_1) as blocks:
        columns = format_1.column_digests(blocks)
    with read_blocks(con, f"not {is_format_1}") as blocks:
        parts = format_2.hash_parts(blocks)
    first_salt = next((load["salt"] for load in loads if load.get("salt")), "")
    hashes: dict[int, str | None] = dict.fromkeys(parts)
    for load in loads:
        if load["format_version"] == 1:
            hashes[load["load_id"]] = format_1.load_hash(load, columns.get(load["load_id"], {}))
        else:
            hashes[load["load_id"]] = format_2.load_hash(load, parts.get(load["load_id"], {}), first_salt)
    return hashes
