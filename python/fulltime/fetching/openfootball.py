"""Which of openfootball's files to download. Each holds a whole season's results and fixtures."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from fulltime.fetching.download import NotPublishedError
from fulltime.fetching.wanted import Wanted, converted, parts_of, season_name, season_years
from fulltime.readers.layouts.openfootball import SOURCE

SITE = "https://raw.githubusercontent.com/openfootball/football.json/master"

_FIRST_SEASON = 2010
_NAME = re.compile(r"[a-z]{2,5}\.[a-z0-9]{1,5}|mls")
_BY_CALENDAR_YEAR = re.compile(r"(ar|br|cn|co|copa|jp)\..*|mls")


def is_name(code: str) -> bool:
    return bool(_NAME.fullmatch(code.lower()))


def plan(names: Sequence[str], seasons: Sequence[str], folder: Path) -> list[Wanted]:
    wanted = []
    for name in dict.fromkeys(map(str.lower, names)):
        is_calendar = bool(_BY_CALENDAR_YEAR.fullmatch(name))
        for year, is_new in season_years(seasons, _FIRST_SEASON, is_calendar).items():
            season = season_name(year, is_calendar)
            address = f"{season.replace('/', '-')}/{name}.json"
            check = partial(_check, season=season)
            wanted.append(Wanted(f"{name} {season}", address, folder / address, check, may_be_missing=is_new))
    return wanted


def _check(path: Path, season: str) -> None:
    found = converted(parts_of(path, SOURCE))["season"][0].as_py()
    if found not in (None, season):
        raise NotPublishedError(f"the site sent the file of {found} instead")
