"""`fulltime sample`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from fulltime.cli.output import say


class FileFormat(StrEnum):
    CSV = "csv"
    PARQUET = "parquet"


def sample(
    out: Annotated[Path, typer.Option(help="Folder to write into.", file_okay=False)] = Path("sample"),
    seed: Annotated[int, typer.Option(help="The same seed gives the same files.", min=0, max=2**32 - 1)] = 1,
    matches: Annotated[int, typer.Option(help="Matches, rounded up to whole seasons of 480.", min=1)] = 2400,
    forecasters: Annotated[int, typer.Option(help="Forecasters who share the forecasts.", min=1)] = 4,
    forecasts: Annotated[int, typer.Option(help="Forecasts in all.", min=1)] = 3000,
    file_format: Annotated[FileFormat, typer.Option("--format", help="Type of file.")] = FileFormat.CSV,
    features: Annotated[
        bool, typer.Option("--features", help="Also write a feature table for `fulltime benchmark --data`.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Overwrite files that are already there.")] = False,
) -> None:
    """Write synthetic results and forecasts, of any size, in the plain layouts.

    Example: fulltime sample --out big --matches 50000 --forecasters 100 --forecasts 1000000
    """
    from fulltime.sample.files import Size, write_sample

    for path in write_sample(out, Size(matches, forecasters, forecasts), seed, file_format, features, force):
        say(f"Wrote {path} (synthetic)")
