"""Every team's rating today: clubs on one scale, and national teams on another."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from fulltime.forecasting.history import Ints, Matches
from fulltime.forecasting.pools import BETWEEN, NATIONAL
from fulltime.forecasting.scale import GOALS_PER_LEAD
from fulltime.forecasting.signals import RUN_IN_DAYS, Rater

# A club has dropped out of the loaded leagues once its own has played on without it for this long.
DROPPED_OUT_DAYS = 400


def active_teams(matches: Matches) -> Ints:
    results = matches.take(matches.is_played)
    clubs, from_the_end = np.unique(results.clubs[::-1], return_index=True)
    last = len(results) - 1 - from_the_end // 2
    latest = np.zeros(results.competition.max() + 1, np.int64)
    np.maximum.at(latest, results.competition, results.day)
    day, is_national = results.day[last], results.is_national[last]
    is_active = is_national | (day > latest[results.competition[last]] - DROPPED_OUT_DAYS)
    last_of_its_kind = np.where(
        is_national, day[is_national].max(initial=0), day[~is_national].max(initial=0)
    )
    return clubs[is_active & (day > last_of_its_kind - RUN_IN_DAYS)]


def rank(rater: Rater, ghosts: Ints) -> Iterator[dict[str, Any]]:
    """Columns for each scale. `ghosts` are the history's last rows, one with each team as its first side."""
    for pool in (BETWEEN, NATIONAL):
        if not len(rows := ghosts[rater.places.pool[ghosts] == pool]):
            continue
        rated, places = rater.standing(pool, rows)
        clubs = rater.matches.clubs[rows, 0]
        _, group, sizes = np.unique(rater.places.group[clubs], return_inverse=True, return_counts=True)
        group = np.argsort(np.argsort(-sizes, kind="stable"))[group] + 1
        ratings = rated.ratings[places, 0]
        yield {
            "club": clubs,
            "is_national": np.full(len(rows), pool == NATIONAL),
            "linked_group": group,
            "rating": GOALS_PER_LEAD * (ratings - ratings[group == 1].mean()),
            "uncertainty": GOALS_PER_LEAD * rated.deviations(places, places[group == 1]),
        }
