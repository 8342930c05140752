"""Fantasy Premier League's fixtures. Times are UTC, and clubs are numbers that change every season."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from fulltime.errors import UserError
from fulltime.readers import ReadOptions
from fulltime.readers.cells import Cells, Layout, Rows
from fulltime.readers.formats import read_grids
from fulltime.readers.grid import Grid
from fulltime.readers.layouts import published
from fulltime.readers.rows import SIDES
from fulltime.readers.values.text import as_mask, labels, matches

_NAMES = published.names(
    kickoff="kickoff_time",
    round="event",
    side_id="team_{s}",
    side_team="team_{s}_name {side}_team",
    side_goals="team_{s}_score",
    finished="finished",
    whistled="finished_provisional",
    unused="started",
)
_TEAM_FILES = ("teams.csv", "teams.json", "bootstrap-static.json", "bootstrap_static.json", "bootstrap.json")


def recognise(grid: Grid, options: ReadOptions) -> Layout | None:
    if _is_team_list(grid) and "fixtures" not in (grid.document or {}):
        return Layout("fpl", "FPL teams", lambda cells: [], {})
    found = published.positions(grid, _NAMES, options)
    if not {"kickoff", "home_id", "away_id", "round"} <= found.keys():
        return None
    return published.layout("fpl", "FPL fixtures", convert, grid, options, found)


def _is_team_list(grid: Grid) -> bool:
    return {"id", "name", "short_name"} <= set(grid.header)


def convert(cells: Cells) -> list[Rows]:
    if "home_team" not in cells.names:
        is_numbered = matches(cells.raw("home_id"), r"^\d+$").any()
        names = dict(_teams(cells)) if is_numbered else {}
        for side in SIDES:
            ids = cells.label(f"{side}_id")
            clubs = (
                cells.parsed(f"{side}_id", names.get, pa.string(), "is not in the list of teams")
                if names
                else ids
            )
            cells.put(f"{side}_team", clubs)
    # `finished` waits for the bonus points.
    flags = [published.flag(cells, name) for name in ("finished", "whistled")]
    is_running = as_mask(pc.invert(pc.coalesce(*flags))) & ~as_mask(flags[1])
    cells.put("status", pc.if_else(is_running, "in play", pa.scalar(None, pa.string())))
    cells.put("competition", pa.repeat("English Premier League", cells.size))
    return published.rows(cells, published.match(cells, "UTC"), {})


def _teams(cells: Cells) -> Iterator[tuple[str, str]]:
    """Each club's number and name, from the file itself or from one beside it."""
    given = cells.parts[0].given
    beside = [given.path.with_name(name) for name in _TEAM_FILES] + [given.place.with_name(_TEAM_FILES[0])]
    for path in filter(lambda path: path.is_file(), [given.path, *beside]):
        for grid in read_grids(path, cells.options):
            if {"id", "name"} <= set(grid.header) and grid.sheet in (None, "teams"):
                ids, names = (
                    labels(grid.top(grid.header.index(name))).to_pylist() for name in ("id", "name")
                )
                return zip(ids, names, strict=True)
    raise UserError(
        f"{given}: FPL numbers its clubs afresh each season. Save that season's bootstrap-static.json or "
        "teams.csv in the same folder, or add the columns team_h_name and team_a_name."
    )
