"""`fulltime score` and `fulltime compare`."""

import textwrap
from collections.abc import Callable
from datetime import datetime
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from fulltime.cli.output import Format, FormatOption, print_rows, printable, say, show
from fulltime.scores import wording
from fulltime.warehouse import Warehouse

if TYPE_CHECKING:
    from fulltime.database import Row
    from fulltime.scores.queries import Figures

# A terminal table stops here. CSV and JSON list everyone.
TABLE_FORECASTERS = 40

# Counts that get a column, with its heading and meaning, only where there are some.
_DOUBTS = {
    "own_result_n": (
        "own results",
        "Own results come from the owner's files alone, and from no publisher's.",
    ),
    "own_price_n": ("own prices", "Own prices are odds that came from the owner's files."),
    "uncertain_n": ("unsure", "Unsure counts the scores that may include extra time."),
}

_DAY = ["%Y-%m-%d"]
Competition = Annotated[
    list[str] | None, typer.Option(help="Only this competition, by its code or its name. May be repeated.")
]
Season = Annotated[list[str] | None, typer.Option(help="Only this season, such as 2023/24. May be repeated.")]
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
    from fulltime.scores.filters import Filters
    from fulltime.scores.queries import scorecard

    limit = TABLE_FORECASTERS if format is Format.TABLE else None
    with Warehouse().connect() as con:
        figures = scorecard(con, Filters.of(competition, season, first, last), forecaster or (), limit)
    _print(figures, format, _print_scorecard)


def compare(
    a: Annotated[str, typer.Argument(help="A forecaster: NAME, or NAME:BASIS such as meta:live.")],
    b: Annotated[str, typer.Argument(help="Its rival, in the same form.")],
    competition: Competition = None,
    season: Season = None,
    first: First = None,
    last: Last = None,
    difference: Annotated[
        float | None,
        typer.Option(
            help="The Brier difference worth detecting. By default the var brier_difference, 0.005."
        ),
    ] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Say whether A is better than B, on the matches they share.

    Example: fulltime compare meta market --from 2023-08-01
    """
    from fulltime.scores import queries
    from fulltime.scores.filters import Filters

    with Warehouse().connect() as con:
        figures = queries.compare(con, a, b, Filters.of(competition, season, first, last), difference)
    _print(figures, format, _print_comparisons)


def _print(figures: Figures, format: Format, in_words: Callable[[Figures], None]) -> None:
    if figures.is_sample:
        (print if format is Format.TABLE else say)(wording.SAMPLE_NOTICE)
    if format is Format.TABLE:
        in_words(figures)
    else:
        print_rows(figures.columns, (list(row.values()) for row in figures.rows), format)


def _print_comparisons(figures: Figures) -> None:
    _print_text(f"Population: {wording.population(figures.filters)}.")
    for row in figures.rows:
        sides = f"{row['forecaster']} ({row['basis']})", f"{row['rival']} ({row['rival_basis']})"
        _print_text("", wording.verdict(row, *sides), wording.evidence(row))
        if row["restated_n"]:
            first = {
                name.removeprefix("first_"): value for name, value in row.items() if name.startswith("first_")
            }
            _print_text(f"{wording.restated(row['restated_n'])}. {wording.first_verdict(first)}")
        _print_text(*wording.provenance(row), "")
        shown = {
            "verdict": row["verdict"],
            "match days": wording.count(row["match_days"]),
            "skill score": wording.gap(row["skill_score"]),
            f"matches needed to detect {row['difference_sought']:g}": wording.count(row["matches_needed"]),
        }
        print_rows(list(shown), [list(shown.values())])


def _print_scorecard(figures: Figures) -> None:
    _print_text(f"Scorecard: {wording.population(figures.filters)}.")
    if not figures.rows:
        _print_text("No forecast is settled here. `fulltime retrain` backtests the built-in forecasters.")
        return
    _print_records(figures.rows)
    _print_gaps([row for row in figures.rows if row["rival"]])
    _print_restated([row for row in figures.rows if row["restated_n"]])
    _print_text("", "Sample sizes are in brackets, and * marks one too small to judge by.")
    _print_text(*(meaning for _, meaning in _doubts(figures.rows).values()))
    if figures.left_out:
        everyone = TABLE_FORECASTERS + figures.left_out
        _print_text(
            f"Showing {TABLE_FORECASTERS} of {everyone:,} forecasters. Use --forecaster or --format csv."
        )


def _print_records(rows: list[Row]) -> None:
    _print_text("Records cover different matches, so they are listed by name. A lower Brier score is better.")
    doubts = _doubts(rows)
    for basis, records in groupby(rows, lambda row: row["basis"]):
        _print_text("", f"{basis.upper()}  {wording.BASIS_MEANINGS[basis]}")
        print_rows(
            [
                "forecaster",
                "from",
                "to",
                "Brier",
                "outcome accuracy",
                "exact score",
                *(h for h, _ in doubts.values()),
            ],
            (
                [
                    *(row["forecaster"], row["first_date"], row["last_date"]),
                    _sized(wording.score(row["brier"]), row["brier_n"], row["is_brier_small"]),
                    _sized(
                        wording.percent(row["outcome_accuracy"]), row["outcome_n"], row["is_outcome_small"]
                    ),
                    _sized(wording.percent(row["exact_accuracy"]), row["exact_n"], row["is_exact_small"]),
                    *(wording.count(row[name]) for name in doubts),
                ]
                for row in records
            ),
        )


def _doubts(rows: list[Row]) -> dict[str, tuple[str, str]]:
    return {name: shown for name, shown in _DOUBTS.items() if any(row[name] for row in rows)}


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


def _print_restated(rows: list[Row]) -> None:
    if not rows:
        return
    _print_text(
        "", "AS FIRST SETTLED  These live records were restated afterwards. `restatements` has each change."
    )
    print_rows(
        ["forecaster", "restated", "Brier", "outcome accuracy", "exact score", "Brier gap", "verdict"],
        (
            [
                *(row["forecaster"], wording.count(row["restated_n"])),
                _sized(wording.score(row["first_brier"]), row["first_brier_n"]),
                _sized(wording.percent(row["first_outcome_accuracy"]), row["first_outcome_n"]),
                _sized(wording.percent(row["first_exact_accuracy"]), row["first_exact_n"]),
                _sized(wording.gap(row["first_brier_diff"]), row["first_shared_n"]),
                row["first_verdict"] or wording.MISSING,
            ]
            for row in rows
        ),
    )


def _sized(figure: str, n: int, is_small: bool = False) -> str:
    return f"{figure} ({n:,}){'*' if is_small else ''}" if n else wording.MISSING


def _print_text(*paragraphs: str) -> None:
    for paragraph in paragraphs:
        show(textwrap.fill(printable(paragraph), 100, break_on_hyphens=False))
