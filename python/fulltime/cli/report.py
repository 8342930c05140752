"""`fulltime report`."""

from pathlib import Path
from typing import Annotated

import typer

from fulltime.cli.output import say
from fulltime.warehouse import Warehouse


def report(
    out: Annotated[Path, typer.Option(help="Folder for the site.", file_okay=False)] = Path("site"),
    title: Annotated[str, typer.Option(help="The name at the top of every page.")] = "Track record",
    forecaster: Annotated[
        list[str] | None,
        typer.Option(help="Publish only this forecaster. May be repeated; the first headlines."),
    ] = None,
    limit: Annotated[int, typer.Option(help="Publish at most this many forecasters.", min=1)] = 100,
    no_market: Annotated[
        bool, typer.Option("--no-market", help="Leave out every comparison with the betting market.")
    ] = False,
) -> None:
    """Write the track record as a static site. It only ever replaces files that it wrote itself.

    Example: fulltime report --out site --title "My forecasts"
    """
    page = Warehouse().report(out, title=title, forecaster=forecaster, limit=limit, market=not no_market)
    say(f"Wrote {page}")
