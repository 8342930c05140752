"""Everything the base models say about each match, from what was known at its cutoff."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import starmap
from typing import Any

import numpy as np

from fulltime import second_process
from fulltime.forecasting import leagues, tournaments, world
from fulltime.forecasting.history import Flags, Ints, Matches, last_rows, latest_result_day
from fulltime.forecasting.opinions import Signals, in_order
from fulltime.forecasting.pools import BETWEEN, NATIONAL, place
from fulltime.forecasting.strength import Strength

# Ratings are replayed from a run-in before a fixed era, rather than from the first match. Forecasting next
# week then costs the same however long the history is, and repeats the backtest exactly.
ERA_DAYS, RUN_IN_DAYS = 6 * 365, 4 * 365
# National teams play a quarter as often.
NATIONAL_SLOWNESS = 4
# A league rating ages by this standard deviation a year.
STALE_DRIFT = 0.15
# Replaying this many matches takes longer than starting a second process.
WORTH_SHARING = 30_000

# Wraps a long loop, given what to call it: the place for a progress bar.
Progress = Callable[[list[Any], str], Iterable[Any]]
Part = tuple[Ints, Signals]


def quietly(items: list[Any], _description: str) -> Iterable[Any]:
    return items


class Rater:
    """Runs the base models over one history, replaying no more of it than the wanted matches need."""

    def __init__(self, matches: Matches) -> None:
        self.places = place(matches)
        self.matches = replace(matches, competition=self.places.competition)
        # Each club's last result in a league.
        self.league_row = last_rows(matches, self.places.pool >= 0)
        self._strengths: dict[tuple[int, int], tuple[Ints, Strength]] = {}
        self._worlds: dict[tuple[int, int], tuple[Ints, world.World]] = {}

    def signals(self, wanted: Flags, progress: Progress = quietly) -> Signals:
        """Signals for the wanted matches, in their order."""
        pool = self.places.pool
        in_leagues = wanted & (pool >= 0)
        sources = self.league_row[wanted & (pool == BETWEEN)]
        in_leagues[sources[sources >= 0]] = True
        parts = self._league_parts(in_leagues, progress)
        of_leagues = (np.flatnonzero(in_leagues), in_order(parts)) if parts else None
        parts = [of_leagues] if of_leagues else []
        for number in (BETWEEN, NATIONAL):
            parts += [self._world_part(number, era, wanted, of_leagues) for era in self._eras(number, wanted)]
        rows = np.sort(np.concatenate([rows for rows, _ in parts]))
        return (in_order(parts) if len(parts) > 1 else parts[0][1]).take(wanted[rows])

    def across(self, pool: int, era: int) -> tuple[Ints, world.World]:
        if (pool, era) not in self._worlds:
            rows = self._window(pool, era)
            in_leagues = (
                self._in_leagues(rows, era) if pool == BETWEEN else world.InLeagues.nowhere(len(rows))
            )
            settings = world.CLUBS if pool == BETWEEN else world.NATIONS
            self._worlds[pool, era] = rows, world.world(self.matches.take(rows), in_leagues, settings)
        return self._worlds[pool, era]

    def standing(self, pool: int, rows: Ints) -> tuple[world.World, Ints]:
        """The scale that these last rows are rated on, and their places in it."""
        window, rated = self.across(pool, int(self.history(pool)[1][-1]))
        return rated, np.searchsorted(window, rows)

    def history(self, pool: int) -> tuple[Ints, Ints]:
        """The rows that a pool learns from, and the era of each."""
        rows = self.places.history(pool) if pool >= 0 else np.flatnonzero(self.places.pool == pool)
        # Cup ties keep time by every club result, since they read the leagues' ratings.
        timed = np.flatnonzero(self.places.pool != NATIONAL) if pool == BETWEEN else rows
        days = latest_result_day(self.matches, timed)[np.searchsorted(timed, rows)]
        return rows, days // (ERA_DAYS * _slowness(pool))

    def _eras(self, pool: int, wanted: Flags) -> Iterator[int]:
        rows, eras = self.history(pool)
        yield from np.unique(eras[wanted[rows] & (self.places.pool[rows] == pool)]).tolist()

    def _window(self, pool: int, era: int) -> Ints:
        rows, eras = self.history(pool)
        first_day = (era * ERA_DAYS - RUN_IN_DAYS) * _slowness(pool)
        return rows[(eras <= era) & ((self.matches.day[rows] >= first_day) | (eras == era))]

    def _targets(self, pool: int, era: int, rows: Ints, wanted: Flags) -> Flags:
        all_rows, eras = self.history(pool)
        return (
            wanted[rows] & (self.places.pool[rows] == pool) & (eras[np.searchsorted(all_rows, rows)] == era)
        )

    def _league_parts(self, wanted: Flags, progress: Progress) -> list[Part]:
        pools = np.unique(self.places.pool[wanted]).tolist()
        windows = {(pool, era): self._window(pool, era) for pool in pools for era in self._eras(pool, wanted)}
        jobs = [(self.matches.take(rows), self._targets(*key, rows, wanted)) for key, rows in windows.items()]
        is_long = sum(map(len, windows.values())) > WORTH_SHARING
        replayed, parts = (second_process.share if is_long else starmap)(leagues.replay, jobs), []
        for (key, rows), (_, targets) in progress(
            list(zip(windows.items(), jobs, strict=True)), "Rating clubs"
        ):
            signals, rated = next(replayed)
            self._strengths[key] = rows, rated
            parts.append((rows[targets], signals))
        return parts

    def _world_part(self, pool: int, era: int, wanted: Flags, of_leagues: Part | None) -> Part:
        rows, rated = self.across(pool, era)
        matches, targets = self.matches.take(rows), self._targets(pool, era, rows, wanted)
        if pool == NATIONAL:
            return rows[targets], tournaments.national_signals(matches, rated, targets)
        sources = self.league_row[rows[targets]]
        at_home = {
            name: np.full(sources.shape, np.nan) for name in ("strength", "elo_strength", "attack", "defence")
        }
        if of_leagues:
            known = sources >= 0
            found = np.searchsorted(of_leagues[0], sources[known]), self._sides(rows[targets])[known]
            for name, values in at_home.items():
                values[known] = getattr(of_leagues[1], name)[found]
        return rows[targets], tournaments.cup_signals(matches, rated, targets, at_home)

    def _sides(self, rows: Ints) -> Ints:
        """Which side each club of these rows was on, in its last league match."""
        return (self.matches.clubs[self.league_row[rows], 1] == self.matches.clubs[rows]).astype(np.int64)

    def _in_leagues(self, rows: Ints, era: int) -> world.InLeagues:
        found = world.InLeagues.nowhere(len(rows))
        sources, sides = self.league_row[rows], self._sides(rows)
        pools = np.where(sources >= 0, self.places.pool[sources], -1)
        for pool in np.unique(pools[pools >= 0]).tolist():
            if (pool, era) not in self._strengths and len(window := self._window(pool, era)):
                self._strengths[pool, era] = window, leagues.rate(self.matches.take(window))[-1]
            if (pool, era) in self._strengths:
                window, rated = self._strengths[pool, era]
                known = (pools == pool) & np.isin(sources, window)
                at = np.searchsorted(window, sources[known])
                found.league[known] = rated.reference[at]
                found.rating[known] = rated.after[at, sides[known]]
                found.variance[known] = rated.variance[at, sides[known]]
        clock = latest_result_day(self.matches)[rows, None]
        found.variance[:] += (
            (found.league >= 0) * STALE_DRIFT**2 * (clock - self.matches.day[sources]).clip(0) / 365
        )
        return found


def _slowness(pool: int) -> int:
    return NATIONAL_SLOWNESS if pool == NATIONAL else 1
