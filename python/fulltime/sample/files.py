"""Write the synthetic data set in the plain layouts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

from fulltime.errors import UserError
from fulltime.progress import track
from fulltime.sample.forecasters import simulate_forecasts
from fulltime.sample.leagues import OUTCOMES, Leagues, blur, simulate_leagues


@dataclass(frozen=True)
class Size:
    matches: int
    forecasters: int
    forecasts: int


def simulate(size: Size, seed: int, with_features: bool) -> dict[str, Iterator[pa.Table]]:
    """The chunks of each file, by the file's stem. Read them in order: they share one random stream."""
    # RandomState's stream is frozen across NumPy versions, so the committed seeds stay reproducible.
    random = np.random.RandomState(seed)
    leagues = simulate_leagues(size.matches, random)
    if not size.forecasters <= size.forecasts <= size.forecasters * leagues.results.num_rows:
        raise UserError(
            f"{size.forecasters:,} forecasters cannot make {size.forecasts:,} forecasts of "
            f"{leagues.results.num_rows:,} matches: each makes at least one, and at most one a match. "
            "Change --forecasts, --forecasters or --matches."
        )
    files = {
        "results": iter([leagues.results]),
        "forecasts": simulate_forecasts(leagues, size.forecasters, size.forecasts, random),
    }
    if with_features:
        files["features"] = _features(leagues, random)
    return files


def write_sample(
    folder: Path, size: Size, seed: int, suffix: str, with_features: bool, force: bool
) -> list[Path]:
    files = {
        folder / f"{stem}.{suffix}": chunks for stem, chunks in simulate(size, seed, with_features).items()
    }
    for path in files:
        if path.exists() and not force:
            raise UserError(f"{path} already exists. Choose another --out, or overwrite it with --force.")
    folder.mkdir(parents=True, exist_ok=True)
    for path, chunks in files.items():
        _write_chunks(path, track(chunks, f"Writing {path.name}"))
    return list(files)


def _write_chunks(path: Path, chunks: Iterable[pa.Table]) -> None:
    """Write CSV or Parquet, by the path's suffix, holding one chunk in memory at a time."""
    remaining = map(_in_utc, chunks)
    first = next(remaining)
    if path.suffix == ".parquet":
        writer = pyarrow.parquet.ParquetWriter(path, first.schema)
    else:
        unquoted = pyarrow.csv.WriteOptions(quoting_style="none", quoting_header="none")
        writer = pyarrow.csv.CSVWriter(str(path), first.schema, write_options=unquoted)
    with writer:
        for chunk in chain([first], remaining):
            writer.write_table(chunk)


def _in_utc(rows: pa.Table) -> pa.Table:
    """A time that names no zone would be read as of an unknown one."""
    zoned = (
        f.with_type(pa.timestamp(f.type.unit, "UTC")) if pa.types.is_timestamp(f.type) else f
        for f in rows.schema
    )
    return rows.cast(pa.schema(zoned))


def _features(leagues: Leagues, random: np.random.RandomState) -> Iterator[pa.Table]:
    """A table for `fulltime benchmark --data`: three noisy views of each match, and its outcome."""
    results = leagues.results
    columns = {"date": results["kickoff"].cast(pa.date32())}
    for source, noise in (("goals_model", 0.25), ("rating", 0.25), ("market", 0.09)):
        view = blur(leagues.probabilities, noise, random).round(4)
        columns |= {f"{source}_{outcome}": column for outcome, column in zip(OUTCOMES, view.T, strict=True)}
    columns |= {name: results[name] for name in ("home_lineup_rating", "away_lineup_rating")}
    home, away = (results[name].fill_null(0).to_numpy() for name in ("home_goals", "away_goals"))
    columns["outcome"] = pa.array(OUTCOMES).take(1 - np.sign(home - away))
    yield pa.table(columns).filter(results["home_goals"].is_valid())
