"""Understat's lists of league matches. Its `forecast` is worked out afterwards, so it is not read."""

import pyarrow as pa
import pyarrow.compute as pc

from fulltime.readers import ReadOptions
from fulltime.readers.cells import Cells, Layout, Rows
from fulltime.readers.grid import Grid
from fulltime.readers.layouts import published
from fulltime.readers.values.text import as_mask, as_text, matches, seasons

# With the names that its clients save them under.
_NAMES = published.names(
    kickoff="datetime",
    side_team="{s}.title {side}_team {s}_team",
    side_goals="goals.{s} {side}_goals {s}_goals",
    side_xg="xG.{s} {side}_xG {s}_xG",
    is_result="isResult",
    competition="league",
    season="season",
    hindsight="forecast.w forecast_win",
    unused="forecast forecast.d forecast.l forecast_draw forecast_loss",
)
# Until then its clock ran up to three hours ahead of UTC.
_IS_BEFORE_UTC = r"^(201\d|2020-0[1-8])"


def recognise(grid: Grid, options: ReadOptions) -> Layout | None:
    found = published.positions(grid, _NAMES, options)
    if not {*published.MATCH, "home_goals"} <= found.keys():
        return None
    if found.keys().isdisjoint(("is_result", "hindsight")) and "title" not in grid.header[found["home_team"]]:
        return None
    return published.layout(
        "understat", "Understat matches", convert, grid, options, found, {"hindsight": ""}
    )


def convert(cells: Cells) -> list[Rows]:
    is_unplayed = as_mask(pc.invert(published.flag(cells, "is_result")))
    cells.put("status", pc.if_else(is_unplayed, "in play", pa.scalar(None, pa.string())))
    is_early = matches(as_text(cells.raw("kickoff")), _IS_BEFORE_UTC)
    cells.put("timezone", pc.if_else(is_early, None, "UTC"))
    results = {
        "season": seasons(cells.raw("season")),
        **cells.statistics({n: n for n in ("home_xg", "away_xg")}),
    }
    return published.rows(cells, published.match(cells, None), results)
