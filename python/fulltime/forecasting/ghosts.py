"""Matches that nobody has scheduled. A fixture leaves no trace on the ratings, so it can read them."""

from dataclasses import fields
from typing import Any

import numpy as np

from fulltime.forecasting.history import Ints, Matches

# Long enough after the last result for every model to have been refitted.
_SETTLING_DAYS = 28
_WHERE = ("competition", "country", "area", "season", "tier", "is_cup", "is_national", "is_unlabelled")


def in_leagues(matches: Matches, clubs: Ints, like: Ints) -> Matches:
    """Fixtures that know every result, in the competitions and seasons of the rows `like`."""
    blank = matches.take(like)
    columns = {
        field.name: np.full_like(values, np.nan if values.dtype == float else 0)
        for field in fields(Matches)
        for values in [getattr(blank, field.name)]
    }
    last_result = matches.day[matches.is_played].max()
    # A season that has not begun is read as of its start, after the summer.
    day = np.where(blank.is_played, blank.day + 1, np.minimum(blank.day, last_result + 365))
    cutoff = np.full_like(day, max(matches.cutoff.max(), last_result) + _SETTLING_DAYS)
    known: dict[str, Any] = {name: getattr(blank, name) for name in _WHERE}
    known |= {"clubs": clubs, "day": day, "cutoff": cutoff}
    return Matches(**columns | known)


def in_no_league(matches: Matches, clubs: Ints) -> Matches:
    """The same, as ties in a cup of their own."""
    ghosts = in_leagues(matches, clubs, np.full(len(clubs), np.flatnonzero(matches.is_played)[-1]))
    ghosts.competition[:], ghosts.country[:], ghosts.area[:] = matches.competition.max() + 1, -1, -1
    ghosts.is_cup[:], ghosts.is_national[:], ghosts.is_unlabelled[:] = True, False, True
    return ghosts


def joined(*parts: Matches) -> tuple[Matches, list[Ints]]:
    """The parts end to end, and the rows of each."""
    columns = {f.name: np.concatenate([getattr(part, f.name) for part in parts]) for f in fields(Matches)}
    ends = np.cumsum([len(part) for part in parts])
    return Matches(**columns), np.split(np.arange(ends[-1]), ends[:-1])
