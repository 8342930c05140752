"""What the sites share: a file to download, the seasons asked for, and a first look at what came back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from fulltime import clock
from fulltime.errors import UserError
from fulltime.fetching.download import NotPublishedError
from fulltime.readers import Input, ReadOptions
from fulltime.readers.cells import Cells, Columns, Part
from fulltime.readers.parts import read_parts


@dataclass(frozen=True)
class Wanted:
    label: str
    address: str
    path: Path
    check: Callable[[Path], None]
    split: Callable[[Path], list[Path]] | None = None  # gives the files to load in its place
    may_be_missing: bool = False


def season_name(year: int, is_calendar: bool = False) -> str:
    return str(year) if is_calendar else f"{year}/{(year + 1) % 100:02}"


def season_years(seasons: Sequence[str], earliest: int, is_calendar: bool = False) -> dict[int, bool]:
    """The first year of each season asked for, and whether it is so new that it may not be published yet."""
    # Between seasons the old one's last results may still be due, and the new one's file not yet there.
    moments = (clock.now() - timedelta(days=62), clock.now())
    recent, current = (moment.year - (moment.month < 7 and not is_calendar) for moment in moments)
    known = range(earliest, current + 1)
    years = sorted(
        {year for text in seasons for year in _years(text, known, is_calendar)} or {recent, current}
    )
    return {year: year > recent and len(years) > 1 for year in years}


def _years(text: str, known: range, is_calendar: bool) -> range:
    """A season, or a range of them such as 2019/20..2023/24 or 2019/20.."""

    def year_of(season: str) -> int:
        for year in known:
            name = season_name(year)
            spellings = (name, name[2:], f"{year}/{year + 1}", name[2:].replace("/", ""))
            if season.strip().replace("-", "/") in ((str(year), name) if is_calendar else spellings):
                return year
        first, last, one, other = (season_name(y, is_calendar) for y in (known[0], known[-1], 2019, 2023))
        raise UserError(
            f"--season {season} is not a season from {first} to {last}. "
            f"Write it as {other}, or a range as {one}..{other}."
        )

    first, is_range, last = text.partition("..")
    start = year_of(first)
    end = start if not is_range else year_of(last) if last else known[-1]
    if end < start:
        raise UserError(f"--season {text} runs backwards. Put the earlier season first.")
    return range(start, end + 1)


def parts_of(path: Path, source: str) -> list[Part]:
    try:
        parts = list(read_parts(0, Input(path), ReadOptions()))
    except UserError as error:
        cause = str(error).removeprefix(f"{path}: ").split(". ")[0]
        raise NotPublishedError(f"the site sent something else ({cause})") from error
    if parts[0].info.source != source:
        raise NotPublishedError("the site sent a table that is not in its layout")
    return parts


def converted(parts: list[Part]) -> Columns:
    return parts[0].layout.convert(Cells(parts, ReadOptions()))[0].columns
