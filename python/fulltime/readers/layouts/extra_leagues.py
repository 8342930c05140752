"""football-data.co.uk's extra leagues: one file for each country, and their fixture list."""

import re
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from fulltime.readers import ReadOptions
from fulltime.readers.cells import Cells, Layout, Rows
from fulltime.readers.clubs_and_times import clubs_and_kickoff
from fulltime.readers.grid import Grid
from fulltime.readers.layouts import football_data_odds as odds
from fulltime.readers.layouts import published
from fulltime.readers.layouts.football_data import LIST_YEAR, SOURCE, ZONE, upper_case
from fulltime.readers.values.text import map_distinct, seasons

_REQUIRED = {
    **{"COUNTRY": "country", "LEAGUE": "competition", "DATE": "kickoff", "TIME": "time"},
    **{"HOME": "home_team", "AWAY": "away_team"},
}
_OPTIONAL = {"SEASON": "season", "HG": "home_goals", "AG": "away_goals", LIST_YEAR.upper(): "list_year"}
_RESULT_ODDS = odds.meanings(odds.CLOSING_ONLY_SOURCES)
_FIXTURE_ODDS = odds.meanings(odds.SEASON_SOURCES)


def recognise(grid: Grid, options: ReadOptions) -> Layout | None:
    has_results = "HG" in map(str.upper, grid.header)
    prices = _RESULT_ODDS if has_results else _FIXTURE_ODDS
    found = published.positions(grid, _REQUIRED | _OPTIONAL | {n: n for n in prices}, options, upper_case)
    # Anyone might head a table Country, League, Date, Time, Home, Away. 'Res' or 'AvgH' marks the site's.
    is_the_sites = "RES" in map(str.upper, grid.header) if has_results else "AVGH" in found
    if not set(_REQUIRED.values()) <= found.keys() or not is_the_sites:
        return None
    name = "football-data extra league" if has_results else "football-data extra fixtures"
    return replace(
        published.layout(SOURCE, name, convert, grid, options, found, prices), usual_date_order="dmy"
    )


def convert(cells: Cells) -> list[Rows]:
    country = cells.label("country")
    competition = pc.binary_join_element_wise(country, cells.label("competition"), " ")
    match = clubs_and_kickoff(cells, ZONE) | {"competition": competition}
    # Beside results the prices are closing ones, though older files head them like opening ones.
    # The fixture list comes out days before kickoff, so the same headers there mean what they say.
    sources = odds.CLOSING_ONLY_SOURCES if "home_goals" in cells.names else odds.SEASON_SOURCES
    results = {
        "country": country,
        "season": map_distinct(seasons(cells.raw("season")), _short_season, pa.string()),
        **odds.markets(cells, sources, match["kickoff_date"]),
    }
    return published.rows(cells, match, results)


def _short_season(season: str) -> str:
    return re.sub(r"^(\d{4})/\d\d(\d\d)$", r"\1/\2", season)
