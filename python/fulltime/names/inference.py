"""Finding new aliases in the `listings` model."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from fulltime.database import scalar
from fulltime.names.alias import Alias
from fulltime.names.pairing import Fixtures, Pair, Row, Windows, pair_names

_ROW = """
    seniority, source, label, competition, country, listed_date - date '1970-01-01' as day,
    home_name, away_name, home_key, away_key, home_teams, away_teams, score, days_ahead
"""
_OVERLAPS = "from internal.schedule_overlaps order by all"
# Rows that already have their match count as evidence, where the schedule has any that do not.
_OWN_ROWS = f"""
    select {_ROW}, if(is_open, null, match_id) from internal.listings
    semi join internal.schedule_overlaps using (seniority, label)
    qualify bool_or(is_open) over (partition by seniority, label)
"""
_FIXTURES = f"""
    select {_ROW}, match_id from internal.listings
    semi join internal.schedule_overlaps
        on listings.seniority = other_seniority and listings.label = other_label
    where is_open and day in (select unnest(?::integer[]))
"""
_UNDONE = """
    select one, team_id
    from (
        select unnest([name_key, paired_key]) as one, unnest([paired_key, name_key]) as other
        from internal.stg_aliases where kind = 'team' and action = 'undo' and is_active
    )
    inner join internal.team_spellings on other = name_key
"""
# One source's name for a club in one competition, with FC after it and without. An FC in front often
# marks another club.
_SUFFIXED = f"""
    select one.source, one.label, one.name, other.name, one.team_id, other.team_id
    from internal.team_identities as one
    inner join internal.team_identities as other using (source, label, country_label)
    where one.name_key = other.name_key || ' fc' and one.team_id != other.team_id
        and (one.name_key, other.team_id) not in ({_UNDONE})
    order by all
"""

_Schedule = tuple[int, str]  # seniority and label


def infer_aliases(con: Connection, windows: Windows) -> list[Alias]:
    """The aliases that the loaded fixtures support and the ledger does not hold yet."""
    if scalar(con, "select is_shown from internal.stg_sample"):
        return []
    active = "select kind, name, source, competition, paired_with from internal.stg_aliases where is_active"
    held = set(con.execute(active).fetchall())
    found = [*_team_aliases(con, windows), *_suffix_aliases(con, windows), *_competition_aliases(con)]
    new = {(a.kind, a.name, a.source, a.competition, a.paired_with): a for a in found}
    return [alias for key, alias in new.items() if key not in held]


def play_at_once(con: Connection, one: int, other: int, windows: Windows) -> bool:
    """Does any one file list both clubs within the clash window? Then they are two clubs."""
    query = """
        with days as (
            select load_id, kickoff_date, unnest([home_team_id, away_team_id]) as team_id
            from internal.match_rows
            where home_team_id in ($1, $2) or away_team_id in ($1, $2)
        )
        select count(*) > 0 from days as one inner join days as other using (load_id)
        where one.team_id = $1 and other.team_id = $2 and abs(one.kickoff_date - other.kickoff_date) <= $3
    """
    return scalar(con, query, [one, other, windows.clash])


def _team_aliases(con: Connection, windows: Windows) -> Iterator[Alias]:
    overlaps: dict[tuple[_Schedule, str], list[_Schedule]] = defaultdict(list)
    for seniority, label, other_seniority, other_label, source in con.execute(_OVERLAPS).fetchall():
        overlaps[(seniority, label), source].append((other_seniority, other_label))
    if not overlaps:
        return
    undone = set(con.execute(_UNDONE).fetchall())
    rows = _read(con, _OWN_ROWS)
    spans = {(row.day, row.days_ahead) for listed in rows.values() for row in listed if row.match_id is None}
    days = {day + n for day, ahead in spans for n in range(-windows.active, max(windows.active, ahead) + 1)}
    fixtures = _read(con, _FIXTURES, sorted(days))
    seen = set()
    for (schedule, _), others in overlaps.items():
        if schedule not in rows:
            continue
        theirs = Fixtures(fixture for other in others for fixture in fixtures[other])
        for pair in pair_names(rows[schedule], theirs, undone, windows):
            # The steadiest source that can name a club does, once for all of a country's divisions.
            name = (pair.row.source, pair.row.country or pair.row.label, pair.row.keys[pair.side])
            if name not in seen and not _joins_two_clubs(con, pair, windows):
                seen.add(name)
                yield _alias(pair)


def _read(con: Connection, query: str, *parameters: Any) -> dict[_Schedule, list[Row]]:
    listed = defaultdict(list)
    in_order = f"{query} order by listed_date, home_name, away_name"
    for seniority, *values in con.execute(in_order, parameters).fetchall():
        names, keys, teams = (tuple(values[index : index + 2]) for index in (5, 7, 9))
        row = Row(*values[:5], names, keys, teams, *values[11:])  # type: ignore[call-arg]
        listed[seniority, row.label].append(row)
    return listed


def _joins_two_clubs(con: Connection, pair: Pair, windows: Windows) -> bool:
    row, side = pair.row, pair.side
    return row.source != "forecasts" and play_at_once(
        con, row.teams[side][0], pair.fixture.teams[side][0], windows
    )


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


def _suffix_aliases(con: Connection, windows: Windows) -> Iterator[Alias]:
    for source, label, name, bare_name, one, other in con.execute(_SUFFIXED).fetchall():
        if not play_at_once(con, one, other, windows):
            where = {
                "source": source,
                "competition": label,
                "paired_source": source,
                "paired_competition": label,
            }
            yield Alias("team", name, bare_name, evidence="the same but for FC, and never at once", **where)


def _competition_aliases(con: Connection) -> Iterator[Alias]:
    query = "from internal.competition_overlaps order by all"
    for label, other, shared, listed in con.execute(query).fetchall():
        yield Alias(
            "competition", label, other, evidence=f"{shared:,} of its {listed:,} matches are there too"
        )
