"""`fulltime score` and `fulltime compare`."""

import textwrap
from datetime import datetime
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from fulltime.cli.output import Format, FormatOption, print_rows, printable, say
from fulltime.errors import UserError
from fulltime.scores import queries, wording
from fulltime.scores.queries import Filters, Row

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection

# A terminal table stops here. CSV and JSON list everyone.
TABLE_FORECASTERS = 40

_DAY = ["%Y-%m-%d"]
Competition = Annotated[str | None, typer.Option(help="Only this competition, by its code or its name.")]
Season = Annotated[str | None, typer.Option(help="Only this season, such as 2023/24.")]
First = Annotated[datetime | None, typer.Option("--from", formats=_DAY, help="Only from this day on.")]
Last = Annotated[datetime | None, typer.Option("--to", formats=_DAY, help="Only up to this day, included.")]


def score(
    competition: Competition = None,
    season: Season = None,
    first: First = None,
    last: Last = None,
    forecaster: Annotated[
        list[str] | None, typer.Option(help="Only this forecaster. May be repeated.")
    ] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Print the scorecard: each forecaster's record, and its gap to the market.

    Example: fulltime score --season 2023/24
    """
    from fulltime.building import open_marts

    with open_marts() as con:
        filters = queries.checked(con, _filters(competition, season, first, last))
        if forecaster:
            queries.check_forecasters(con, forecaster)
        print_scorecard(con, filters, forecaster, format)


def compare(
    a: Annotated[str, typer.Argument(help="A forecaster: NAME, or NAME:BASIS such as meta:live.")],
    b: Annotated[str, typer.Argument(help="Its rival, in the same form.")],
    competition: Competition = None,
    season: Season = None,
    first: First = None,
    last: Last = None,
    difference: Annotated[float, typer.Option(help="The Brier difference worth detecting.")] = 0.005,
    format: FormatOption = Format.TABLE,
) -> None:
    """Say whether A is better than B, on the matches they share.

    Example: fulltime compare meta market --from 2023-08-01
    """
    from fulltime.building import open_marts

    if not 1e-6 <= difference <= 2:
        raise UserError("--difference is a gap in Brier score, from 0.000001 to 2. Try 0.005.")
    with open_marts() as con:
        filters = queries.checked(con, _filters(competition, season, first, last))
        rows = queries.compare(con, a, b, filters, difference)
        _note_sample(con, format)
    if format is not Format.TABLE:
        print_rows(list(rows[0]), (list(row.values()) for row in rows), format)
        return
    _print_text(f"Population: {wording.population(filters)}.")
    for row in rows:
        sides = f"{row['forecaster']} ({row['basis']})", f"{row['rival']} ({row['rival_basis']})"
        _print_text("", wording.verdict(row, *sides), wording.evidence(row), "")
        figures = {
            "verdict": row["verdict"],
            "match days": wording.count(row["match_days"]),
            "skill score": wording.gap(row["skill_score"]),
            f"matches needed to detect {difference:g}": wording.count(row["matches_needed"]),
        }
        print_rows(list(figures), [list(figures.values())])


def print_scorecard(
    con: "Connection",
    filters: Filters | None = None,
    names: list[str] | None = None,
    format: Format = Format.TABLE,
) -> None:
    filters = filters or Filters()
    everyone = queries.forecasters(con, filters)
    rival = next((name for name in queries.BENCHMARKS if name in everyone), None)
    is_cut = not names and format is Format.TABLE and len(everyone) > TABLE_FORECASTERS
    shown = everyone[:TABLE_FORECASTERS] if is_cut else names
    columns, rows = queries.scorecard(con, shown, rival, filters)
    _note_sample(con, format)
    if format is not Format.TABLE:
        print_rows(columns, (list(row.values()) for row in rows), format)
        return
    _print_text(f"Scorecard: {wording.population(filters)}.")
    if not rows:
        _print_text("No forecast is settled here. `fulltime retrain` backtests the built-in forecasters.")
        return
    _print_records(rows)
    _print_gaps([row for row in rows if row["rival"]])
    _print_text("", "Sample sizes are in brackets, and * marks one too small to judge by.")
    if is_cut:
        _print_text(
            f"Showing {TABLE_FORECASTERS} of {len(everyone):,} forecasters. Use --forecaster or --format csv."
        )


def _print_records(rows: list[Row]) -> None:
    _print_text("Records cover different matches, so they are listed by name. A lower Brier score is better.")
    for basis, records in groupby(rows, lambda row: row["basis"]):
        _print_text("", f"{basis.upper()}  {wording.BASIS_MEANINGS[basis]}")
        print_rows(
            ["forecaster", "from", "to", "Brier", "outcome accuracy", "exact score"],
            (
                [
                    *(row["forecaster"], row["first_date"], row["last_date"]),
                    _sized(wording.score(row["brier"]), row["brier_n"], row["is_brier_small"]),
                    _sized(
                        wording.percent(row["outcome_accuracy"]), row["outcome_n"], row["is_outcome_small"]
                    ),
                    _sized(wording.percent(row["exact_accuracy"]), row["exact_n"], row["is_exact_small"]),
                ]
                for row in records
            ),
        )


def _print_gaps(rows: list[Row]) -> None:
    if not rows:
        return
    _print_text("", f"AGAINST {rows[0]['rival']}  On the matches each shares with it. Below zero is better.")
    print_rows(
        ["forecaster", "basis", "Brier gap", "95% interval", "verdict"],
        (
            [
                *(row["forecaster"], row["basis"]),
                _sized(wording.gap(row["brier_diff"]), row["shared_n"], row["is_shared_small"]),
                *(wording.interval(row), row["verdict"]),
            ]
            for row in rows
        ),
    )
    if any(row["is_sequential"] for row in rows):
        _print_text("A live record's interval is anytime-valid: it stays honest however often you look.")


def _sized(figure: str, n: int, is_small: bool) -> str:
    return f"{figure} ({n:,}){'*' if is_small else ''}" if n else wording.MISSING


def _note_sample(con: "Connection", format: Format) -> None:
    if queries.is_sample(con):
        (print if format is Format.TABLE else say)(wording.SAMPLE_NOTICE)


def _print_text(*paragraphs: str) -> None:
    for paragraph in paragraphs:
        print(textwrap.fill(printable(paragraph), 100, break_on_hyphens=False))


def _filters(
    competition: str | None, season: str | None, first: datetime | None, last: datetime | None
) -> Filters:
    return Filters(competition, season, first.date() if first else None, last.date() if last else None)
