"""Which of football-data.co.uk's files to download, and whether what came back is that file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

import pyarrow.compute as pc

from fulltime import clock
from fulltime.errors import UserError
from fulltime.fetching.download import (
    DownloadError,
    NotPublishedError,
    UnreachableError,
    download,
    new_session,
    write_whole,
)
from fulltime.loading import Loaded
from fulltime.progress import track
from fulltime.project import PROJECT_DIR
from fulltime.readers import Input, ReadOptions
from fulltime.readers.cells import Cells, Part
from fulltime.readers.parts import read_parts
from fulltime.readers.values.text import labels

FIRST_SEASON = 1993
_DIVISION = re.compile(r"[A-Z]{1,2}\d|EC")
_EXTRA_LEAGUE = re.compile(r"[A-Z]{3}")


@dataclass
class Fetched:
    """The files to load, in order, and what went wrong with the others."""

    files: list[Path] = field(default_factory=list, repr=False)
    failures: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    loaded: Loaded | None = None


@dataclass(frozen=True)
class _Wanted:
    label: str
    address: str
    path: Path
    check: Callable[[Path], None]
    fixtures_of: dict[str, str] | None = None  # for a fixture list: code -> its name in the list
    may_be_missing: bool = False


def fetch_files(
    codes: Sequence[str], seasons: Sequence[str], with_fixtures: bool, base_url: str, folder: Path
) -> Fetched:
    """Download into `folder`, one file at a time."""
    if not re.fullmatch(r"https?://[^/\s?#][^\s?#]*", base_url):
        raise UserError(f"--base-url {base_url} is not a site's address. It starts with http:// or https://.")
    wanted = _plan(codes, seasons, with_fixtures, folder)
    fetched = Fetched()
    with new_session(folder / ".cache") as session:
        for done, item in enumerate(track(wanted, "Downloading"), 1):
            try:
                download(session, f"{base_url.rstrip('/')}/{item.address}", item.path, item.check)
            except DownloadError as error:
                is_expected = item.may_be_missing and isinstance(error, NotPublishedError)
                (fetched.remarks if is_expected else fetched.failures).append(f"{item.label}: {error}")
                if isinstance(error, UnreachableError):
                    if untried := len(wanted) - done:
                        fetched.failures.append(f"{untried} more file(s), which were not tried")
                    break
            else:
                fetched.files += _split(item.path, item.fixtures_of) if item.fixtures_of else [item.path]
    # Fixtures go first, so that where both name a match the results file has the last word.
    fetched.files.sort(key=lambda path: path.parent.name != "fixtures")
    return fetched


def _plan(codes: Sequence[str], seasons: Sequence[str], with_fixtures: bool, folder: Path) -> list[_Wanted]:
    countries = _countries(codes)
    divisions = {code: code for code in countries if _DIVISION.fullmatch(code)}
    extras = {code: country for code, country in countries.items() if code not in divisions}
    now = clock.now()
    # In summer the old season's last results may still be due, and the new one's file not yet there.
    current, recent = _season_at(now), _season_at(now - timedelta(days=62))
    years = sorted({year for text in seasons for year in _years(text, current)} or {recent, current})
    wanted = []
    for year in years:
        short = f"{year % 100:02}{(year + 1) % 100:02}"
        for code in divisions:
            address, path = f"mmz4281/{short}/{code}.csv", folder / short / f"{code}.csv"
            check = partial(_check, competition=code, season=_season_name(year))
            is_new = year > recent and len(years) > 1
            wanted.append(
                _Wanted(f"{code} {_season_name(year)}", address, path, check, may_be_missing=is_new)
            )
    for code, country in extras.items():
        check = partial(_check, country=country)
        wanted.append(_Wanted(code, f"new/{code}.csv", folder / "new" / f"{code}.csv", check))
    for name, chosen in (("fixtures.csv", divisions), ("new_league_fixtures.csv", extras)):
        if with_fixtures and chosen:
            # The whole list is hidden, so that loading the folder brings in no other competition.
            wanted.append(_Wanted(name, name, folder / "fixtures" / f".{name}", _check_fixtures, chosen))
    return wanted


def _countries(codes: Sequence[str]) -> dict[str, str]:
    """The country of each competition asked for."""
    with (PROJECT_DIR / "seeds" / "known_competitions.csv").open(encoding="utf-8", newline="") as file:
        known = {row["competition"]: row["country"] for row in csv.DictReader(file)}
    known = {c: known[c] for c in known if _DIVISION.fullmatch(c) or _EXTRA_LEAGUE.fullmatch(c)}
    chosen = [code for text in codes for code in text.upper().replace(",", " ").split()]
    unknown = [code for code in chosen if code not in (*known, "ALL")]
    if unknown or not chosen:
        problem = f"football-data.co.uk has no {unknown[0]}" if chosen else "No competition was named"
        raise UserError(f"{problem}. Choose from {' '.join(known)}, or all.")
    return known if "ALL" in chosen else {code: known[code] for code in chosen}


def _season_at(moment: datetime) -> int:
    return moment.year - (moment.month < 7)


def _season_name(year: int) -> str:
    return f"{year}/{(year + 1) % 100:02}"


def _years(text: str, current: int) -> range:
    """The first years of a season, or of a range of them such as 2019/20..2023/24 or 2019/20.."""
    first, is_range, last = text.partition("..")
    start = _year(first, current)
    end = start if not is_range else _year(last, current) if last else current
    if end < start:
        raise UserError(f"--season {text} runs backwards. Put the earlier season first.")
    return range(start, end + 1)


def _year(text: str, current: int) -> int:
    for year in range(FIRST_SEASON, current + 1):
        name = _season_name(year)
        if text.strip().replace("-", "/") in (
            name,
            name[2:],
            f"{year}/{year + 1}",
            name[2:].replace("/", ""),
        ):
            return year
    raise UserError(
        f"--season {text} is not a season from {_season_name(FIRST_SEASON)} to {_season_name(current)}. "
        "Write it as 2023/24, or a range as 2019/20..2023/24."
    )


def _parts(path: Path) -> list[Part]:
    try:
        parts = list(read_parts(0, Input(path), ReadOptions()))
    except UserError as error:
        cause = str(error).removeprefix(f"{path}: ").split(". ")[0]
        raise NotPublishedError(f"the site sent something else ({cause})") from error
    if parts[0].info.source != "football-data":
        raise NotPublishedError("the site sent a table that is not in its layout")
    return parts


def _check(path: Path, **expected: str) -> None:
    """For a missing season the site may send another division's file, so the rows decide."""
    cells = Cells(_parts(path), ReadOptions())
    if not cells.size or "home_goals" not in cells.names:
        raise NotPublishedError("the site sent a file with no results")
    columns = cells.parts[0].layout.convert(cells)[0].columns
    for name, value in expected.items():
        counts = Counter(columns[name].drop_null().to_pylist() if name in columns else [])
        found = max(counts, key=counts.__getitem__, default="another layout")
        if found.lower() != value.lower():
            raise NotPublishedError(f"the site sent the file of {found} instead")


def _check_fixtures(path: Path) -> None:
    if not _parts(path)[0].layout.name.endswith("fixtures"):
        raise NotPublishedError("the site sent results instead of a fixture list")


def _split(fixture_list: Path, chosen: dict[str, str]) -> list[Path]:
    """Write the fixtures of each chosen competition to a file of their own."""
    parts = _parts(fixture_list)
    positions = parts[0].layout.positions
    position = positions.get("country", positions["competition"])
    paths = []
    for code, name in chosen.items():
        rows = []
        for part in parts:
            is_own = pc.equal(
                pc.utf8_lower(labels(part.grid.cells.column(position).combine_chunks())), name.lower()
            )
            rows += [row.values() for row in part.grid.cells.filter(is_own).to_pylist()]
        path = fixture_list.with_name(f"{code}.csv")
        if rows:
            csv.writer(text := io.StringIO()).writerows([parts[0].grid.header, *rows])
            write_whole(path, text.getvalue().encode())
            paths.append(path)
    return paths
