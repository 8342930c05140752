"""StatsBomb's lists of matches. Times keep to no one zone, and scores include extra time unmarked."""

import pyarrow.compute as pc

from fulltime.readers import ReadOptions
from fulltime.readers.cells import Cells, Layout, Rows
from fulltime.readers.grid import Grid
from fulltime.readers.layouts import published
from fulltime.readers.values.text import has_value, matches, seasons

# With the flat names that statsbombpy gives them.
_NAMES = published.names(
    kickoff="match_date",
    time="kick_off",
    competition="competition.competition_name competition",
    country="competition.country_name",
    season="season.season_name season",
    round="match_week",
    stage="competition_stage.name competition_stage",
    side_team="{side}_team.{side}_team_name {side}_team",
    side_goals="{side}_score",
    coverage="match_status",
    unused="match_status_360",
)
_NO_EXTRA_TIME = r"(?i)regular season|group|apertura|clausura|championship round|relegation round"


def recognise(grid: Grid, options: ReadOptions) -> Layout | None:
    found = published.positions(grid, _NAMES, options)
    if not {*published.MATCH, "time", "home_goals"} <= found.keys():
        return None
    if "stage" not in found and "." not in grid.header[found["home_team"]]:
        return None
    return published.layout("statsbomb", "StatsBomb matches", convert, grid, options, found, {"coverage": ""})


def convert(cells: Cells) -> list[Rows]:
    # Its status is that of the match's data, unless the match was called off.
    coverage = cells.label("coverage")
    cells.put(
        "status", pc.if_else(matches(coverage, "(?i)postponed|cancel|abandon|scheduled"), coverage, None)
    )
    match = published.match(cells, cells.options.timezone)
    stage = cells.label("stage")
    is_knockout = has_value(stage) & ~matches(stage, _NO_EXTRA_TIME)
    is_knockout |= ~has_value(stage) & published.is_cup(match["competition"])
    results = {"country": published.country(cells), "season": seasons(cells.raw("season"))}
    return published.rows(cells, match, results, may_run_over=is_knockout)
