"""The one command that uses the network."""

from typing import Annotated

import typer

from fulltime.cli.load import load_and_build
from fulltime.cli.output import Format, FormatOption, say
from fulltime.errors import UserError
from fulltime.readers import ReadOptions


def fetch(
    competitions: Annotated[
        list[str],
        typer.Argument(
            help="The site's codes, like E0 or D1 for a main division and BRA for an extra league, or all.",
            show_default=False,
        ),
    ],
    season: Annotated[
        list[str] | None,
        typer.Option(
            help="Like 2023/24, 2019/20..2023/24, or 2019/20.. for all since. Can be repeated. The current "
            "one by default. An extra league always comes with all its seasons."
        ),
    ] = None,
    fixtures: Annotated[bool, typer.Option(help="Also load these competitions' upcoming fixtures.")] = True,
    base_url: Annotated[
        str, typer.Option(envvar="FULLTIME_BASE_URL", help="The site, or a mirror of it.")
    ] = "https://www.football-data.co.uk",
    skip_bad_rows: Annotated[
        bool, typer.Option("--skip-bad-rows", help="Load the good rows, and keep the bad in rejected_rows.")
    ] = False,
    format: FormatOption = Format.TABLE,
) -> None:
    """Download results, odds and fixtures from football-data.co.uk, load them and rebuild the marts.

    Copies are kept in a folder beside the warehouse, and only files that changed are downloaded again.
    If a file cannot be had, the others are still loaded and the exit code is 1.

    Example: fulltime fetch E0 E1 --season 2019/20..
    """
    from fulltime.fetching.football_data import fetch_files
    from fulltime.warehouse import database_path

    folder = database_path().with_name(f"{database_path().stem}-downloads")
    fetched = fetch_files(competitions, season or [], fixtures, base_url, folder)
    for remark in fetched.remarks:
        say(f"Not published yet: {remark}")
    for failure in fetched.failures:
        say(f"Not fetched: {failure}")
    if fetched.files:
        load_and_build(fetched.files, ReadOptions(), skip_bad_rows, format=format)
    if fetched.failures:
        outcome = "The rest are loaded" if fetched.files else "Nothing was loaded"
        raise UserError(f"Some files could not be fetched. {outcome}. Check the seasons, or try again later.")
