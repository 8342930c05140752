"""Finding the fixture whose year has one wrong digit, without doubting a sparse or long history."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from fulltime.readers.values.text import Mask

Days = NDArray[np.int64]

_SLIPS = np.array([-36_524, -3_652, 3_652, 36_524])  # a wrong decade or century, in days
_NEAR = 45
_FAR = 5 * 365


def mistyped_years(days: Days, home_teams: pa.Array) -> Mask:
    """Rows that are years from where they belong, and would fit with another decade or century."""
    if len(days) < 3 or np.ptp(days) < _FAR:
        return np.zeros(len(days), bool)
    return _isolated(days, home_teams) | _out_of_sequence(days)


def _isolated(days: Days, home_teams: pa.Array) -> Mask:
    """One or two fixtures far from all the others, in a file that otherwise has a match most weeks."""
    found = np.zeros(len(days), bool)
    distinct = np.unique(days)
    for era in np.split(distinct, np.flatnonzero(np.diff(distinct) > _FAR) + 1):
        if len(era) > 2 or len(era) == len(distinct):
            continue
        rows, others = np.isin(days, era), np.setdiff1d(distinct, era)
        fixtures = max(len(era), pc.count_distinct(home_teams.filter(rows)).as_py())
        other_fixtures = max(len(others), pc.count_distinct(home_teams.filter(~rows)).as_py())
        is_dense = len(others) == 1 or np.median(np.diff(others)) <= _NEAR
        would_fit = all(np.abs(others[:, None] - day - _SLIPS).min() <= _NEAR for day in era)
        if fixtures <= 2 and other_fixtures >= 2 * fixtures**2 and is_dense and would_fit:
            found |= rows
    return found


def _out_of_sequence(days: Days) -> Mask:
    """A row a decade from both its neighbours, in a file that is in date order."""
    found = np.zeros(len(days), bool)
    steps = np.diff(days)
    if np.mean(np.abs(steps) > _NEAR) <= 0.05:
        for slip in _SLIPS:
            found[1:-1] |= (np.abs(steps[:-1] - slip) <= 14) & (np.abs(steps[1:] + slip) <= 14)
    return found
