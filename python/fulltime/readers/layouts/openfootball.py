"""openfootball's JSON: one competition's season in each file."""

import re
import tomllib
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fulltime.readers import ReadOptions
from fulltime.readers.cells import Cells, Columns, Layout, Rows
from fulltime.readers.grid import Grid
from fulltime.readers.layouts import published
from fulltime.readers.rows import SIDES
from fulltime.readers.values.text import equals, has_value, map_distinct, matches, tidy

SOURCE = "openfootball"

# 'score.ft' is the score after 90 minutes. The others are the project's older and newer spellings.
_NAMES = published.names(
    kickoff="date",
    time="time",
    round="round",
    status="status",
    score="score.ft",
    final_score="score.et",
    bare_score="score",
    home_team="team1 team1.name",
    away_team="team2 team2.name",
    home_goals="score1",
    away_goals="score2",
    home_scorers="goals1",
    away_scorers="goals2",
)
_MEANINGS = {"final_score": "extra_time", "bare_score": "score"}
_TITLE = re.compile(r"(.*?)(?: (\d{4}(?:/\d\d)?))?")
_IN_EXTRA_TIME = r'"minute": "?1[0-2]\d'
_FINALS = re.compile(r"(?:fifa |uefa )?((?:club )?world cup|euro|copa am[eé]rica|gold cup)")
_HOSTS = tomllib.loads(Path(__file__).with_name("hosts.toml").read_text("utf-8"))


def recognise(grid: Grid, options: ReadOptions) -> Layout | None:
    found = published.positions(grid, _NAMES, options)
    if not isinstance((grid.document or {}).get("name"), str) or not found.keys() >= published.MATCH:
        return None
    if any(name.lower().startswith(("prob", "pick", "pred")) for name in grid.header):
        return None
    return published.layout(SOURCE, "openfootball JSON", convert, grid, options, found, _MEANINGS)


def convert(cells: Cells) -> list[Rows]:
    title = _TITLE.fullmatch(tidy((cells.parts[0].grid.document or {})["name"]))
    competition, season = title.groups() if title else ("", None)
    cells.put("competition", pa.repeat(competition, cells.size))
    # A time that names no zone is usually the ground's, but not always.
    cells.put("time", pc.if_else(matches(cells.raw("time"), r"UTC[-+]?\d*$"), cells.raw("time"), None))
    for side in ("home_team", "away_team"):
        cells.put(side, map_distinct(cells.raw(side), _without_country, pa.string()))
    # A few files count a goal of extra time in `ft`.
    has_late_goal = np.any([matches(cells.raw(f"{side}_scorers"), _IN_EXTRA_TIME) for side in SIDES], axis=0)
    seasons = {"season": pa.repeat(pa.scalar(season, pa.string()), cells.size)}
    [results, *_] = published.rows(cells, published.match(cells, None), seasons, has_late_goal)
    columns = results.columns
    has_regular = has_value(cells.raw("score")) | has_value(cells.raw("home_goals"))
    period = pc.if_else(has_regular, "regular", "extra")
    columns["score_period"] = pc.if_else(has_value(cells.raw("final_score")), period, columns["score_period"])
    if finals := _FINALS.fullmatch(competition.lower()):
        columns.update(_at_finals(columns, _HOSTS.get(finals[1], {}).get(season, [""])))
    return [results]


def _without_country(club: str) -> str:
    return re.sub(r" \([A-Z]{3}\)$", "", club)


def _at_finals(columns: Columns, hosts: list[str]) -> Columns:
    """Only a host is at home, whichever side the draw named first."""
    is_first, is_second = (equals(columns[side], *hosts) for side in ("home_team", "away_team"))
    is_turned = is_second & ~is_first
    found: Columns = {"is_neutral": is_first == is_second}
    for one, other in (("home", "away"), ("away", "home")):
        found[f"{one}_team"] = pc.if_else(is_turned, columns[f"{other}_team"], columns[f"{one}_team"])
        found[f"{one}_goals"] = np.where(is_turned, columns[f"{other}_goals"], columns[f"{one}_goals"])
    return found
