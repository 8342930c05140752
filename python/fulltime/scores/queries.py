"""The scorecard and comparisons, from the warehouse's table macros."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection as Connection

from fulltime.database import Row, fetch, first_column
from fulltime.errors import UserError, warn
from fulltime.names.forecasters import current_name
from fulltime.scores import first_settled
from fulltime.scores.filters import FILTERS, Filters
from fulltime.scores.wording import SAMPLE_NOTICE

if TYPE_CHECKING:
    from pandas import DataFrame

# From most trusted to least.
BASES = ("live", "imported", "backtest")
MARKETS = ("market", "market_closing")
# From most telling to least.
BENCHMARKS = (*MARKETS, "base_rate")

_POPULATION = """
    array_to_string($competitions::text[], ', ') as competition,
    array_to_string($seasons::text[], ', ') as season
"""


@dataclass(frozen=True)
class Figures:
    """Rows to show, with what is needed to say whose they are."""

    columns: list[str]
    rows: list[Row]
    filters: Filters
    is_sample: bool
    left_out: int = 0  # forecasters beyond the limit

    def to_pandas(self) -> DataFrame:
        import pandas as pd

        frame = pd.DataFrame(self.rows, columns=self.columns)
        if self.is_sample:
            warn(SAMPLE_NOTICE)
        return frame.astype({name: "datetime64[us]" for name in self.columns if name.endswith("_date")})


def is_sample(con: Connection) -> bool:
    return any(first_column(con, "select is_sample from warehouse_status"))


def _checked(con: Connection, filters: Filters) -> Filters:
    """The filters with competitions as the marts spell them. A filter that can match nothing is refused."""
    if filters.first and filters.last and filters.first > filters.last:
        raise UserError(f"--from {filters.first} is after --to {filters.last}. Swap them.")
    for season in filters.seasons:
        seasons = first_column(con, "select distinct season from matches order by season desc")
        if season not in seasons:
            raise _unknown("season", season, seasons)
    return replace(filters, competitions=[_find_competition(con, name) for name in filters.competitions])


def _forecasters(con: Connection, filters: Filters) -> list[str]:
    """Those with a settled forecast in or around the filters: live records first, then the longest."""
    query = """
        select forecaster from internal.score_sums
        where coalesce(list_contains($competitions::text[], competition), true)
            and coalesce(list_contains($seasons::text[], season), true)
            and coalesce(last_date >= $first::date, true) and coalesce(first_date <= $last::date, true)
        group by forecaster
        order by bool_or(basis = 'live') desc, sum(n) desc, forecaster
    """
    return first_column(con, query, filters.parameters)


def _known_forecasters(con: Connection, names: Sequence[str]) -> list[str]:
    """The names as the marts spell them. Any that has no settled forecast, and never had, is refused."""
    known = _forecasters(con, Filters()) + first_settled.restated_forecasters(con) if names else []
    found = [name if name in known else current_name(con, name) for name in names]
    for name in found:
        if name not in known:
            raise _unknown("forecaster with settled forecasts called", name, known)
    return found


def scorecard(
    con: Connection, filters: Filters, names: Sequence[str] = (), limit: int | None = None
) -> Figures:
    """One row per record, with its gap to the best benchmark there is. Never ordered by score."""
    filters = _checked(con, filters)
    names = _known_forecasters(con, names)
    everyone = _forecasters(con, filters)
    rival = next((name for name in BENCHMARKS if name in everyone), None)
    left_out = max(0, len(everyone) - limit) if limit and not names else 0
    query = f"""
        with gaps as (
            from compare_many($names::text[], $rival::text, {FILTERS})
            where forecaster != rival
            qualify row_number() over (partition by forecaster, basis order by n desc, rival_basis) = 1
        )
        select
            card.forecaster, card.basis, {_POPULATION},
            card.* exclude (forecaster, basis),
            rival, rival_basis, gaps.n as shared_n, match_days, brier_diff, verdict_low, verdict_high,
            is_sequential, verdict, matches_needed, gaps.is_small as is_shared_small
        from scorecard($names::text[], {FILTERS}) as card
        left join gaps using (forecaster, basis)
        order by list_position($bases, card.basis), card.forecaster
    """
    shown = everyone[:limit] if left_out else list(names) or None
    rows = fetch(con, query, names=shown, rival=rival, bases=BASES, **filters.parameters)
    columns = [column[0] for column in con.description]
    rows = first_settled.beside_scores(con, rows, columns, list(names) or None, rival, filters)
    return Figures([*columns, *first_settled.SCORE_COLUMNS], rows, filters, is_sample(con), left_out)


def compare(con: Connection, a: str, b: str, filters: Filters, difference: float | None) -> Figures:
    """Compare two forecasters, each NAME or NAME:BASIS. One row for each pair of bases that share a match."""
    if difference is not None and not 1e-6 <= difference <= 2:
        raise UserError("--difference is a gap in Brier score, from 0.000001 to 2. Try 0.005.")
    filters = _checked(con, filters)
    (name_a, basis_a), (name_b, basis_b) = _split_basis(a), _split_basis(b)
    name_a, name_b = _known_forecasters(con, [name_a, name_b])
    query = f"""
        select * exclude (difference_sought), {_POPULATION}, difference_sought
        from compare($a, $b, $basis_a::text, $basis_b::text, {FILTERS}, difference := $difference::double)
        order by list_position($bases, basis), list_position($bases, rival_basis)
    """
    sides = {"a": name_a, "b": name_b, "basis_a": basis_a, "basis_b": basis_b}
    rows = fetch(con, query, difference=difference, bases=BASES, **sides, **filters.parameters)
    if not rows:
        raise UserError(
            f"{a} and {b} share no settled match here on which both gave probabilities. "
            "`fulltime score` shows what each has."
        )
    rows = first_settled.beside_comparisons(con, rows, filters)
    return Figures(list(rows[0]), rows, filters, is_sample(con))


def _find_competition(con: Connection, name: str) -> str:
    query = """
        select competition from competitions
        where lower($name) in (lower(competition), lower(competition_name))
            or list_contains(list_transform(labels, lambda label: lower(label)), lower($name))
        order by competition = $name desc, competition
    """
    found = first_column(con, query, {"name": name})
    if len(found) == 1 or name in found:
        return found[0]
    if found:
        raise UserError(f"{name!r} names several competitions. Choose one of: {', '.join(found)}.")
    raise _unknown("competition", name, first_column(con, "select competition from competitions order by 1"))


def _split_basis(text: str) -> tuple[str, str | None]:
    name, _, basis = text.rpartition(":")
    return (name, basis) if name and basis in BASES else (text, None)


def _unknown(kind: str, given: str, known: list[str]) -> UserError:
    if not known:
        return UserError(f"There is no {kind} {given!r}, nor any other yet. Run `fulltime load`.")
    nearest = get_close_matches(given, known, n=3) if len(known) > 12 else []
    return UserError(f"There is no {kind} {given!r}. Try one of: {', '.join(nearest or known[:12])}.")
