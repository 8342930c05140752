"""The command that reads files into the ledger."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fulltime.cli.output import Format, FormatOption, print_query, print_rows, say
from fulltime.errors import UserError
from fulltime.readers import ReadOptions, find_files

if TYPE_CHECKING:
    from fulltime.loading import Loaded

_FILES_LISTED = 20


class DateOrder(StrEnum):
    DMY = "dmy"
    MDY = "mdy"
    YMD = "ymd"


def load(
    paths: Annotated[list[Path], typer.Argument(help="Files, or folders to search.", show_default=False)],
    forecaster: Annotated[str | None, typer.Option(help="Whose forecasts, if the file does not say.")] = None,
    competition: Annotated[
        str | None, typer.Option(help="Which competition, if the file does not say.")
    ] = None,
    timezone: Annotated[
        str | None, typer.Option(help="The zone of times that have none, like Europe/London. UTC by default.")
    ] = None,
    column: Annotated[
        list[str] | None, typer.Option(metavar="THEIRS=OURS", help="What a header means. Can be repeated.")
    ] = None,
    date_order: Annotated[DateOrder | None, typer.Option(help="How to read dates like 01/02/2024.")] = None,
    skip_bad_rows: Annotated[
        bool, typer.Option("--skip-bad-rows", help="Load the good rows, and keep the bad in rejected_rows.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show how the files would be read.")] = False,
    no_build: Annotated[
        bool, typer.Option("--no-build", help="Only append. The next command pairs names and rebuilds.")
    ] = False,
    format: FormatOption = Format.TABLE,
) -> None:
    """Read results, fixtures and forecasts, check them, append them to the ledger and rebuild the marts.

    Example: fulltime load results/ picks.csv --forecaster me --timezone Europe/London
    """
    order = date_order.value if date_order else None
    options = ReadOptions(forecaster, timezone, _column_map(column or []), order, competition)
    if dry_run:
        _preview(find_files(paths), options, skip_bad_rows, format)
    else:
        load_and_build(find_files(paths), options, skip_bad_rows, not no_build, format)


def load_and_build(
    files: Sequence[Path],
    options: ReadOptions,
    skip_bad_rows: bool = False,
    build: bool = True,
    format: Format = Format.TABLE,
) -> None:
    from fulltime import building
    from fulltime.loading import load_files
    from fulltime.names.review import count_unmatched
    from fulltime.warehouse import connect, parse_project

    with connect() as con:
        loaded = load_files(con, files, options, skip_bad_rows, parse_project if build else None)
        _print_loads(loaded, format)
        if not build or building.is_current(con):
            return
        if paired := building.build(con):
            say(f"Paired {paired:,} name(s) by their fixtures. `fulltime teams` shows why.")
        if left := count_unmatched(con):
            say(f"{left:,} name(s) match no known club. `fulltime teams` lists likely partners.")


def _preview(files: Sequence[Path], options: ReadOptions, skip_bad_rows: bool, format: Format) -> None:
    from fulltime.loading import preview_files
    from fulltime.warehouse import connect

    with connect(create=False) as con, preview_files(con, files, options, skip_bad_rows) as loaded:
        _print_loads(loaded, format, numbered=False)
        for load in loaded.loads[:_FILES_LISTED] if format is Format.TABLE else []:
            columns = loaded.infos[load.load_id].columns
            print(f"\n{load.file_name} is read as {load.layout}:")
            print_rows(("header", "read as"), columns.items())
            for table, shown in _PREVIEWS.items():
                rows = f"from ledger.{table} where load_id = {load.load_id}"
                if con.execute(f"{rows} limit 1").fetchone():
                    print(f"\nFirst {table} (times in UTC):")
                    print_query(con, f"select line, {shown} {rows} order by row_id limit 3")
    say("This was a dry run: nothing was written.")


_PREVIEWS = {
    "results": "competition, kickoff_date, kickoff_at, home_team, away_team, home_goals, away_goals, status, "
    "odds_home, odds_draw, odds_away",
    "forecasts": "forecaster, kickoff_date, kickoff_at, made_at, home_team, away_team, "
    "prob_home, prob_draw, prob_away, pick_home_goals, pick_away_goals, pick_outcome",
    "rejected": "reason",
}


def _print_loads(loaded: "Loaded", format: Format, numbered: bool = True) -> None:
    from fulltime.loading import describe_notes

    rows = [
        (
            *(load.load_id if numbered else None, load.file_name, load.layout),
            *(load.rows_added, load.rows_known, load.rows_corrected, load.rows_rejected, load.notes),
        )
        for load in loaded.loads
    ]
    if format is Format.TABLE and len(rows) > _FILES_LISTED:
        totals = (sum(row[index] for row in rows) for index in range(3, 7))  # type: ignore[misc]
        notes = describe_notes(sum((info.notes for info in loaded.infos.values()), Counter()))
        numbers = f"{rows[0][0]}-{rows[-1][0]}" if numbered else None
        rows = [(numbers, f"{len(rows):,} files", None, *totals, notes)]  # type: ignore[list-item]
    if rows or format is not Format.TABLE:
        print_rows(
            ("load", "file", "layout", "added", "known", "corrected", "rejected", "left_out"), rows, format
        )
    if unread := sorted({header for info in loaded.infos.values() for header in info.unread}):
        say(f"Columns not read: {', '.join(unread)}. Use --column THEIRS=OURS if one of them matters.")
    if loaded.unchanged:
        which = loaded.unchanged[0] if len(loaded.unchanged) == 1 else f"{len(loaded.unchanged):,} files"
        say(f"{which}: already loaded and unchanged, so nothing was added.")


def _column_map(pairs: list[str]) -> dict[str, str]:
    split = [pair.rpartition("=") for pair in pairs]
    if any(not theirs or not ours for theirs, _, ours in split):
        raise UserError('--column takes THEIRS=OURS, as in --column "Heim=home_team".')
    return {theirs.strip(): ours.strip() for theirs, _, ours in split}
