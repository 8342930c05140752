"""The one command that uses the network."""

from typing import Annotated

import typer

from fulltime.cli.load import print_loaded
from fulltime.cli.output import Format, FormatOption, say
from fulltime.errors import UserError
from fulltime.warehouse import FOOTBALL_DATA, Warehouse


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
    ] = FOOTBALL_DATA,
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
    fetched = Warehouse().fetch(
        *competitions, season=season, fixtures=fixtures, base_url=base_url, skip_bad_rows=skip_bad_rows
    )
    for remark in fetched.remarks:
        say(f"Not published yet: {remark}")
    if fetched.loaded:
        print_loaded(fetched.loaded, format)
    if fetched.failures:
        outcome = "The rest are loaded" if fetched.files else "Nothing was loaded"
        raise UserError(f"Some files could not be fetched. {outcome}. Check the seasons, or try again later.")
