"""`fulltime sample`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from fulltime.cli.output import say
from fulltime.errors import UserError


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
    from fulltime.progress import track
    from fulltime.sample.files import Size, simulate, write_chunks

    chunks_by_stem = simulate(Size(matches, forecasters, forecasts), seed, features)
    files = {out / f"{stem}.{file_format}": chunks for stem, chunks in chunks_by_stem.items()}
    for path in files:
        if path.exists() and not force:
            raise UserError(f"{path} already exists. Choose another --out, or overwrite it with --force.")
    out.mkdir(parents=True, exist_ok=True)
    for path, chunks in files.items():
        write_chunks(path, track(chunks, f"Writing {path.name}"))
        say(f"Wrote {path} (synthetic)")
