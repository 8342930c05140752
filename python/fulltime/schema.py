"""The tables that Python fills, as the dbt project's sources declare them."""

from functools import cache
from typing import Any

from fulltime.project import PROJECT_DIR, read_yaml

Declaration = dict[str, Any]


@cache
def source(name: str) -> Declaration:
    """`ledger` or `model`."""
    return read_yaml(PROJECT_DIR / "models" / "staging" / f"_{name}.yml")["sources"][0]


def stored_tables() -> dict[str, list[Declaration]]:
    """The columns of each table, by a name like `ledger.results`."""
    return {
        f"{name}.{t['name']}": t["columns"] for name in ("ledger", "model") for t in source(name)["tables"]
    }
