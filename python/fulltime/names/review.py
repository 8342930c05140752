"""What `fulltime teams` does: list pairs and leftovers, and check a pair that the user types."""

import difflib
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from fulltime.database import scalar
from fulltime.errors import UserError
from fulltime.ledger.append import append_aliases
from fulltime.names.alias import Alias
from fulltime.names.inference import play_at_once
from fulltime.names.pairing import Windows
from fulltime.names.spelling import resembles

COLUMNS = ("kind", "name", "status", "partner", "why")


def pairs_and_leftovers(con: Connection) -> list[tuple[Any, ...]]:
    """The pairs in force, then the names that are left, with their likely partners."""
    paired = con.execute(
        "select distinct kind, name, origin, paired_with, evidence from aliases "
        "where action = 'add' and is_active order by all"
    ).fetchall()
    clubs = dict(
        con.execute("select name_key, min(team) from internal.team_identities group by all").fetchall()
    )
    left = con.execute("select name, name_key, row_count, possible_clubs from unmatched_names order by all")
    unmatched = []
    for name, key, count, possible in left.fetchall():
        alike = [other for other in clubs if other != key and resembles(key, other)]
        closest = [clubs[other] for other in difflib.get_close_matches(key, alike, cutoff=0.3)]
        partners = list(dict.fromkeys([*(possible or []), *closest]))[:3]
        unmatched.append(
            ("team", name, "unmatched", "; ".join(partners), f"no match found for {count:,} row(s)")
        )
    return paired + unmatched


def count_unmatched(con: Connection) -> int:
    has_open_rows = scalar(con, _HAS_OPEN_ROWS)
    return scalar(con, "select count(*) from unmatched_names") if has_open_rows else 0


def record_pair(
    con: Connection, kind: str, name: str, partner: str, competition: str | None, windows: Windows
) -> Alias:
    alias = _typed_pair(con, kind, name, partner, competition, windows)
    append_aliases(con, [alias])
    return alias


def _typed_pair(
    con: Connection, kind: str, name: str, partner: str, competition: str | None, windows: Windows
) -> Alias:
    """The alias for a typed pair, refused where the names are unknown or are plainly two clubs."""
    if kind not in ("team", "competition"):
        raise UserError(f"A pair's kind is team or competition, not {kind}.")
    if _key(con, name) == _key(con, partner):
        raise UserError(f"{name} and {partner} already count as the same name.")
    if kind == "competition":
        for label in (name, partner):
            if not scalar(con, _COMPETITION, [_key(con, label)]):
                raise UserError(f"No results name a competition {label}. See the `competitions` mart.")
        return Alias(kind, name, partner, "typed", evidence="typed by the user")

    mine, theirs = _clubs(con, name), _clubs(con, partner, competition)
    if not theirs and (competition or not mine):
        raise UserError(f"No results name a club {partner}" + (f" in {competition}." if competition else "."))
    if len(theirs) > 1 or (not theirs and len(mine) > 1):
        where = ", ".join(sorted(found[2] for found in (theirs or mine).values()))
        raise UserError(f"That name means several clubs ({where}). Put it second, and add --in COMPETITION.")
    if any(one != other and play_at_once(con, one, other, windows) for one in mine for other in theirs):
        raise UserError(
            f"{name} and {partner} play within {windows.clash} days of each other, so they are two clubs."
        )
    where_used = next(iter(theirs.values()), (None, None))
    return Alias(
        kind,
        name,
        partner,
        "typed",
        paired_source=where_used[0],
        paired_competition=where_used[1],
        evidence="typed by the user",
    )


def record_undo(con: Connection, name: str, partner: str) -> Alias:
    """Cancel a pair, and keep it from being inferred again."""
    query = """
        select kind from (
            select kind, name_key, paired_key from internal.stg_aliases where action = 'add' and is_active
            union all
            select 'team', name_key, paired_key from internal.stg_known_renames
        )
        where list_sort([name_key, paired_key]) = list_sort([?, ?])
    """
    kind = scalar(con, query, [_key(con, name), _key(con, partner)])
    if kind is None:
        raise UserError(f"{name} is not paired with {partner}. `fulltime teams` lists the pairs.")
    alias = Alias(kind, name, partner, "typed", "undo", evidence="undone by the user")
    append_aliases(con, [alias])
    return alias


def _key(con: Connection, name: str) -> str:
    return scalar(con, "select internal.name_key(?)", [name])


def _clubs(con: Connection, name: str, competition: str | None = None) -> dict[int, tuple[str, str, str]]:
    """The clubs that results call by this name, each with a source, label and competition that does."""
    query = """
        select team_id, source, label, competition
        from internal.team_identities
        where name_key = $1 and ($2 is null or lower($2) in (lower(label), lower(competition)))
        order by row_count, source, label
    """
    return {
        team: tuple(where) for team, *where in con.execute(query, [_key(con, name), competition]).fetchall()
    }


_COMPETITION = "select count(*) from internal.competition_labels where $1 in (label_key, lower(competition))"
_HAS_OPEN_ROWS = """
    select exists (from internal.schedule_overlaps)
        or exists (from internal.schedules where source = 'forecasts' and may_be_open)
"""
