"""What a table's first rows hold, for the columns whose headers do not say enough."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from fulltime.readers.cells import Columns
from fulltime.readers.clubs_and_times import CLUB_PAIR
from fulltime.readers.grid import Grid
from fulltime.readers.headers import LOOSE
from fulltime.readers.plain.scores import GOAL_PAIR, goal_pairs
from fulltime.readers.values.days import is_order_dependent, readings
from fulltime.readers.values.numbers import Floats, adds_up, decimal_odds, from_american
from fulltime.readers.values.scores import parse_bare_score, parse_match, parse_score, parse_status
from fulltime.readers.values.text import is_blank, labels, map_distinct
from fulltime.readers.values.times import day_parts, parse_clock


def meaning_by_values(name: str, rank: int, grid: Grid, position: int) -> str | None:
    """What a column with a vague header turns out to hold."""
    if name == "day":
        return "kickoff" if holds_dates(grid, position) else None
    if name not in ("kickoff", "time", "score", "match", "home_team", "away_team", "status"):
        return name
    values = [value for value in grid.examples(position) if not is_blank(value)]
    if name == "kickoff":
        clocks = [value for value in values if parse_clock(value.split(" ")[0]) and len(value) < 15]
        # In South America 'Fecha' is also the round.
        is_round = rank >= LOOSE and values and all(len(value) < 3 and value.isdigit() for value in values)
        return "time" if 2 * len(clocks) > len(values) else "round" if is_round else name
    if name == "time":
        return "kickoff" if values and all(_has_day(value) for value in values) else name
    if name == "status":  # or a forecast's own
        return name if not values or any(map(parse_status, values)) else None
    if name == "match":  # or a match's number
        return name if not values or any(map(parse_match, values)) else None
    if rank < LOOSE:
        return name
    if name == "score":  # 'Result' may be H/D/A, or whether a tip won
        scores = filter(None, map(parse_score, values))
        return (
            name if any(score.home is not None or score.status == "postponed" for score in scores) else None
        )
    return None if any(map(parse_bare_score, values)) else name  # 'HT' may be the half-time score


def _has_day(value: str) -> bool:
    is_dummy = value.startswith(("1899-", "1900-", "1970-01-01"))
    return not is_dummy and (sum(map(str.isdigit, value.split(":")[0])) >= 6) and not value.startswith("0.")


def holds_dates(grid: Grid, position: int) -> bool:
    days = day_parts(pa.array(grid.examples(position), pa.string()))
    dates = [day for day in days if not day.isdigit() and (readings(day) or is_order_dependent(day))]
    return 2 * len(dates) > len(days)


def values(grid: Grid, *positions: int | None) -> Floats:
    return from_american(np.array([decimal_odds(grid.top(p))[0] for p in positions if p is not None]))


def are_probabilities(found: Floats) -> bool:
    found = found[:, ~np.isnan(found).any(axis=0)]
    fits = adds_up(found) & (found > 0).all(axis=0)
    return 2 * int(fits.sum()) > len(fits)


def clubs(grid: Grid, found: Mapping[str, int]) -> Columns:
    if "home_team" in found and "away_team" in found:
        return {side: labels(grid.top(found[side])) for side in ("home_team", "away_team")}
    column = grid.top(found["match"]) if "match" in found else pa.nulls(len(grid.top(0)), pa.string())
    return dict(
        zip(("home_team", "away_team"), map_distinct(column, parse_match, CLUB_PAIR).flatten(), strict=True)
    )


def goals(grid: Grid, found: Mapping[str, int]) -> Floats:
    """Home and away by rows. NaN where the table gives none."""
    if "home_goals" in found and "away_goals" in found:
        return values(grid, found["home_goals"], found["away_goals"])
    if "score" in found:
        return goal_pairs(map_distinct(grid.top(found["score"]), _goals_in, GOAL_PAIR))
    return np.full((2, len(grid.top(0))), np.nan)


def _goals_in(text: str) -> tuple[int | None, int | None] | None:
    score = parse_score(text)
    return score and score[:2]
