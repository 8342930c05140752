"""football-data.co.uk's many price columns, reduced to the markets that the warehouse keeps."""

from functools import cache, reduce

import numpy as np

from fulltime.readers.cells import Cells, Columns
from fulltime.readers.rows import MARKETS
from fulltime.readers.values.numbers import Floats, numbers
from fulltime.readers.values.times import Times

_BOOKMAKERS = "B365 BF BFD BFE BMGM BS BV BW CL GB IW LB PP PS SB SJ SK SKB SO SY VC WH 1XB"


def _columns(prefixes: str, suffixes: str = "H D A") -> list[tuple[str, ...]]:
    return [tuple(prefix + suffix for suffix in suffixes.split()) for prefix in prefixes.split()]


# Each market's columns, in upper case. The first that has valid prices in a row is read.
Sources = dict[str, list[tuple[str, ...]]]
SEASON_SOURCES: Sources = {
    "odds": _columns("AVG BBAV"),
    "closing_odds": _columns("AVGC PSC"),
    "best_odds": _columns("MAX BBMX"),
    "sharp_odds": _columns("PS P BFE"),
    "retail_odds": _columns("B365"),
    "sharp_closing_odds": _columns("PSC BFEC"),
    "totals": _columns("AVG BBAV", ">2.5 <2.5"),
    "closing_totals": _columns("AVGC", ">2.5 <2.5"),
    "handicap": _columns("AVGAH BBAVAH", "H A"),
    "closing_handicap": _columns("AVGCAH", "H A"),
}
CLOSING_ONLY_SOURCES: Sources = {
    "closing_odds": _columns("AVGC AVG PSC PS P"),
    "sharp_closing_odds": _columns("PSC PS P BFEC BFE"),
}
_SINGLE_BOOKMAKERS = _columns(f"{_BOOKMAKERS} P")
_PINNACLE = _columns("PS PSC P")
# From this day the site calls Pinnacle's prices out of date, and leaves them out of its own averages.
_PINNACLE_STALE_FROM = np.datetime64("2025-07-23")
_LINES = {"handicap": ("AHH", "BBAHH"), "closing_handicap": ("AHCH",)}


def meanings(sources: Sources) -> dict[str, str]:
    """The column of ours that each of theirs feeds, or the first if it feeds several."""
    found = {line: market for market in sources for line in _LINES.get(market, ())}
    fallback = [("odds", _SINGLE_BOOKMAKERS)] if "odds" in sources else []
    for market, candidates in (*sources.items(), *fallback):
        for names in candidates:
            found = dict(zip(names, MARKETS[market], strict=True)) | found
    return found


def markets(cells: Cells, sources: Sources, day: Times) -> Columns:
    @cache
    def prices(names: tuple[str, ...]) -> Floats:
        values = cells.prices(names)
        return np.where(day >= _PINNACLE_STALE_FROM, np.nan, values) if names in _PINNACLE else values

    columns: Columns = {}
    for market, candidates in sources.items():
        values = reduce(_or_else, map(prices, candidates))
        if market == "odds":
            given = [prices(names) for names in _SINGLE_BOOKMAKERS if names[0] in cells.names]
            values = _or_else(values, cells.mean_prices(given, np.isnan(values[0]))) if given else values
        if market in _LINES:
            line = reduce(_or_else, (numbers(cells.raw(name))[0] for name in _LINES[market]))
            columns[market] = np.where(np.isnan(values[0]), np.nan, line)
            values = np.where(np.isnan(line), np.nan, values)
        columns.update(zip(MARKETS[market], values, strict=True))
    return columns


def _or_else(first: Floats, second: Floats) -> Floats:
    return np.where(np.isnan(first), second, first)
