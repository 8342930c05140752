"""Where each match is rated, and whether anything links its two sides.

Leagues are rated in pools: a country's divisions, and any others that clubs have moved between. Every other
match is between pools, or between national teams. All of it is decided from earlier matches alone, so a pool
that joins another becomes a new pool from that day on.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from fulltime.forecasting.history import Flags, Ints, Matches, runs

BETWEEN, NATIONAL = -1, -2
# A refit costs the cube of a pool's clubs, so clubs that move do not grow a pool past this.
MAX_CLUBS = 350
# A club that played in its league this many days ago is still in it.
ACTIVE_DAYS = 45
# After this many matches a cup knows the level of its debutants, and a club has met its rivals.
KNOWN_CUP_MATCHES, KNOWN_CLUB_MATCHES = 20, 10

_Node = tuple[str, int]


@dataclass(frozen=True)
class Places:
    pool: Ints  # from 0, or BETWEEN or NATIONAL
    competition: Ints  # as given, except that a match with none takes its clubs'
    is_linked: Flags
    joined: dict[int, list[int]]  # each pool, and the earlier ones that it was made of
    group: Ints  # for each club: those with one number are linked by the end

    def history(self, pool: int) -> Ints:
        """The rows of a pool, and those from before it was formed."""
        return np.flatnonzero(np.isin(self.pool, self.joined[pool]))


@dataclass
class _Pool:
    day: int
    country: int
    clubs: set[int] = field(default_factory=set)
    joined: list[int] = field(default_factory=list)
    successor: int | None = None


def place(matches: Matches) -> Places:
    placer = _Placer(matches)
    for period in runs(matches.cutoff):
        rows = range(period.start, period.stop)
        for row in rows:
            placer.place(row)
        for row in rows:
            placer.learn(row)
    return placer.places()


class _Placer:
    def __init__(self, matches: Matches) -> None:
        self.matches = matches
        self.clubs, self.day, self.area = matches.clubs.tolist(), matches.day.tolist(), matches.area.tolist()
        self.competition, self.is_played = matches.competition.tolist(), matches.is_played.tolist()
        self.pool, self.is_linked = [BETWEEN] * len(matches), [True] * len(matches)
        self.pools: list[_Pool] = []
        self.first_pool: dict[_Node, int] = {}
        self.home: dict[int, int] = {}  # each club's last league match
        self.national_teams: set[int] = set()
        self.cups: set[int] = set()  # those that only their clubs showed to be one
        self.begun: set[int] = set()  # the competitions that have a result
        self.cup_clubs: dict[int, list[int]] = defaultdict(list)
        self.played: Counter[int] = Counter()
        self.links = DisjointSet(range(int(matches.clubs.max(initial=-1)) + 1))

    def place(self, row: int) -> None:
        one, other = self.clubs[row]
        homes = [self.home[club] for club in (one, other) if club in self.home]
        is_national = self.matches.is_national[row] or not self.national_teams.isdisjoint((one, other))
        if is_national and not homes:
            self.pool[row] = NATIONAL
        elif not is_national and self._is_league_match(row, homes):
            self.pool[row] = self._league_pool(row, homes)
            # A league's first results show it to be one. Until then, a stranger in it could be anyone.
            self.is_linked[row] = (
                self.is_played[row]
                or self.competition[row] in self.begun
                or (len(homes) == 2 and self.links.connected(one, other))
            )
            return
        self.is_linked[row] = self._are_linked(row)

    def _is_league_match(self, row: int, homes: list[int]) -> bool:
        competition, leagues = self.competition[row], {self.competition[home] for home in homes}
        if self.matches.is_cup[row] or competition in self.cups:
            return False
        if self.matches.is_unlabelled[row]:
            are_known = min(map(self.played.__getitem__, self.clubs[row])) >= KNOWN_CLUB_MATCHES
            return len(leagues) < 2 and (not are_known or self.links.connected(*self.clubs[row]))
        pools = {self._current(self.pool[home]) for home in homes}
        own = self.first_pool.get(self._node(row))
        if self.area[row] >= 0 or len(pools) < 2 or (own is not None and self._current(own) in pools):
            return True
        # Two pools meet in a third competition. It is a cup, unless both clubs have only just come up.
        countries = {self.pools[pool].country for pool in pools} - {-1}
        if len(countries) == 2 or all(self.day[row] - self.day[home] <= ACTIVE_DAYS for home in homes):
            self.cups.add(competition)
        return own is not None and competition not in self.cups

    def _league_pool(self, row: int, homes: list[int]) -> int:
        if self.matches.is_unlabelled[row] and homes:
            self.competition[row], self.area[row] = self.competition[homes[0]], self.area[homes[0]]
        if (node := self._node(row)) not in self.first_pool:
            self.first_pool[node] = self._add(_Pool(self.day[row], int(self.matches.country[row])))
        pool = self._current(self.first_pool[node])
        for home in homes:
            if (other := self._current(self.pool[home])) != pool:
                pool = self._join(pool, other, self.day[row])
        self.pools[pool].clubs.update(self.clubs[row])
        return pool

    def _node(self, row: int) -> _Node:
        return ("area", self.area[row]) if self.area[row] >= 0 else ("league", self.competition[row])

    def _current(self, pool: int) -> int:
        while (successor := self.pools[pool].successor) is not None:
            pool = successor
        return pool

    def _add(self, pool: _Pool) -> int:
        pool.joined.append(len(self.pools))
        self.pools.append(pool)
        return len(self.pools) - 1

    def _join(self, own: int, other: int, day: int) -> int:
        one, two = self.pools[own], self.pools[other]
        if len({one.country, two.country} - {-1}) == 2 or len(one.clubs | two.clubs) > MAX_CLUBS:
            return own
        joined = _Pool(day, max(one.country, two.country), one.clubs | two.clubs, one.joined + two.joined)
        one.successor = two.successor = self._add(joined)
        return one.successor

    def _are_linked(self, row: int) -> bool:
        known = [club for club in self.clubs[row] if self.played[club]]
        if len(known) == 2:
            return self.links.connected(*known)
        earlier = self.cup_clubs[self.competition[row]]
        is_known_cup = len(earlier) >= KNOWN_CUP_MATCHES and not self.matches.is_unlabelled[row]
        return is_known_cup and all(self.links.connected(club, earlier[-1]) for club in known)

    def learn(self, row: int) -> None:
        if not self.is_played[row]:
            return
        one, other = self.clubs[row]
        self.begun.add(self.competition[row])
        if self.pool[row] == NATIONAL:
            self.national_teams.update((one, other))
        if self.pool[row] < 0:
            self.cup_clubs[self.competition[row]].append(one)
        if self.pool[row] < 0 or self.matches.is_unlabelled[row]:
            self.links.merge(one, other)
        for club in (one, other):
            self.played[club] += 1
            if self.pool[row] >= 0:
                is_new = club not in self.home or self.competition[self.home[club]] != self.competition[row]
                if is_new and not self.matches.is_unlabelled[row]:
                    self.links.add(self._node(row))
                    self.links.merge(club, self._node(row))
                self.home[club] = row

    def places(self) -> Places:
        # Of several pools formed in one day, only the last is ever replayed.
        last = list(range(len(self.pools)))
        for number, pool in reversed(list(enumerate(self.pools))):
            if pool.successor is not None and self.pools[pool.successor].day == pool.day:
                last[number] = last[pool.successor]
        roots: dict[object, int] = {}
        clubs = range(int(self.matches.clubs.max(initial=-1)) + 1)
        return Places(
            pool=np.array([*last, NATIONAL, BETWEEN])[np.array(self.pool, np.int64)],
            competition=np.array(self.competition, np.int64),
            is_linked=np.array(self.is_linked, bool),
            joined={number: pool.joined for number, pool in enumerate(self.pools)},
            group=np.array([roots.setdefault(self.links[club], len(roots)) for club in clubs], np.int64),
        )
