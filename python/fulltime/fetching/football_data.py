"""Which of football-data.co.uk's files to download, and whether what came back is that file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from fulltime import clock
from fulltime.errors import UserError, warn
from fulltime.fetching.download import NotPublishedError, write_whole
from fulltime.fetching.wanted import Wanted, converted, parts_of, season_name, season_years
from fulltime.project import PROJECT_DIR
from fulltime.readers.layouts.football_data import LIST_YEAR, SOURCE
from fulltime.readers.values.text import labels
from fulltime.readers.values.times import stamps

SITE = "https://www.football-data.co.uk"

_FIRST_SEASON = 1993
_DIVISION = re.compile(r"[A-Z]{1,2}\d|EC")
_EXTRA_LEAGUE = re.compile(r"[A-Z]{3}")
_TERMS = (
    "football-data.co.uk limits its files to private individuals. It excludes commercial products, and "
    "automated training products that use bots, scrapers or AI. If that rules you out, fetch openfootball's "
    "instead, such as en.1, which anyone may use."
)


def plan(codes: Sequence[str], seasons: Sequence[str], with_fixtures: bool, folder: Path) -> list[Wanted]:
    countries = _countries(codes)
    divisions = {code: code for code in countries if _DIVISION.fullmatch(code)}
    extras = {code: country for code, country in countries.items() if code not in divisions}
    wanted = []
    for year, is_new in season_years(seasons, _FIRST_SEASON).items():
        short, name = f"{year % 100:02}{(year + 1) % 100:02}", season_name(year)
        for code in divisions:
            address, path = f"mmz4281/{short}/{code}.csv", folder / short / f"{code}.csv"
            check = partial(_check, competition=code, season=name)
            wanted.append(Wanted(f"{code} {name}", address, path, check, may_be_missing=is_new))
    for code, country in extras.items():
        check = partial(_check, country=country)
        wanted.append(Wanted(code, f"new/{code}.csv", folder / "new" / f"{code}.csv", check))
    for name, chosen in (("fixtures.csv", divisions), ("new_league_fixtures.csv", extras)):
        if with_fixtures and chosen:
            # The whole list is hidden, so that loading the folder brings in no other competition.
            path = folder / "fixtures" / f".{name}"
            wanted.append(Wanted(name, name, path, _check_fixtures, partial(_split, chosen=chosen)))
    return wanted


def state_terms(folder: Path) -> None:
    """Once for each warehouse, before the first request. A copy stays with the files."""
    if not (copy := folder / "football-data-terms.txt").exists():
        warn(_TERMS)
        write_whole(copy, f"{_TERMS}\n".encode())


def _countries(codes: Sequence[str]) -> dict[str, str]:
    """The country of each competition asked for."""
    with (PROJECT_DIR / "seeds" / "known_competitions.csv").open(encoding="utf-8", newline="") as file:
        known = {row["competition"]: row["country"] for row in csv.DictReader(file)}
    known = {c: known[c] for c in known if _DIVISION.fullmatch(c) or _EXTRA_LEAGUE.fullmatch(c)}
    chosen = [code.upper() for code in codes]
    unknown = [code for code in chosen if code not in (*known, "ALL")]
    if unknown:
        raise UserError(
            f"football-data.co.uk has no {unknown[0]}. Choose from {' '.join(known)}, or all. "
            "openfootball's names look like en.1."
        )
    return known if "ALL" in chosen else {code: known[code] for code in chosen}


def _check(path: Path, **expected: str) -> None:
    """For a missing season the site may send another division's file, so the rows decide."""
    parts = parts_of(path, SOURCE)
    if not len(parts[0].grid.lines) or "home_goals" not in parts[0].layout.positions:
        raise NotPublishedError("the site sent a file with no results")
    columns = converted(parts)
    for name, value in expected.items():
        counts = Counter(columns[name].drop_null().to_pylist() if name in columns else [])
        found = max(counts, key=counts.__getitem__, default="another layout")
        if found.lower() != value.lower():
            raise NotPublishedError(f"the site sent the file of {found} instead")


def _check_fixtures(path: Path) -> None:
    if not parts_of(path, SOURCE)[0].layout.name.endswith("fixtures"):
        raise NotPublishedError("the site sent results instead of a fixture list")


def _split(fixture_list: Path, chosen: dict[str, str]) -> list[Path]:
    """Write the fixtures of each chosen competition to a file of their own."""
    parts = parts_of(fixture_list, SOURCE)
    positions = parts[0].layout.positions
    position = positions.get("country", positions["competition"])
    # A competition's few rows cannot show a mistyped year, so each is told that of the list's nearest day.
    days = stamps(parts[0].grid.top(positions["kickoff"]), parts[0].date_order).local
    days, now = days[~np.isnat(days)], np.datetime64(clock.now())
    year = str(min(days, key=lambda day: abs(day - now), default=now))[:4]
    paths = []
    for code, name in chosen.items():
        rows = []
        for part in parts:
            is_own = pc.equal(
                pc.utf8_lower(labels(part.grid.cells.column(position).combine_chunks())), name.lower()
            )
            rows += [[*row.values(), year] for row in part.grid.cells.filter(is_own).to_pylist()]
        path = fixture_list.with_name(f"{code}.csv")
        if rows:
            csv.writer(text := io.StringIO()).writerows([[*parts[0].grid.header, LIST_YEAR], *rows])
            write_whole(path, text.getvalue().encode())
            paths.append(path)
    return paths
