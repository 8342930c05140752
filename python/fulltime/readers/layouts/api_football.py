"""API-Football's /fixtures. Its times name their zone, and `score.fulltime` is the score after 90 minutes."""

import numpy as np
import pyarrow.compute as pc

from fulltime.readers import ReadOptions
from fulltime.readers.cells import Cells, Layout, Rows
from fulltime.readers.clubs_and_times import without_times
from fulltime.readers.grid import Grid
from fulltime.readers.layouts import published
from fulltime.readers.values.text import as_text, equals, seasons

_NAMES = published.names(
    kickoff="fixture.date",
    timezone="fixture.timezone",
    status="fixture.status.short",
    competition="league.name",
    country="league.country",
    season="league.season",
    round="league.round",
    side_team="teams.{side}.name",
    side_goals="goals.{side}",
    side_regular="score.fulltime.{side}",
    side_added="score.extratime.{side}",
    unused="fixture.status.long fixture.status.elapsed fixture.status.extra score.penalty.{side}",
)
_STATUSES = dict.fromkeys(("ET", "BT", "P", "SUSP", "INT"), "in play") | {"TBD": "scheduled"}


def recognise(grid: Grid, options: ReadOptions) -> Layout | None:
    found = published.positions(grid, _NAMES, options)
    if not {*published.MATCH, "status"} <= found.keys():
        return None
    return published.layout("api-football", "API-Football fixtures", convert, grid, options, found)


def convert(cells: Cells) -> list[Rows]:
    code = pc.utf8_upper(as_text(cells.raw("status")))
    final, regular, added = (published.pair(cells, name) for name in ("goals", "regular", "added"))
    # Where extra time had goals and `fulltime` is the final score, it cannot be the 90-minute one.
    is_final_twice = (regular == final).all(axis=0) & (added.sum(axis=0) > 0)
    has_regular = equals(code, "AET", "PEN") & ~is_final_twice
    published.put_pair(cells, "goals_90", np.where(has_regular, regular, np.nan))
    published.put_statuses(cells, _STATUSES)
    match = without_times(published.match(cells, "UTC"), equals(code, "TBD"))
    return published.rows(
        cells, match, {"country": published.country(cells), "season": seasons(cells.raw("season"))}
    )
