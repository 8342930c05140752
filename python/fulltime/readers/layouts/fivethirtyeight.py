"""FiveThirtyEight's files of matches: a forecast and a result in each row."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fulltime.readers import ReadOptions
from fulltime.readers.cells import Cells, Layout, Rows
from fulltime.readers.clubs_and_times import clubs_and_kickoff, made_at, without_times
from fulltime.readers.grid import Grid
from fulltime.readers.layouts import published
from fulltime.readers.plain.forecasts import probabilities
from fulltime.readers.plain.scores import scores
from fulltime.readers.rows import FORECASTS, RESULTS
from fulltime.readers.values.text import seasons, tidy
from fulltime.readers.words import key

_NAMES = {
    **{"season": "season", "date": "kickoff", "league": "competition", "status": "status"},
    **{"team1": "home_team", "team2": "away_team", "score1": "home_goals", "score2": "away_goals"},
    **{"prob1": "prob_home", "probtie": "prob_draw", "prob2": "prob_away", "timestamp": "made_at"},
    **{"xg1": "home_xg", "xg2": "away_xg"},
}


def recognise(grid: Grid, options: ReadOptions) -> Layout | None:
    keys = [key(name) for name in grid.header]
    is_theirs = {"league", "spi1"} <= set(keys) or {"leagueid", "team1id"} <= set(keys)
    if not is_theirs or not {"date", "team1", "team2", "prob1", "prob2", "probtie"} <= set(keys):
        return None
    found = {ours: keys.index(theirs) for theirs, ours in _NAMES.items() if theirs in keys}
    return Layout("fivethirtyeight", "FiveThirtyEight SPI", convert, found)


def convert(cells: Cells) -> list[Rows]:
    match = without_times(clubs_and_kickoff(cells, None), np.ones(cells.size, bool))
    match["competition"] = cells.label("competition", cells.options.competition)
    chances = probabilities(cells)
    is_two_way = chances["prob_draw"] == 0
    results = {
        **match,
        **scores(cells, pa.nulls(cells.size, pa.string())),
        "season": seasons(cells.raw("season")),
        **cells.statistics({"home_xg": "home_xg", "away_xg": "away_xg"}),
    }
    # The file's scores include extra time without saying so, which only a cup or a knockout tie can have.
    may_run_over = is_two_way | published.is_cup(match["competition"])
    results["score_period"] = pc.if_else(may_run_over & ~np.isnan(results["home_goals"]), "uncertain", None)
    forecaster = pa.repeat(tidy(cells.options.forecaster or "spi"), cells.size)
    forecasts = {**match, **chances, **made_at(cells), "forecaster": forecaster, "is_two_way": is_two_way}
    return [Rows(RESULTS, results), Rows(FORECASTS, forecasts)]
