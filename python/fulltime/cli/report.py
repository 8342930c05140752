"""`fulltime report`."""

from pathlib import Path
from typing import Annotated

import typer

from fulltime.cli.output import say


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
    from fulltime.building import open_marts
    from fulltime.progress import step
    from fulltime.report.folder import replace_site
    from fulltime.report.pages import SiteOptions, site_files

    options = SiteOptions(title, forecaster or [], limit, with_market=not no_market)
    with open_marts() as con, step("Writing the report"):
        replace_site(out, site_files(con, options))
    say(f"Wrote {out / 'index.html'}")
