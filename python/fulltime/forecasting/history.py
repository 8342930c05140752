"""Matches as arrays, and look-ups that see only what was known at each match's cutoff."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve_banded

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

HOME_MINUS_AWAY = np.array([1.0, -1.0])


@dataclass(frozen=True)
class Matches:
    """Results and fixtures in date order. NaN is unknown; pairs are (home, away).

    Days count from 1970-01-01. A match's forecast may use only matches played before its `cutoff`.
    """

    day: Ints
    cutoff: Ints
    competition: Ints
    country: Ints  # -1 where unknown
    area: Ints  # the same for the divisions that are known to form one ladder, and otherwise -1
    season: Ints
    clubs: Ints
    tier: Ints  # 1 for a top division, and where unknown
    # What the competition's name says, if it has one.
    is_cup: Flags
    is_national: Flags
    is_friendly: Flags
    is_unlabelled: Flags
    is_neutral: Flags
    goals: Floats
    shots: Floats
    shots_on_target: Floats
    corners: Floats
    expected_goals: Floats
    lineups: Floats
    # Home, draw and away probabilities, free of margin.
    market: Floats
    closing: Floats
    # Decimal prices: home, draw and away; over and under 2.5 goals; the two sides of the handicap.
    odds: Floats
    sharp_odds: Floats
    best_odds: Floats
    retail_odds: Floats
    closing_odds: Floats
    sharp_closing_odds: Floats
    total_odds: Floats
    closing_total_odds: Floats
    handicap_odds: Floats
    handicap: Floats
    # Computed in SQL, over the matches before the cutoff.
    matches_played: Floats
    rest_days: Floats
    form_points: Floats
    form_goals_for: Floats
    form_goals_against: Floats
    meetings: Floats
    meeting_goal_difference: Floats
    meeting_draw_rate: Floats

    def __len__(self) -> int:
        return len(self.day)

    def take(self, rows: Ints | Flags) -> Matches:
        if rows.dtype == bool and rows.all():
            return self
        return Matches(**{field.name: getattr(self, field.name)[rows] for field in fields(self)})

    @cached_property
    def by_club(self) -> Past:
        return Past(self, self.clubs)

    @property
    def is_played(self) -> Flags:
        return ~np.isnan(self.goals[:, 0])

    @property
    def outcomes(self) -> Floats:
        """One-hot home, draw and away; NaN for a fixture."""
        margin = np.sign(self.goals @ HOME_MINUS_AWAY)[:, None]
        return np.where(np.isnan(margin), np.nan, margin == [1, 0, -1])


def runs(values: Ints) -> Iterator[slice]:
    """The stretches of equal values in a sorted array."""
    edges = np.flatnonzero(np.diff(values, prepend=values[:1] - 1, append=values[-1:] + 1))
    return (slice(start, stop) for start, stop in pairwise(edges.tolist()))


def groups(keys: Ints) -> Iterator[Ints]:
    """The rows that share each key, in their order."""
    order = np.argsort(keys, kind="stable")
    return (order[run] for run in runs(keys[order]))


def renumber(keys: Ints) -> tuple[Ints, int]:
    """The keys as 0, 1, 2 and so on, and how many there are."""
    distinct, codes = np.unique(keys, return_inverse=True)
    return codes.reshape(keys.shape), len(distinct)


def known_or(values: Floats, fallback: Floats | float) -> Floats:
    return np.where(np.isnan(values), fallback, values)


class Past:
    """For each match and key (a club, two clubs, a competition), that key's results before the cutoff."""

    def __init__(self, matches: Matches, keys: Ints, among: Flags | bool = True) -> None:
        self._shape = keys.shape
        flat = keys.ravel()
        row = np.repeat(np.arange(len(matches)), len(flat) // len(matches))
        played = np.flatnonzero((matches.is_played & among)[row])
        self._order = played[np.argsort(flat[played], kind="stable")]
        self._continues = np.diff(flat[self._order], append=-1) == 0
        # One sortable number for (key, day), so that a single search finds every latest result.
        stamps = (flat << 24)[self._order] + matches.day[row[self._order]]
        latest = np.searchsorted(stamps, (flat << 24) + matches.cutoff[row]) - 1
        self._latest = np.where(np.append(flat[self._order], -1)[latest] == flat, latest, -1)

    def _at_cutoff(self, values: Floats, default: float) -> Floats:
        return np.append(values, default)[self._latest].reshape(self._shape)

    def _sorted(self, values: Floats | Ints | Flags | float) -> Floats:
        return np.broadcast_to(values, self._shape).ravel()[self._order].astype(float)

    def last(self, values: Floats | Ints) -> Floats:
        """The value in the latest result; NaN if there is none."""
        return self._at_cutoff(self._sorted(values), np.nan)

    def mean(self, values: Floats, half_life: float) -> Floats:
        """A moving mean that starts at 0 and counts unknown values as 0. The half-life is in matches."""
        keep = 0.5 ** (1 / half_life)
        return self.total((1 - keep) * known_or(values, 0), keep)

    def total(self, values: Floats | Flags | float = 1, keep: float = 1) -> Floats:
        """The sum over every earlier result (by default, their number), faded by `keep` at each one."""
        series = self._sorted(values)
        if len(series):
            # sum[i] = keep * sum[i - 1] + value[i] is a bidiagonal system: one call solves every key.
            bands = np.array([np.ones(len(series)), -keep * self._continues])
            series = solve_banded((1, 0), bands, series, check_finite=False)
        return self._at_cutoff(series, 0)


def last_rows(matches: Matches, among: Flags) -> Ints:
    """For both clubs of each match, the row of its latest result among these; -1 if it has none."""
    rows = Past(matches, matches.clubs, among).last(np.arange(len(matches))[:, None])
    return known_or(rows, -1).astype(np.int64)


def latest_result_day(matches: Matches, rows: Ints | slice = slice(None)) -> Ints:
    """The day of the last result before each cutoff, or the day before the cutoff if there is none.

    Ratings age by this clock, so that they outlast a gap in the data.
    """
    days, cutoff = matches.day[rows][~np.isnan(matches.goals[rows, 0])], matches.cutoff[rows]
    known = days.searchsorted(cutoff)
    return np.where(known > 0, np.append(0, days)[known], cutoff - 1)


@dataclass(frozen=True)
class Arrivals:
    """How each club comes to each match."""

    days_away: Floats
    season_matches: Floats
    is_new_season: Flags
    is_moved: Flags  # promoted or relegated
    is_unseen: Flags
    is_newcomer: Flags  # unseen, in a competition that is already established


def arrivals(matches: Matches) -> Arrivals:
    day, competition, season = matches.day[:, None], matches.competition[:, None], matches.season[:, None]
    club = matches.by_club
    a_season_ago = latest_result_day(matches)[:, None] - 300
    days_away = known_or(day - club.last(day), 1000)
    is_unseen = ~(club.last(day) >= a_season_ago)
    # The pause matters where a season's label changes in mid-season, or differs between league and cup.
    is_new_season = (club.last(season) != season) & (days_away > 20)
    here = Past(matches, matches.clubs * (matches.competition.max() + 1) + competition)
    is_established = Past(matches, competition).total() >= 60
    return Arrivals(
        days_away=days_away,
        season_matches=Past(matches, matches.clubs * (matches.season.max() + 1) + season).total(),
        is_new_season=is_new_season | is_unseen,
        is_moved=is_new_season & is_established & ~is_unseen & ~(here.last(day) >= a_season_ago),
        is_unseen=is_unseen,
        is_newcomer=is_unseen & is_established,
    )
