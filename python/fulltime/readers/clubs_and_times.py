"""Who played and when: the columns that every layout shares."""

import re
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fulltime.readers.cells import Cells, Columns
from fulltime.readers.headers import header_zone
from fulltime.readers.values import times
from fulltime.readers.values.days import lacks_year, season_name, with_year
from fulltime.readers.values.mistyped_years import mistyped_years
from fulltime.readers.values.scores import parse_match
from fulltime.readers.values.text import Mask, as_mask, is_given, map_distinct
from fulltime.readers.values.times import NO_TIME, Stamps, Times

CLUB_PAIR = pa.struct([("home", pa.string()), ("away", pa.string())])


def clubs(cells: Cells) -> Columns:
    if "match" in cells.names:
        home, away = cells.parsed("match", parse_match, CLUB_PAIR, "is not 'Home vs Away'").flatten()
    else:
        home, away = cells.name("home_team"), cells.name("away_team")
    return {"home_team": home, "away_team": away}


def clubs_and_kickoff(cells: Cells, zone: str | None) -> Columns:
    """Clubs and kickoff. A time that names no zone is in `zone`, or is marked as local if that is None."""
    columns = clubs(cells)
    if "kickoff" not in cells.names:
        return columns

    kickoff = _stamps(cells, "kickoff")
    day = kickoff.local.astype("M8[D]")
    # Programs write a bare date as midnight. A whole file of midnight kickoffs is never meant.
    is_all_midnight = not (kickoff.local > day).any() and not is_given(kickoff.zone).any()
    has_time = kickoff.has_time & (not is_all_midnight)
    kickoff = Stamps(kickoff.local, has_time, kickoff.zone, kickoff.is_unreadable)
    if "time" in cells.names:
        kickoff = times.with_clock(kickoff, cells.raw("time"))
        cells.reject(kickoff.is_unreadable, "time", "is not a time of day such as 15:00")
    _reject_mistyped_years(cells, day, columns["home_team"])
    columns["kickoff_date"] = day
    at, is_local = _utc(cells, kickoff, "time" if "time" in cells.names else "kickoff", zone)
    at = np.where(kickoff.has_time, at, NO_TIME)
    if "kickoff_at" in cells.names:
        moment = _stamps(cells, "kickoff_at")
        is_another_day = np.abs(moment.local.astype("M8[D]") - day) > np.timedelta64(1, "D")
        cells.reject(is_another_day, "kickoff_at", f"is not on the day in {cells.header('kickoff')}")
        is_from_mart = cells.header("kickoff") == "match_date"
        exact, is_exact_local = _utc(cells, moment, "kickoff_at", zone or ("UTC" if is_from_mart else None))
        at, is_local = (
            np.where(moment.has_time, exact, at),
            np.where(moment.has_time, is_exact_local, is_local),
        )
    return columns | {"kickoff_at": at, "is_kickoff_local": _marks(is_local & ~np.isnat(at))}


def without_times(match: Columns, rows: Mask) -> Columns:
    """The same, with only the day of these rows' kickoffs."""
    is_local = as_mask(match["is_kickoff_local"]) & ~rows
    return match | {
        "kickoff_at": np.where(rows, NO_TIME, match["kickoff_at"]),
        "is_kickoff_local": _marks(is_local),
    }


def competition_and_round(cells: Cells) -> Columns:
    # A frame's column of numbers with gaps is saved as 1.0, 2.0.
    rounds = pc.replace_substring_regex(cells.label("round"), r"^(\d+)\.0$", r"\1")
    return {"competition": cells.label("competition", cells.options.competition), "round": rounds}


def made_at(cells: Cells) -> Columns:
    if "made_at" not in cells.names:
        return {}
    at, is_local = _utc(cells, _stamps(cells, "made_at"), "made_at", cells.options.timezone)
    return {"made_at": at, "is_made_local": _marks(is_local & ~np.isnat(at))}


def _marks(rows: Mask) -> pa.Array:
    """True or null, so that a row with no such time is stored as it always was."""
    return pa.array(rows, mask=~rows)


def _stamps(cells: Cells, name: str) -> Stamps:
    stamps = times.stamps(cells.raw(name), cells.parts[0].date_order)
    if name == "kickoff" and stamps.is_unreadable.any():
        is_yearless = as_mask(map_distinct(cells.raw(name), lacks_year, pa.bool_()))
        if is_yearless.any() and (season := season_name(cells.options.season or ""))[:4].isdigit():
            cells.put(name, map_distinct(cells.raw(name), lambda text: with_year(text, season), pa.string()))
            return _stamps(cells, name)
        cells.reject(is_yearless, name, "has no year: write it in full, or set --season")
    cells.reject(stamps.is_unreadable, name, "is not a date such as 2024-08-17 or 2024-08-17 15:00")
    is_absurd = (stamps.local < np.datetime64("1850")) | (stamps.local >= np.datetime64("2200"))
    cells.reject(is_absurd, name, "has a year that must be mistyped")
    return Stamps(np.where(is_absurd, NO_TIME, stamps.local), stamps.has_time, stamps.zone, is_absurd)


def _utc(cells: Cells, stamps: Stamps, name: str, zone: str | None) -> tuple[Times, Mask]:
    """The times in UTC, or as written where no zone is known; and which those are."""
    # 'date_et' beside 'time' speaks for both.
    headers = (name, "kickoff") if name == "time" else (name,)
    usual = pa.scalar(next(filter(None, map(header_zone, map(cells.header, headers))), zone), pa.string())
    zones = pc.coalesce(stamps.zone, cells.label("timezone"), usual)
    # In the hour that repeats, doubt goes against the forecast: the earlier kickoff, the later made_at.
    utc = times.to_utc(stamps.local, zones.fill_null("UTC"), is_earliest=name != "made_at")
    is_unknown = np.isnat(utc) & ~np.isnat(stamps.local)
    problem = "has an unknown time zone: write an offset such as +01:00, or a name such as Europe/London"
    cells.reject(is_unknown & is_given(stamps.zone), name, problem)
    cells.reject(is_unknown, "timezone", problem)
    return utc, ~is_given(zones)


def _reject_mistyped_years(cells: Cells, day: Times, home: pa.Array) -> None:
    is_mistyped = np.zeros(cells.size, bool)
    for start, end in pairwise(cells.starts):
        rows = start + np.flatnonzero(~np.isnat(day[start:end]))
        is_mistyped[rows] = mistyped_years(day[rows].astype(np.int64), home.take(rows))
    problem = "is a decade or more from the rows around it: correct the year, or give the row's season"
    for name in cells.names & {"season", "list_year"}:
        # A stated year is better evidence than the neighbours, either way.
        season = map_distinct(cells.raw(name), _first_year, pa.float64()).to_numpy(zero_copy_only=False)
        years_off = np.abs(day.astype("M8[Y]").astype(np.int64) + 1970.0 - season)
        other = "its season: correct one" if name == "season" else "the rest of the list"
        cells.reject((years_off >= 5) & ~np.isnat(day), "kickoff", f"is years from {other}")
        is_mistyped &= np.isnan(season)
    cells.reject(is_mistyped, "kickoff", problem)


def _first_year(season: str) -> int | None:
    # '1920' may be short for 2019/20, so it proves nothing.
    match = re.match(r"(?!1920$|1819$)(18|19|20)\d\d(?!\d)", season)
    return int(match[0]) if match else None
