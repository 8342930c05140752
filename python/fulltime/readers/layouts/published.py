"""What the publishers' layouts share. Each names its columns, puts them in plain terms, and calls `rows`."""

from collections.abc import Callable, Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fulltime.readers import ReadOptions
from fulltime.readers.cells import Cells, Columns, Layout, Rows
from fulltime.readers.clubs_and_times import clubs_and_kickoff, competition_and_round, without_times
from fulltime.readers.grid import Grid
from fulltime.readers.headers import chosen
from fulltime.readers.plain import remarks
from fulltime.readers.plain.columns import added_forecasts
from fulltime.readers.plain.forecasts import forecasts
from fulltime.readers.plain.scores import scores
from fulltime.readers.rows import RESULTS, SIDES
from fulltime.readers.values.numbers import Floats
from fulltime.readers.values.scores import parse_flag
from fulltime.readers.values.text import Mask, as_mask, equals, folded, has_value, map_distinct, matches
from fulltime.readers.words import key

MATCH = {"kickoff", "home_team", "away_team"}
UNUSED = "unused"  # a column that is known to say nothing more about the result

# Stand-ins for a club that a draw or an earlier tie has yet to give.
_PLACEHOLDER = r"(?i)^(n\.n\.|[wl]\d+|[123][a-l](/[a-l])*|(winner|loser|runner-up) .*|.* winner)$"
_CONTINENTS = (
    "World",
    "International",
    "Europe",
    "Africa",
    "Asia",
    "Oceania",
    "South America",
    "N/C America",
)
_CUP = (
    r"\bcup\b|^uefa |\bcopa\b|libertadores|nations league|\beuro\b|(european|nations|football) championship"
)
_CUP += r"|pokal|coupe|coppa|\btaca\b|beker"


def names(**ours: str) -> dict[str, str]:
    """From a publisher's headers to our names, given ours with theirs. `side` stands for both sides."""
    found: dict[str, str] = {}
    for name, headers in ours.items():
        for side in SIDES:
            theirs = headers.format(side=side, s=side[0]).split()
            found |= dict.fromkeys(map(key, theirs), name.replace("side", side))
    return found


def positions(
    grid: Grid, ours: Mapping[str, str], options: ReadOptions, spelled: Callable[[str], str] = key
) -> dict[str, int]:
    """Where a publisher's columns are. Of two that mean the same, the first counts."""
    found: dict[str, int] = {}
    told = {p: name if name in ours.values() else None for p, name in chosen(grid.header, options).items()}
    for position in (*told, *range(len(grid.header))):
        if name := told.get(position, ours.get(spelled(grid.header[position]))):
            found.setdefault(f"{name} {position}" if name == UNUSED else name, position)
    return found


def layout(
    source: str,
    name: str,
    convert: Callable[[Cells], list[Rows]],
    grid: Grid,
    options: ReadOptions,
    found: Mapping[str, int],
    meanings: Mapping[str, str] | None = None,
) -> Layout:
    """People add forecasts and notes to a publisher's file, so those are looked for too."""
    added = added_forecasts(grid, options, taken=found)
    guarded = remarks.find(grid, {*found.values(), *added.values()})
    read = {n: p for n, p in found.items() if p not in added.values() and not n.startswith(UNUSED)}
    return Layout(
        source, name, convert, read | added | guarded, {**(meanings or {}), **dict.fromkeys(guarded, "")}
    )


def match(cells: Cells, zone: str | None) -> Columns:
    """Clubs, kickoff, competition and round. Fixtures whose clubs or date are still open are left out."""
    is_open = ~has_value(cells.raw("kickoff"))
    for name in ("home_team", "away_team"):
        is_open |= ~has_value(cells.raw(name)) | matches(cells.raw(name), _PLACEHOLDER)
    has_score = np.any([has_value(cells.raw(n)) for n in ("home_goals", "score", "bare_score")], axis=0)
    cells.leave_out(is_open & ~has_score, "fixtures without their clubs or date")
    columns = clubs_and_kickoff(cells, zone)
    # A fixture's time is of no use without its zone, but its day is.
    columns = without_times(columns, as_mask(columns["is_kickoff_local"]) & ~has_score)
    return columns | competition_and_round(cells)


def rows(cells: Cells, match: Columns, results: Columns, may_run_over: Mask | None = None) -> list[Rows]:
    """`may_run_over` marks the scores that would include extra time without saying so."""
    ending = scores(cells, remarks.verdicts(cells), ("score", "bare_score", "final_score"))
    if may_run_over is not None:
        is_unsure = may_run_over & ~np.isnan(ending["home_goals"])
        ending["score_period"] = pc.coalesce(ending["score_period"], pc.if_else(is_unsure, "uncertain", None))
    return [Rows(RESULTS, match | ending | results), *forecasts(cells, match, is_optional=True)]


def put_statuses(cells: Cells, ours: Mapping[str, str]) -> None:
    """`ours` has the publisher's codes that the plain words would misread or not know."""
    cells.put(
        "status", map_distinct(cells.raw("status"), lambda code: ours.get(code.upper(), code), pa.string())
    )


def flag(cells: Cells, name: str) -> pa.Array:
    return cells.parsed(name, parse_flag, pa.bool_(), "is not true or false")


def pair(cells: Cells, name: str) -> Floats:
    """Both sides' goals in the columns `home_NAME` and `away_NAME`."""
    return np.array([cells.goals(f"{side}_{name}") for side in SIDES])


def put_pair(cells: Cells, name: str, goals: Floats) -> None:
    for side, values in zip(SIDES, goals, strict=True):
        cells.put(f"{side}_{name}", values)


def country(cells: Cells) -> pa.Array:
    values = pc.replace_substring(cells.label("country"), "-", " ")
    return pc.if_else(equals(values, *_CONTINENTS), None, values)


def is_cup(competition: pa.Array) -> Mask:
    """Whether a competition has ties that must be decided. Its qualifying groups do not."""
    name = folded(competition)
    return matches(name, _CUP) & ~(matches(name, "qualif") & ~matches(name, "^uefa .*league"))
