"""Which column of a plain table is which: by its header, and by its values where that is not enough."""

from collections.abc import Collection, Mapping

import numpy as np

from fulltime.errors import UserError
from fulltime.readers import ReadOptions
from fulltime.readers.grid import Grid
from fulltime.readers.headers import (
    CHOSEN,
    IGNORE,
    LOOSE,
    OWN,
    PICKS,
    PROBABILITIES,
    USUAL,
    WINS,
    key,
    meaning,
)
from fulltime.readers.rows import MARKETS
from fulltime.readers.values.numbers import Floats, adds_up, decimal_odds, is_valid_book
from fulltime.readers.values.scores import parse_bare_score, parse_clubs, parse_score
from fulltime.readers.values.text import is_blank
from fulltime.readers.values.times import parse_clock

Candidates = dict[int, tuple[str, int]]  # position -> our name, and the rank of its spelling

FORECAST_VALUES = PROBABILITIES + PICKS
SCORES = ("home_goals", "home_goals_90", "score")
_FORECAST_DETAILS = ("forecaster", "made_at", "confidence", "model_version")
_TOGETHER = (
    ("home_team", "away_team"),
    ("home_goals", "away_goals"),
    ("home_goals_90", "away_goals_90"),
    ("pick_home_goals", "pick_away_goals"),
    PROBABILITIES,
)
_BARE_OUTCOMES = [
    {prefix + word for prefix in ("", "pred", "predicted", "model") for word in words.split()}
    for words in WINS.values()
]


class NotATableError(UserError):
    """The header names no clubs. In a workbook, that is a sheet of something else."""


def find_columns(grid: Grid, options: ReadOptions) -> dict[str, int]:
    candidates = _candidates(grid, options)
    names = {name for name, _ in candidates.values()}
    if not names & {"match", "home_team", "away_team"}:
        raise NotATableError(_missing(grid, "the clubs", "home_team"))
    if names.isdisjoint(FORECAST_VALUES):
        _without_forecast_columns(candidates, grid, options)
    found = _choose(candidates, grid)
    if "home_team" in found and "away_team" in found:
        found.pop("match", None)
    _check_complete(found, grid)
    if "kickoff" not in found and "made_at" not in found:
        raise UserError(_missing(grid, "the date of the match", "kickoff"))
    if "prob_home" not in found:
        _check_no_unread_probabilities(grid, candidates)
    return found


def added_forecasts(grid: Grid, options: ReadOptions, taken: Mapping[str, int]) -> dict[str, int]:
    """The forecast columns that someone added to a publisher's file."""
    theirs = {position for name, position in taken.items() if name not in ("PH", "PD", "PA")}
    candidates = {
        position: found
        for position, header in enumerate(grid.header)
        if position not in theirs
        and (found := meaning(header, options))
        and found[0] in FORECAST_VALUES + _FORECAST_DETAILS
    }
    # PH, PD and PA are Pinnacle's prices on the site, and probabilities to everyone else.
    if "PH" in taken and not _are_probabilities(_values(grid, taken["PH"], taken.get("PD"), taken.get("PA"))):
        candidates = {p: found for p, found in candidates.items() if p not in taken.values()}
    if not any(name in FORECAST_VALUES for name, _ in candidates.values()):
        return {}
    columns = _choose(candidates, grid)
    _check_complete(columns, grid)
    return columns


def _candidates(grid: Grid, options: ReadOptions) -> Candidates:
    candidates = {}
    for position, header in enumerate(grid.header):
        if found := meaning(header, options):
            name = found[0] if found[1] == CHOSEN else _by_values(*found, grid, position)
            if name:
                candidates[position] = (name, found[1] if name == found[0] else USUAL)
    candidates |= _bare_outcomes(grid, candidates)
    candidates |= _moment_beside_day(grid, candidates)
    false_friends = _false_friends(grid, candidates)
    return {p: found for p, found in candidates.items() if found[1] == CHOSEN or p not in false_friends}


def _moment_beside_day(grid: Grid, candidates: Candidates) -> Candidates:
    """The marts give both `match_date` and `kickoff_at`, which is empty where only the day is known."""
    kickoffs = {key(grid.header[p]): p for p, found in candidates.items() if found == ("kickoff", USUAL)}
    return (
        {kickoffs["kickoffat"]: ("kickoff_at", USUAL)}
        if "kickoffat" in kickoffs and len(kickoffs) > 1
        else {}
    )


def _false_friends(grid: Grid, candidates: Candidates) -> list[int]:
    """Columns that are headed like ours, but that the rest of the table shows to mean something else."""
    keys = [key(header) for header in grid.header]
    picks = [p for p, (name, rank) in candidates.items() if name in PICKS[:2] and rank > OWN]
    found = picks if (_values(grid, *picks) % 1 > 0).any() else []  # a model's expected goals
    if not {"city", "venue", "stadium", "neutral"}.isdisjoint(keys):  # the host country, not the league's
        found += [p for p, name in enumerate(keys) if name == "country"]
    if "fthg" not in keys:  # shots in football-data's files, but scores in some others
        found += [p for p, name in enumerate(keys) if name in ("hs", "as")]
    return found


def _by_values(name: str, rank: int, grid: Grid, position: int) -> str | None:
    """What a column with a vague header turns out to hold."""
    if name in ("kickoff", "time"):
        values = [value for value in grid.examples(position) if not is_blank(value)]
        clocks = [value for value in values if parse_clock(value.split(" ")[0]) and len(value) < 15]
        if name == "kickoff":
            return "time" if 2 * len(clocks) > len(values) else name
        return "kickoff" if values and all(_has_day(value) for value in values) else name
    if name == "score" and rank == LOOSE:  # 'Result' may be H/D/A, or whether a tip won
        scores = map(parse_score, grid.examples(position))
        return (
            name
            if any(score and (score.home is not None or score.status == "postponed") for score in scores)
            else None
        )
    if name == "match":  # or a match's number
        values = grid.examples(position)
        return name if not values or any(map(parse_clubs, values)) else None
    if name in ("home_team", "away_team") and rank == LOOSE:  # 'HT' may be the half-time score
        return None if any(map(parse_bare_score, grid.examples(position))) else name
    return name


def _has_day(value: str) -> bool:
    is_dummy = value.startswith(("1899-", "1900-", "1970-01-01"))
    return not is_dummy and (sum(map(str.isdigit, value.split(":")[0])) >= 6) and not value.startswith("0.")


def _bare_outcomes(grid: Grid, candidates: Candidates) -> Candidates:
    """Three numeric columns headed Home, Draw, Away or 1, X, 2: probabilities, or a bookmaker's odds."""
    keys = [key(header) for header in grid.header]
    positions = []
    for spellings in _BARE_OUTCOMES:
        free = [
            p for p, name in enumerate(keys) if name in spellings and candidates.get(p, ("", 1))[1] != CHOSEN
        ]
        numeric = [p for p in free if not np.isnan(_values(grid, p)).all()]
        if len(numeric) != 1:
            return {}
        positions += numeric
    names = MARKETS["odds"] if is_valid_book(_values(grid, *positions)).mean() > 0.5 else PROBABILITIES
    return {position: (name, LOOSE) for position, name in zip(positions, names, strict=True)}


def _without_forecast_columns(candidates: Candidates, grid: Grid, options: ReadOptions) -> None:
    """Odds are the forecast if a forecaster is named. Otherwise the file holds results or fixtures."""
    ranks = dict(sorted(candidates.values(), reverse=True))
    has_forecaster = ranks.get("forecaster", LOOSE) < LOOSE
    is_named = has_forecaster or (options.forecaster and ranks.keys().isdisjoint(SCORES))
    if "odds_home" in ranks and is_named:
        renamed = dict(zip(MARKETS["odds"], PROBABILITIES, strict=True))
        candidates.update({p: (renamed.get(name, name), rank) for p, (name, rank) in candidates.items()})
        return
    if has_forecaster:
        raise UserError(_missing(grid, "the forecasts, though one names the forecaster", "pick_score"))
    for position, (name, _) in list(candidates.items()):
        if key(grid.header[position]) == "timestamp" and "kickoff" not in ranks:
            candidates[position] = ("kickoff", LOOSE)
        elif name in _FORECAST_DETAILS:
            del candidates[position]


def _choose(candidates: Candidates, grid: Grid) -> dict[str, int]:
    found: dict[str, int] = {}
    for position, (name, rank) in sorted(candidates.items(), key=lambda item: (item[1][1], item[0])):
        first = found.setdefault(name, position)
        if first == position or name == IGNORE or candidates[first][1] < rank:
            continue
        column = grid.cells.column(position)
        if column.null_count < len(column) and not column.equals(grid.cells.column(first)):
            one, other = grid.header[first], grid.header[position]
            fix = "Rename one." if key(one) == key(other) else f"Choose one with --column '{one}={name}'."
            raise UserError(f"columns '{one}' and '{other}' could both be {name}, and they differ. {fix}")
    found.pop(IGNORE, None)
    return found


def _check_complete(found: Collection[str], grid: Grid) -> None:
    for group in _TOGETHER:
        missing = [name for name in group if name not in found]
        if 0 < len(missing) < len(group):
            raise UserError(_missing(grid, " or ".join(missing), missing[0]))


def _check_no_unread_probabilities(grid: Grid, candidates: Candidates) -> None:
    """Without this, forecasts under unknown headers would load as bare fixtures."""
    for first in range(min(len(grid.header), 200) - 2):
        three = range(first, first + 3)
        if candidates.keys().isdisjoint(three) and _are_probabilities(_values(grid, *three)):
            one, two, last = (grid.header[position] for position in three)
            raise UserError(
                f"columns '{one}', '{two}' and '{last}' look like probabilities, but not which is which. "
                f"Say so with --column '{one}=prob_home' and the same for prob_draw and prob_away, "
                f"or leave them out with --column '{one}={IGNORE}'."
            )


def _values(grid: Grid, *positions: int | None) -> Floats:
    top = grid.cells.slice(0, 1000)
    return np.array([decimal_odds(top.column(p).combine_chunks())[0] for p in positions if p is not None])


def _are_probabilities(values: Floats) -> bool:
    values = values[:, ~np.isnan(values).any(axis=0)]
    fits = adds_up(values) & (values > 0).all(axis=0)
    return 2 * int(fits.sum()) > len(fits)


def _missing(grid: Grid, what: str, ours: str) -> str:
    headers = ", ".join(name[:30] for name in grid.header[:25] if name) or "nothing"
    return (
        f"no column holds {what}. Its header has: {headers}. Name the column with --column 'THEIRS={ours}'."
    )
