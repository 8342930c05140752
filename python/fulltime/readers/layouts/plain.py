"""The user's own tables: results and fixtures, forecasts, or both."""

from collections.abc import Collection

import numpy as np
import pyarrow as pa

from fulltime.readers import ReadOptions
from fulltime.readers.cells import Cells, Columns, Layout, Rows
from fulltime.readers.clubs_and_times import clubs_and_kickoff
from fulltime.readers.grid import Grid
from fulltime.readers.layouts import plain_forecasts, plain_scores
from fulltime.readers.layouts.plain_columns import FORECAST_VALUES, SCORES, find_columns
from fulltime.readers.rows import HANDICAP_LINES, MARKETS, PRICES, RESULTS, STATISTICS
from fulltime.readers.values.numbers import mean_prices
from fulltime.readers.values.scores import parse_flag
from fulltime.readers.values.text import seasons


def recognise(grid: Grid, options: ReadOptions) -> Layout:
    found = find_columns(grid, options)
    holds = {"results": _has_results(found), "forecasts": not found.keys().isdisjoint(FORECAST_VALUES)}
    name = "plain " + " and ".join(kind for kind, is_held in holds.items() if is_held)
    unread = tuple(header for i, header in enumerate(grid.header) if header and i not in found.values())
    return Layout("user", name, convert, found, unread=unread)


def _has_results(names: Collection[str]) -> bool:
    """A forecast's own row must not set its deadline, so its date and clubs alone make no fixture."""
    if not any(name in names for name in FORECAST_VALUES):
        return True
    return any(name in names for name in (*SCORES, "status", *PRICES))


def convert(cells: Cells) -> list[Rows]:
    match = clubs_and_kickoff(cells, cells.options.timezone)
    match["competition"] = cells.label("competition", cells.options.competition)
    has_results = _has_results(cells.names)
    forecasts = plain_forecasts.forecasts(cells, match, is_optional=has_results and "kickoff" in cells.names)
    if not has_results:
        return forecasts
    results = {
        **match,
        **plain_scores.scores(cells),
        "country": cells.label("country"),
        "season": seasons(cells.raw("season")),
        "is_neutral": cells.parsed("neutral", parse_flag, pa.bool_(), "is not true or false"),
        **cells.statistics({name: name for name in STATISTICS}),
        **_markets(cells),
    }
    if not forecasts:
        return [Rows(RESULTS, results)]
    # A log's row may have no match date. Its forecast can still settle, but its result has no place.
    is_undated = np.isnat(match["kickoff_date"]) if "kickoff_date" in match else np.ones(cells.size, bool)
    if (has_forecast := forecasts[0].keep) is not None:
        is_undated &= has_forecast
    cells.note(is_undated & ~np.isnan(results["home_goals"]), "results without a match date")
    return [Rows(RESULTS, results, ~is_undated), *forecasts]


def _markets(cells: Cells) -> Columns:
    columns = {name: cells.number(name) for name in HANDICAP_LINES if name in cells.names}
    prices = {
        market: cells.prices(names) for market, names in MARKETS.items() if not cells.names.isdisjoint(names)
    }
    # As in football-data's files, single bookmakers stand in for a missing average.
    single = [prices[market] for market in ("retail_odds", "sharp_odds") if market in prices]
    if single and "odds" not in prices:
        prices["odds"] = mean_prices(single)
    for market, values in prices.items():
        columns.update(zip(MARKETS[market], values, strict=True))
    return columns
