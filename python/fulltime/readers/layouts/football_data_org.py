"""football-data.org's matches, v2 and v4. Times are UTC, and `fullTime` includes even a shoot-out."""

import numpy as np
import pyarrow.compute as pc

from fulltime.readers import ReadOptions
from fulltime.readers.cells import Cells, Layout, Rows
from fulltime.readers.clubs_and_times import without_times
from fulltime.readers.grid import Grid
from fulltime.readers.layouts import published
from fulltime.readers.plain.prices import markets
from fulltime.readers.values.text import as_text, equals

_NAMES = published.names(
    kickoff="utcDate",
    status="status",
    duration="score.duration",
    competition="competition.name",
    country="area.name competition.area.name",
    season="season.startDate",
    round="matchday",
    side_team="{side}Team.name",
    side_goals="score.fullTime.{side} score.fullTime.{side}Team",
    side_regular="score.regularTime.{side}",
    side_added="score.extraTime.{side} score.extraTime.{side}Team",
    side_kicks="score.penalties.{side} score.penalties.{side}Team",
    odds_side="odds.{side}Win",
    odds_draw="odds.draw",
)
_STATUSES = {"EXTRA_TIME": "in play", "PENALTY_SHOOTOUT": "in play"}


def recognise(grid: Grid, options: ReadOptions) -> Layout | None:
    found = published.positions(grid, _NAMES, options)
    if not {*published.MATCH, "home_goals"} <= found.keys():
        return None
    return published.layout("football-data.org", "football-data.org matches", convert, grid, options, found)


def convert(cells: Cells) -> list[Rows]:
    final, regular, added, kicks = (published.pair(cells, n) for n in ("goals", "regular", "added", "kicks"))
    had_kicks = equals(cells.label("duration"), "PENALTY_SHOOTOUT") | (kicks.sum(axis=0) > 0)
    had_extra = equals(cells.label("duration"), "EXTRA_TIME") | (added.sum(axis=0) > 0)
    # v2 has no `regularTime`, and some of its matches leave the shoot-out out of `fullTime`.
    is_included = had_kicks & (final >= kicks).all(axis=0) & (final[0] != final[1])
    played = np.where(is_included, final - kicks, final)
    worked_out = np.where(
        (played >= added).all(axis=0) & (is_included | ~had_kicks | (final[0] == final[1])),
        played - added,
        np.nan,
    )
    regular = np.where(np.isnan(regular), worked_out, regular)
    published.put_pair(cells, "goals", played)
    published.put_pair(cells, "goals_90", np.where(had_kicks | had_extra, regular, np.nan))
    cells.put("extra_time", had_extra)
    cells.put("penalties", had_kicks)
    published.put_statuses(cells, _STATUSES)
    # Until a fixture is TIMED, midnight stands in for its time.
    match = published.match(cells, "UTC")
    is_rough = equals(cells.label("status"), "SCHEDULED") & (match["kickoff_at"] == match["kickoff_date"])
    results = {
        "country": published.country(cells),
        "season": pc.utf8_slice_codeunits(as_text(cells.raw("season")), 0, 4),
        **markets(cells),
    }
    return published.rows(cells, without_times(match, is_rough), results)
