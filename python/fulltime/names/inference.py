"""Finding new aliases in the `listings` model."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from fulltime.names.alias import Alias
from fulltime.names.pairing import ACTIVE_DAYS, UNDATED_DAYS, Fixtures, Pair, Row, pair_names
from fulltime.warehouse import scalar

_ROW = """
    source, label, competition, country, listed_date - date '1970-01-01' as day, home_name, away_name,
    home_key, away_key, home_teams, away_teams, score, {match_id}, is_undated
"""


@dataclass(frozen=True)
class _Listing:
    """One source's (or one of the user's files') rows under one competition label."""

    rank: int
    source: str
    label: str
    competition: str | None
    country: str | None
    squad: str
    is_known: bool
    first_date: date
    last_date: date
    may_be_open: bool

    def may_repeat(self, other: "_Listing") -> bool:
        """Could this listing's matches be the other's, under different names?"""
        return (
            other.rank < self.rank
            and other.source != "forecasts"
            and (self.competition == other.competition or not (self.is_known and other.is_known))
            and (self.country == other.country or None in (self.country, other.country))
            and (self.squad == other.squad or "" in (self.label, other.label))
            and (other.first_date - self.last_date).days <= UNDATED_DAYS
            and (self.first_date - other.last_date).days <= 3
        )


def infer_aliases(con: Connection) -> list[Alias]:
    """The aliases that the loaded fixtures support and the ledger does not hold yet."""
    if scalar(con, "select is_shown from internal.stg_sample"):
        return []
    held = con.execute(
        "select kind, name, source, competition, paired_with from internal.stg_aliases where is_active"
    ).fetchall()
    found = [*_team_aliases(con), *_competition_aliases(con)]
    new = {(a.kind, a.name, a.source, a.competition, a.paired_with): a for a in found}
    return [alias for key, alias in new.items() if key not in set(held)]


def play_at_once(con: Connection, one: int, other: int) -> bool:
    """Does any one file list both clubs within 2 days? Then they are two clubs."""
    query = """
        with days as (
            select load_id, kickoff_date, unnest([home_team_id, away_team_id]) as team_id
            from internal.match_rows
            where home_team_id in ($1, $2) or away_team_id in ($1, $2)
        )
        select count(*) > 0 from days as one inner join days as other using (load_id)
        where one.team_id = $1 and other.team_id = $2 and abs(one.kickoff_date - other.kickoff_date) <= 2
    """
    return scalar(con, query, [one, other])


def _team_aliases(con: Connection) -> Iterator[Alias]:
    listings = [_Listing(*row) for row in con.execute("from internal.listing_spans order by all").fetchall()]
    targets = {
        listing: others
        for listing in listings
        if listing.may_be_open and (others := [other for other in listings if listing.may_repeat(other)])
    }
    if not targets:
        return
    undone = set(con.execute(_UNDONE).fetchall())
    rows, fixtures = _read_rows(con, targets)
    seen = set()
    for listing, others in targets.items():
        own_rows = rows[listing.rank, listing.label]
        if all(row.match_id for row in own_rows):
            continue
        for source in dict.fromkeys(other.source for other in others):
            theirs = {(other.rank, other.label) for other in others if other.source == source}
            pairs = pair_names(own_rows, Fixtures(f for key in sorted(theirs) for f in fixtures[key]), undone)
            for pair in pairs:
                # The steadiest source that can name a club does, once for all of a country's divisions.
                name = (listing.source, listing.country or listing.label, pair.row.keys[pair.side])
                if name not in seen and not _joins_two_clubs(con, pair):
                    seen.add(name)
                    yield _alias(pair)


def _read_rows(con: Connection, targets: dict[_Listing, list[_Listing]]) -> tuple[dict[Any, list[Row]], ...]:
    """The listings' own rows, and their targets' matches, around the days that have an open row."""

    def read(listings: set[_Listing], match_id: str, condition: str) -> dict[Any, list[Row]]:
        query = f"""
            select rank, {_ROW.format(match_id=match_id)} from internal.listings
            semi join (select unnest($1) as rank, unnest($2) as label) using (rank, label)
            where {condition}
            order by listed_date, home_name, away_name
        """
        grouped = defaultdict(list)
        parameters = [[listing.rank for listing in listings], [listing.label for listing in listings]]
        for rank, *row in con.execute(query, parameters).fetchall():
            sides = [tuple(row[index : index + 2]) for index in (5, 7, 9)]
            grouped[rank, row[1]].append(Row(*row[:5], *sides, *row[11:]))
        return grouped

    rows = read(set(targets), "if(is_open, null, match_id)", "true")
    open_days = {row.day for listed in rows.values() for row in listed if row.match_id is None}
    days = {day + offset for day in open_days for offset in range(-ACTIVE_DAYS, ACTIVE_DAYS + 1)}
    near = f"is_open and day in (select unnest({sorted(days)}))"
    return rows, read({other for others in targets.values() for other in others}, "match_id", near)


def _joins_two_clubs(con: Connection, pair: Pair) -> bool:
    row, side = pair.row, pair.side
    return row.source != "forecasts" and play_at_once(con, row.teams[side][0], pair.fixture.teams[side][0])


def _alias(pair: Pair) -> Alias:
    row, fixture = pair.row, pair.fixture
    example = f"{' v '.join(row.names)} is {' v '.join(fixture.names)} in {fixture.competition}"
    return Alias(
        "team",
        row.names[pair.side],
        fixture.names[pair.side],
        source=row.source,
        competition=row.label,
        paired_source=fixture.source,
        paired_competition=fixture.label,
        evidence=f"{pair.support:,} shared fixture{'s' * (pair.support > 1)}: {example}",
    )


def _competition_aliases(con: Connection) -> Iterator[Alias]:
    query = "from internal.competition_overlaps order by all"
    for label, other, shared, listed in con.execute(query).fetchall():
        yield Alias(
            "competition", label, other, evidence=f"{shared:,} of its {listed:,} matches are there too"
        )


_UNDONE = """
    select unnest([name_key, paired_key]) as one, unnest([paired_key, name_key]) as other
    from internal.stg_aliases where kind = 'team' and action = 'undo' and is_active
"""
_UNDONE = f"select one, team_id from ({_UNDONE}) inner join internal.team_spellings on other = name_key"
