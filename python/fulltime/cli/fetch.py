"""The one command that uses the network."""

from typing import Annotated

import typer

from fulltime.cli.load import print_loaded
from fulltime.cli.output import Format, FormatOption, say
from fulltime.errors import UserError
from fulltime.warehouse import Warehouse


def fetch(
    competitions: Annotated[
        list[str],
        typer.Argument(
            help="openfootball's names, like en.1 or de.2. Or football-data.co.uk's codes, like E0 or BRA, "
            "or all for every one of those.",
            show_default=False,
        ),
    ],
    season: Annotated[
        list[str] | None,
        typer.Option(
            help="Like 2023/24, 2019/20..2023/24, or 2019/20.. for all since. Can be repeated. The current "
            "one by default. football-data.co.uk's extra leagues always come with all their seasons."
        ),
    ] = None,
    fixtures: Annotated[bool, typer.Option(help="Also load football-data.co.uk's list of fixtures.")] = True,
    base_url: Annotated[
        str | None, typer.Option(envvar="FULLTIME_BASE_URL", help="A mirror to ask instead of the sites.")
    ] = None,
    skip_bad_rows: Annotated[
        bool, typer.Option(help="Set a publisher's bad rows aside in rejected_rows, or else load nothing.")
    ] = True,
    format: FormatOption = Format.TABLE,
) -> None:
    """Download results and fixtures, load them and rebuild the marts.

    openfootball has results and whole seasons' fixtures that anyone may use (CC0), and no odds.
    football-data.co.uk has odds too, but limits its files to private individuals. It excludes commercial
    products, and automated training products that use bots, scrapers or AI.

    Copies are kept in a folder beside the warehouse, and only files that changed are downloaded again.
    If a file cannot be had, the others are still loaded and the exit code is 1.

    Example: fulltime fetch en.1 en.2 --season 2019/20..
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
