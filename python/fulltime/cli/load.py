"""The command that reads files into the ledger."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from fulltime.cli.output import Format, FormatOption, print_rows, printable, say, show
from fulltime.errors import UserError
from fulltime.scores.wording import restated_notice
from fulltime.warehouse import Warehouse

if TYPE_CHECKING:
    from fulltime.loading import Loaded

_FILES_LISTED = 20
_CONFLICTS = {
    "result": "have results that differ. --overrule counts first, then a publisher, then own files.",
    "other competition": "have another result under another competition's name, kept as a second match.",
    "suspected repeat": "are suspected repeats of a result on another day. Both count.",
}


def load(
    paths: Annotated[
        list[str],
        typer.Argument(
            help="Files, archives, folders to search, or - for standard input.", show_default=False
        ),
    ],
    forecaster: Annotated[str | None, typer.Option(help="Whose forecasts, if the file does not say.")] = None,
    competition: Annotated[
        str | None, typer.Option(help="Which competition, if the file does not say.")
    ] = None,
    season: Annotated[
        str | None, typer.Option(help="Which season, like 2024/25. Past forecasts with no date need it.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(help="The code page of text that is not Unicode, like cp1250.")
    ] = None,
    timezone: Annotated[
        str | None, typer.Option(help="The zone of times that have none, like Europe/London or UTC.")
    ] = None,
    column: Annotated[
        list[str] | None, typer.Option(metavar="THEIRS=OURS", help="What a header means. Can be repeated.")
    ] = None,
    date_order: Annotated[
        Literal["dmy", "mdy", "ymd"] | None, typer.Option(help="How to read dates like 01/02/2024.")
    ] = None,
    skip_bad_rows: Annotated[
        bool, typer.Option("--skip-bad-rows", help="Load the good rows, and keep the bad in rejected_rows.")
    ] = False,
    overrule: Annotated[
        str | None,
        typer.Option(metavar="REASON", help="Make these rows outrank every source. It goes on the record."),
    ] = None,
    data_docs: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", help="Write Great Expectations' report on the rows here.", file_okay=False
        ),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show how the files would be read.")] = False,
    no_build: Annotated[
        bool, typer.Option("--no-build", help="Only append. The next command pairs names and rebuilds.")
    ] = False,
    format: FormatOption = Format.TABLE,
) -> None:
    """Read results, fixtures and forecasts, check them, append them to the ledger and rebuild the marts.

    Example: fulltime load results/ picks.csv --forecaster me --timezone Europe/London
    """
    loaded = Warehouse().load(
        paths,
        forecaster=forecaster,
        competition=competition,
        season=season,
        encoding=encoding,
        timezone=timezone,
        columns=_column_map(column or []),
        date_order=date_order,
        skip_bad_rows=skip_bad_rows,
        overrule=overrule,
        data_docs=data_docs,
        dry_run=dry_run,
        build=not no_build,
    )
    print_loaded(loaded, format)
    if dry_run:
        if format is Format.TABLE:
            _print_previews(loaded)
        say("This was a dry run: nothing was written.")


def _print_previews(loaded: Loaded) -> None:
    for load in loaded.loads[: len(loaded.previews)]:
        show(f"\n{printable(str(load.file_name))} is read as {load.layout}:")
        print_rows(("header", "read as"), loaded.infos[load.load_id].columns.items())
        for table, rows in loaded.previews[load.load_id].items():
            if rows:
                print(f"\nFirst {table} (times in UTC):")
                print_rows(list(rows[0]), (list(row.values()) for row in rows))


def print_loaded(loaded: Loaded, format: Format) -> None:
    from fulltime.loading import describe_notes

    numbered = not loaded.previews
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
    if loaded.set_aside:
        more = sum(load.rows_rejected or 0 for load in loaded.loads) - len(loaded.set_aside)
        say("Set aside, and kept in `rejected_rows`" + (f" with {more:,} more:" if more else ":"))
        for line in loaded.set_aside:
            say(f"  {line}")
    if unread := sorted({header for info in loaded.infos.values() for header in info.unread}):
        say(f"Columns not read: {', '.join(unread)}. Use --column THEIRS=OURS if one of them matters.")
    if loaded.unchanged:
        which = loaded.unchanged[0] if len(loaded.unchanged) == 1 else f"{len(loaded.unchanged):,} files"
        say(f"{which}: already loaded and unchanged, so nothing was added.")
    if loaded.paired:
        say(f"Paired {loaded.paired:,} name(s) by their fixtures. `fulltime teams` shows why.")
    if loaded.unmatched:
        say(f"{loaded.unmatched:,} name(s) match no known club. `fulltime teams` lists likely partners.")
    if loaded.forecasts:
        say("What became of the new forecasts:")
    for row in loaded.forecasts:
        say(
            f"  {row['n']:,} {row['status']} ({row['basis']})"
            + (f": {row['reason']}" if row["reason"] else "")
        )
    for kind, count in loaded.conflicts.items():
        say(f"{count:,} match(es) {_CONFLICTS[kind]} See `conflicts`.")
    if loaded.restated:
        say(restated_notice(loaded.restated))


def _column_map(pairs: list[str]) -> dict[str, str]:
    split = [pair.rpartition("=") for pair in pairs]
    if any(not theirs or not ours for theirs, _, ours in split):
        raise UserError('--column takes THEIRS=OURS, as in --column "Heim=home_team".')
    return {theirs.strip(): ours.strip() for theirs, _, ours in split}
