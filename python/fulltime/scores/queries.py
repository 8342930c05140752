"""The scorecard and comparisons, from the warehouse's table macros."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any

from fulltime.errors import UserError

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection

Row = dict[str, Any]

# From most trusted to least.
BASES = ("live", "imported", "backtest")
MARKETS = ("market", "market_closing")
# From most telling to least.
BENCHMARKS = (*MARKETS, "base_rate")

_FILTERS = "in_competition := $competition, in_season := $season, from_date := $first, to_date := $last"


@dataclass(frozen=True)
class Filters:
    competition: str | None = None
    season: str | None = None
    first: date | None = None
    last: date | None = None


def fetch(con: Connection, query: str, **parameters: Any) -> list[Row]:
    result = con.execute(query, parameters)
    columns = [column[0] for column in result.description]
    return [dict(zip(columns, row, strict=True)) for row in result.fetchall()]


def is_sample(con: Connection) -> bool:
    return any(_column(con, "select is_sample from warehouse_status"))


def checked(con: Connection, filters: Filters) -> Filters:
    """The filters with the competition as the marts spell it. A filter that can match nothing is refused."""
    if filters.first and filters.last and filters.first > filters.last:
        raise UserError(f"--from {filters.first} is after --to {filters.last}. Swap them.")
    if filters.competition is not None:
        filters = replace(filters, competition=_find_competition(con, filters.competition))
    if filters.season is not None:
        seasons = _column(con, "select distinct season from matches order by season desc")
        if filters.season not in seasons:
            raise _unknown("season", filters.season, seasons)
    return filters


def forecasters(con: Connection, filters: Filters) -> list[str]:
    """Those with a settled forecast in or around the filters: live records first, then the longest."""
    query = """
        select forecaster from internal.score_sums
        where coalesce(competition = $competition, true) and coalesce(season = $season, true)
            and coalesce(last_date >= $first::date, true) and coalesce(first_date <= $last::date, true)
        group by forecaster
        order by bool_or(basis = 'live') desc, sum(n) desc, forecaster
    """
    return _column(con, query, vars(filters))


def check_forecasters(con: Connection, names: list[str]) -> None:
    known = forecasters(con, Filters())
    for name in names:
        if name not in known:
            raise _unknown("forecaster with settled forecasts called", name, known)


def scorecard(
    con: Connection, names: list[str] | None, rival: str | None, filters: Filters
) -> tuple[list[str], list[Row]]:
    """The columns, and one row per record, with its gap to the rival. Never ordered by score."""
    query = f"""
        with gaps as (
            from compare_many($names::text[], $rival::text, {_FILTERS})
            where forecaster != rival
            qualify row_number() over (partition by forecaster, basis order by n desc, rival_basis) = 1
        )
        select
            card.forecaster, card.basis, $competition::text as competition, $season::text as season,
            card.* exclude (forecaster, basis),
            rival, rival_basis, gaps.n as shared_n, match_days, brier_diff, verdict_low, verdict_high,
            is_sequential, verdict, matches_needed, gaps.is_small as is_shared_small
        from scorecard($names::text[], {_FILTERS}) as card
        left join gaps using (forecaster, basis)
        order by list_position($bases, card.basis), card.forecaster
    """
    rows = fetch(con, query, names=names, rival=rival, bases=BASES, **vars(filters))
    return [column[0] for column in con.description], rows


def compare(con: Connection, a: str, b: str, filters: Filters, difference: float) -> list[Row]:
    """Compare two forecasters, each NAME or NAME:BASIS. One row for each pair of bases that share a match."""
    (name_a, basis_a), (name_b, basis_b) = _split_basis(a), _split_basis(b)
    check_forecasters(con, [name_a, name_b])
    query = f"""
        select *, $competition::text as competition, $season::text as season
        from compare($a, $b, $basis_a::text, $basis_b::text, {_FILTERS}, difference := $difference)
        order by list_position($bases, basis), list_position($bases, rival_basis)
    """
    sides = {"a": name_a, "b": name_b, "basis_a": basis_a, "basis_b": basis_b}
    rows = fetch(con, query, difference=difference, bases=BASES, **sides, **vars(filters))
    if not rows:
        raise UserError(
            f"{a} and {b} share no settled match here on which both gave probabilities. "
            "`fulltime score` shows what each has."
        )
    return rows


def _find_competition(con: Connection, name: str) -> str:
    query = """
        select competition from competitions
        where lower($name) in (lower(competition), lower(competition_name))
            or list_contains(list_transform(labels, lambda label: lower(label)), lower($name))
        order by competition = $name desc, competition
    """
    found = _column(con, query, {"name": name})
    if len(found) == 1 or name in found:
        return found[0]
    if found:
        raise UserError(f"{name!r} names several competitions. Choose one of: {', '.join(found)}.")
    raise _unknown("competition", name, _column(con, "select competition from competitions order by 1"))


def _split_basis(text: str) -> tuple[str, str | None]:
    name, _, basis = text.rpartition(":")
    return (name, basis) if name and basis in BASES else (text, None)


def _column(con: Connection, query: str, parameters: Any = None) -> list[Any]:
    return [value for (value,) in con.execute(query, parameters).fetchall()]


def _unknown(kind: str, given: str, known: list[str]) -> UserError:
    if not known:
        return UserError(f"There is no {kind} {given!r}, nor any other yet. Run `fulltime load`.")
    nearest = get_close_matches(given, known, n=3) if len(known) > 12 else []
    return UserError(f"There is no {kind} {given!r}. Try one of: {', '.join(nearest or known[:12])}.")
