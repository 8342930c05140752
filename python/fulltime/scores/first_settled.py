"""The figures as first settled, set beside those of live records that were restated."""

from duckdb import DuckDBPyConnection as Connection

from fulltime.database import Row, fetch, first_column
from fulltime.scores.filters import FILTERS, Filters

_SCORES = (
    "brier_n",
    "brier",
    "outcome_n",
    "outcome_hits",
    "outcome_accuracy",
    "exact_n",
    "exact_hits",
    "exact_accuracy",
)
_GAP = ("brier_diff", "verdict_low", "verdict_high", "verdict")
_COMPARISON = ("n", "brier", "rival_brier", *_GAP)
_SIDES = ("forecaster", "basis", "rival", "rival_basis")

SCORE_COLUMNS = ("restated_n", *(f"first_{name}" for name in (*_SCORES, "shared_n", *_GAP)))


def restated_forecasters(con: Connection) -> list[str]:
    return first_column(con, "select distinct forecaster from restatements order by 1")


def scores(con: Connection, names: list[str], filters: Filters) -> dict[str, Row]:
    query = f"from scorecard_as_first_settled($names::text[], {FILTERS}) order by forecaster"
    return (
        {row["forecaster"]: row for row in fetch(con, query, names=names, **filters.parameters)}
        if names
        else {}
    )


def comparisons(
    con: Connection, names: list[str], rival: str, filters: Filters
) -> dict[tuple[str, ...], Row]:
    """By forecaster, basis, rival and the rival's basis."""
    query = f"from compare_as_first_settled($names::text[], $rival::text, {FILTERS})"
    return {sides(row): row for row in fetch(con, query, names=names, rival=rival, **filters.parameters)}


def sides(comparison: Row) -> tuple[str, ...]:
    return tuple(comparison[name] for name in _SIDES)


def beside_scores(
    con: Connection,
    rows: list[Row],
    columns: list[str],
    names: list[str] | None,
    rival: str | None,
    filters: Filters,
) -> list[Row]:
    """The scorecard with `SCORE_COLUMNS`. A record that restatements emptied gets a row too."""
    firsts = scores(con, [name for name in restated_forecasters(con) if not names or name in names], filters)
    gaps = comparisons(con, list(firsts), rival, filters) if firsts and rival else {}
    gap_of = {
        key[0]: gap for key, gap in sorted(gaps.items(), key=lambda item: item[1]["n"]) if key[1] == "live"
    }
    emptied = firsts.keys() - {row["forecaster"] for row in rows if row["basis"] == "live"}
    blank = dict.fromkeys(columns) | {"basis": "live", "n": 0}
    widened = []
    for row in [*(blank | {"forecaster": name} for name in sorted(emptied)), *rows]:
        first, gap = (
            found.get(row["forecaster"], {}) if row["basis"] == "live" else {} for found in (firsts, gap_of)
        )
        widened.append(row | _beside(first, _SCORES) | {"first_shared_n": gap.get("n")} | _first(gap, _GAP))
    return widened


def beside_comparisons(con: Connection, rows: list[Row], filters: Filters) -> list[Row]:
    name, rival = rows[0]["forecaster"], rows[0]["rival"]
    is_restated = not {name, rival}.isdisjoint(restated_forecasters(con))
    firsts = comparisons(con, [name], rival, filters) if is_restated else {}
    return [row | _beside(firsts.get(sides(row), {}), _COMPARISON) for row in rows]


def _beside(first: Row, names: tuple[str, ...]) -> Row:
    return {"restated_n": first.get("restated_n", 0)} | _first(first, names)


def _first(first: Row, names: tuple[str, ...]) -> Row:
    return {f"first_{name}": first.get(name) for name in names}
