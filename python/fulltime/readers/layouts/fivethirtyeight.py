"""FiveThirtyEight's spi_matches.csv: a forecast and a result in each row."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fulltime.readers.cells import Cells, Layout, Rows
from fulltime.readers.clubs_and_times import clubs_and_kickoff
from fulltime.readers.grid import Grid
from fulltime.readers.headers import key
from fulltime.readers.layouts.plain_forecasts import probabilities
from fulltime.readers.rows import FORECASTS, RESULTS
from fulltime.readers.values.text import as_mask, seasons, tidy

_NAMES = {
    **{"season": "season", "date": "kickoff", "league": "competition"},
    **{"team1": "home_team", "team2": "away_team", "score1": "home_goals", "score2": "away_goals"},
    **{
        "prob1": "prob_home",
        "probtie": "prob_draw",
        "prob2": "prob_away",
        "xg1": "home_xg",
        "xg2": "away_xg",
    },
}
_REQUIRED = {"date", "league", "team1", "team2", "spi1", "prob1", "prob2", "probtie"}
_CUP = r"\bCup\b|^UEFA "


def recognise(grid: Grid) -> Layout | None:
    keys = [key(name) for name in grid.header]
    if not _REQUIRED.issubset(keys):
        return None
    found = {ours: keys.index(theirs) for theirs, ours in _NAMES.items() if theirs in keys}
    return Layout("fivethirtyeight", "FiveThirtyEight SPI", convert, found)


def convert(cells: Cells) -> list[Rows]:
    match = clubs_and_kickoff(cells, zone=None, has_times=False) | {"competition": cells.label("competition")}
    chances = probabilities(cells)
    is_two_way = chances["prob_draw"] == 0
    # The file's scores include extra time without saying so, which only a cup or a knockout tie can have.
    may_run_over = is_two_way | as_mask(pc.match_substring_regex(match["competition"], _CUP))
    goals = {name: cells.goals(name) for name in ("home_goals", "away_goals")}
    results = {
        **match,
        **goals,
        "season": seasons(cells.raw("season")),
        "score_period": pc.if_else(may_run_over & ~np.isnan(goals["home_goals"]), "uncertain", None),
        **cells.statistics({"home_xg": "home_xg", "away_xg": "away_xg"}),
    }
    forecaster = pa.repeat(tidy(cells.options.forecaster or "spi"), cells.size)
    forecasts = {**match, **chances, "forecaster": forecaster, "is_two_way": is_two_way}
    return [Rows(RESULTS, results), Rows(FORECASTS, forecasts)]
