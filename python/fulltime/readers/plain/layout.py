"""The user's own tables: results and fixtures, forecasts, or both."""

from collections.abc import Collection

import numpy as np
import pyarrow as pa

from fulltime.readers import ReadOptions
from fulltime.readers.cells import Cells, Layout, Rows
from fulltime.readers.clubs_and_times import clubs_and_kickoff, competition_and_round
from fulltime.readers.grid import Grid
from fulltime.readers.headers import TIPS
from fulltime.readers.plain import remarks, tips
from fulltime.readers.plain.columns import SCORES, find_columns, has_forecasts
from fulltime.readers.plain.forecasts import forecasts, form_forecasts
from fulltime.readers.plain.prices import markets
from fulltime.readers.plain.scores import scores
from fulltime.readers.rows import PRICES, RESULTS, STATISTICS
from fulltime.readers.values.scores import parse_flag
from fulltime.readers.values.text import seasons


def recognise(grid: Grid, options: ReadOptions) -> Layout:
    found = find_columns(grid, options)
    holds = {"results": _has_results(found), "forecasts": has_forecasts(found)}
    name = "plain " + " and ".join(kind for kind, is_held in holds.items() if is_held)
    taken = set(found.values())
    unread = tuple(header for i, header in enumerate(grid.header) if header and i not in taken)
    guarded = remarks.find(grid, taken, reads_text=True) if holds["results"] else {}
    meanings = {name: TIPS for name in found if name.startswith(TIPS)} | dict.fromkeys(guarded, "")
    return Layout("user", name, convert, found | guarded, meanings, unread)


def _has_results(names: Collection[str]) -> bool:
    """A forecast's own row must not set its deadline, so its date and clubs alone make no fixture."""
    return not has_forecasts(names) or any(
        name in names for name in (*SCORES, "status", "bookmakers", *PRICES)
    )


def convert(cells: Cells) -> list[Rows]:
    labels = competition_and_round(cells)
    if any(name.startswith(tips.MATCH) for name in cells.names):
        return form_forecasts(cells, labels)
    match = clubs_and_kickoff(cells, cells.options.timezone) | labels
    has_results = _has_results(cells.names)
    made = forecasts(cells, match, is_optional=has_results and "kickoff" in cells.names)
    if not has_results:
        return made
    results = {
        **match,
        **scores(cells, remarks.verdicts(cells)),
        "country": cells.label("country"),
        "season": seasons(cells.raw("season")),
        "is_neutral": cells.parsed("neutral", parse_flag, pa.bool_(), "is not true or false"),
        **cells.statistics({name: name for name in STATISTICS}),
        **markets(cells),
    }
    if not made:
        return [Rows(RESULTS, results)]
    # A log's row may have no match date. Its forecast can still settle, but its result has no place.
    is_undated = np.ones(cells.size, bool)
    if "kickoff_date" in match:
        has_forecast = np.any([is_undated if rows.keep is None else rows.keep for rows in made], axis=0)
        is_undated = np.isnat(match["kickoff_date"]) & has_forecast
    cells.note(is_undated & ~np.isnan(results["home_goals"]), "results without a match date")
    return [Rows(RESULTS, results, ~is_undated), *made]
