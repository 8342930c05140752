"""football-data.co.uk's main divisions: season files, the sheets of its workbooks, and its fixture list."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fulltime.readers import ReadOptions
from fulltime.readers.cells import Cells, Layout, Rows
from fulltime.readers.clubs_and_times import clubs_and_kickoff
from fulltime.readers.grid import Grid
from fulltime.readers.headers import meanings
from fulltime.readers.layouts import football_data_odds as odds
from fulltime.readers.layouts import published
from fulltime.readers.plain.columns import SCORES
from fulltime.readers.values.text import as_mask, map_distinct
from fulltime.readers.values.times import Times

SOURCE = "football-data"
ZONE = "Europe/London"  # in every country's file
LIST_YEAR = "ListYear"  # a column that `fetch` adds to a fixture list, to tell mistyped years by

_NAMES = {
    **{"DIV": "competition", "DATE": "kickoff", "TIME": "time"},
    **{"HOMETEAM": "home_team", "HT": "home_team", "AWAYTEAM": "away_team", "AT": "away_team"},
    **{"FTHG": "home_goals", "HG": "home_goals", "FTAG": "away_goals", "AG": "away_goals"},
    **{"STATUS": "status", LIST_YEAR.upper(): "list_year"},
}
_STATISTICS = {
    side[0].upper() + code: f"{side}_{name}"
    for side in ("home", "away")
    for code, name in {
        "S": "shots",
        "ST": "shots_on_target",
        "C": "corners",
        "R": "red_cards",
        "XG": "xg",
    }.items()
}
_MEANINGS = _STATISTICS | odds.meanings(odds.SEASON_SOURCES)
_NAMES |= {name: name for name in _MEANINGS}


def recognise(grid: Grid, options: ReadOptions) -> Layout | None:
    found = published.positions(grid, _NAMES, options, upper_case)
    if not {"competition", "kickoff", "home_team", "away_team"} <= found.keys():
        return None
    if not any(name.upper() == "DIV" for name in grid.header):
        return None
    name = "football-data season" if "home_goals" in found else "football-data fixtures"
    layout = published.layout(SOURCE, name, convert, grid, options, found, _MEANINGS)
    if "home_goals" not in found and _only_borrows_headers(grid, options, layout.positions):
        return None
    return replace(layout, usual_date_order="dmy", is_poolable=layout.positions == found)


def _only_borrows_headers(grid: Grid, options: ReadOptions, found: Mapping[str, int]) -> bool:
    """Whether a table without the site's goals is a user's own, rather than the site's fixture list."""
    theirs = {position for name, position in found.items() if name in _NAMES.values()}
    names = {name for position, (name, _) in meanings(grid.header, options).items() if position not in theirs}
    has_prices = not found.keys().isdisjoint(_MEANINGS)
    return not names.isdisjoint(SCORES) or (bool(names) and not has_prices)


def upper_case(header: str) -> str:
    """The site's headers differ by their signs, as in 'Avg>2.5'."""
    return header.upper().replace(" ", "").replace("_", "")


def convert(cells: Cells) -> list[Rows]:
    match = clubs_and_kickoff(cells, ZONE) | {"competition": cells.label("competition")}
    results = {
        "season": _seasons(match["kickoff_date"], match["competition"]),
        **cells.statistics(_STATISTICS),
        **odds.markets(cells, odds.SEASON_SOURCES, match["kickoff_date"]),
    }
    return published.rows(cells, match, results)


def _seasons(day: Times, division: pa.Array) -> pa.Array:
    """Seasons turn on 1 July. In 2020 the old one ran to 7 August, when Scotland's new one had begun."""
    year = (day.astype("M8[M]") - np.timedelta64(6, "M")).astype("M8[Y]").astype(np.int64) + 1970
    is_scottish = as_mask(pc.starts_with(division, "SC"))
    restart = np.where(is_scottish, np.datetime64("2020-08-01"), np.datetime64("2020-08-08"))
    years = pa.array(year - ((year == 2020) & (day < restart)), mask=np.isnat(day))
    return map_distinct(years, lambda first: f"{first}/{(int(first) + 1) % 100:02}", pa.string())
