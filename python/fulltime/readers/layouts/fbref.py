"""FBref's Scores & Fixtures. Times are the ground's, and `Notes` says when a score includes extra time."""

import pyarrow.compute as pc

from fulltime.readers import ReadOptions
from fulltime.readers.cells import Cells, Layout, Rows
from fulltime.readers.grid import Grid
from fulltime.readers.layouts import published
from fulltime.readers.values.text import matches
from fulltime.readers.words import key

# With the names that soccerdata saves them under.
_NAMES = published.names(
    kickoff="Date",
    time="Time",
    round="Wk week",
    stage="Round",
    weekday="Day",
    side_team="{side} {side}_team",
    score="Score",
    side_xg="{side}_xg",
    competition="league Comp",
    venue="Venue",
    report="match_report",
)
# Beside a club in an international competition: 'Ashby eng' at home, and 'de Bonn' away.
_COUNTRY_CODES = {"home_team": r" [a-z]{2,3}$", "away_team": r"^[a-z]{2,3} "}


def recognise(grid: Grid, options: ReadOptions) -> Layout | None:
    found = published.positions(grid, _NAMES, options)
    headers = [key(header) for header in grid.header]
    is_theirs = "report" in found or ("weekday" in found and "wk" in headers)
    if not {*published.MATCH, "score"} <= found.keys() or not is_theirs:
        return None
    expected = [position for position, header in enumerate(headers) if header in ("xg", "xg1")]
    expected.sort(reverse=found["home_team"] > found["away_team"])
    found |= dict(zip(("home_xg", "away_xg"), expected, strict=True)) if len(expected) == 2 else {}
    return published.layout("fbref", "FBref scores and fixtures", convert, grid, options, found)


def convert(cells: Cells) -> list[Rows]:
    has_codes = matches(cells.raw("home_team"), _COUNTRY_CODES["home_team"])
    has_codes &= matches(cells.raw("away_team"), _COUNTRY_CODES["away_team"])
    for name, code in _COUNTRY_CODES.items():
        cells.put(
            name,
            pc.if_else(has_codes, pc.replace_substring_regex(cells.name(name), code, ""), cells.name(name)),
        )
    cells.put("round", pc.coalesce(cells.label("round"), cells.label("stage")))
    results = {
        "is_neutral": pc.if_else(matches(cells.raw("venue"), r"\(Neutral Site\)"), True, None),
        **cells.statistics({"home_xg": "home_xg", "away_xg": "away_xg"}),
    }
    # Without its notes, a knockout tie does not say how long it ran.
    has_notes = "notes" in map(key, cells.parts[0].grid.header)
    is_knockout = matches(cells.raw("stage"), r"(?i)final|round|play-?off|place") & (not has_notes)
    return published.rows(cells, published.match(cells, cells.options.timezone), results, is_knockout)
