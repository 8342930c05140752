"""football-data.co.uk's main divisions: season files, the sheets of its workbooks, and its fixture list."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fulltime.readers import ReadOptions
from fulltime.readers.cells import Cells, Columns, Layout, Rows
from fulltime.readers.clubs_and_times import clubs_and_kickoff
from fulltime.readers.grid import Grid
from fulltime.readers.headers import CHOSEN, meaning
from fulltime.readers.layouts import football_data_odds as odds
from fulltime.readers.layouts import plain_columns, plain_forecasts, plain_scores
from fulltime.readers.rows import RESULTS
from fulltime.readers.values.text import as_mask, map_distinct
from fulltime.readers.values.times import Times

SOURCE = "football-data"
ZONE = "Europe/London"  # in every country's file

_NAMES = {
    **{"DIV": "competition", "DATE": "kickoff", "TIME": "time"},
    **{"HOMETEAM": "home_team", "HT": "home_team", "AWAYTEAM": "away_team", "AT": "away_team"},
    **{"FTHG": "home_goals", "HG": "home_goals", "FTAG": "away_goals", "AG": "away_goals"},
    "STATUS": "status",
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
    found = positions(grid, _NAMES, options)
    if not {"competition", "kickoff", "home_team", "away_team"} <= found.keys():
        return None
    if not any(name.upper() == "DIV" for name in grid.header):
        return None
    # Modellers often add their forecasts to the site's own file.
    forecasts = plain_columns.added_forecasts(grid, options, taken=found)
    found = {name: position for name, position in found.items() if position not in forecasts.values()}
    if "home_goals" not in found and _only_borrows_headers(grid, options, found):
        return None
    name = "football-data season" if "home_goals" in found else "football-data fixtures"
    return Layout(SOURCE, name, convert, found | forecasts, _MEANINGS, (), "dmy", is_poolable=not forecasts)


def _only_borrows_headers(grid: Grid, options: ReadOptions, found: Mapping[str, int]) -> bool:
    """Whether a table without the site's goals is a user's own, rather than the site's fixture list."""
    others = (meaning(name, options) for p, name in enumerate(grid.header) if p not in found.values())
    names = {other[0] for other in others if other}
    has_prices = not found.keys().isdisjoint(_MEANINGS)
    return not names.isdisjoint(plain_columns.SCORES) or (bool(names) and not has_prices)


def positions(grid: Grid, names: Mapping[str, str], options: ReadOptions) -> dict[str, int]:
    """Where the site's columns are. Of a repeated header, the first counts."""
    found: dict[str, int] = {}
    for position, header in enumerate(grid.header):
        name = names.get(header.upper().replace(" ", "").replace("_", ""))
        if options.columns and (chosen := meaning(header, options)) and chosen[1] == CHOSEN:
            name = chosen[0] if chosen[0] in names.values() else None
        if name:
            found.setdefault(name, position)
    return found


def convert(cells: Cells) -> list[Rows]:
    match = clubs_and_kickoff(cells, ZONE) | {"competition": cells.label("competition")}
    results: Columns = {
        **match,
        "season": _seasons(match["kickoff_date"], match["competition"]),
        **plain_scores.scores(cells),
        **cells.statistics(_STATISTICS),
        **odds.markets(cells, odds.SEASON_SOURCES),
    }
    return [Rows(RESULTS, results), *plain_forecasts.forecasts(cells, match, is_optional=True)]


def _seasons(day: Times, division: pa.Array) -> pa.Array:
    """Seasons turn on 1 July. In 2020 the old one ran to 7 August, when Scotland's new one had begun."""
    year = (day.astype("M8[M]") - 6).astype("M8[Y]").astype(np.int64) + 1970
    is_scottish = as_mask(pc.starts_with(division, "SC"))
    restart = np.where(is_scottish, np.datetime64("2020-08-01"), np.datetime64("2020-08-08"))
    years = pa.array(year - ((year == 2020) & (day < restart)), mask=np.isnat(day))
    return map_distinct(years, lambda first: f"{first}/{(int(first) + 1) % 100:02}", pa.string())
