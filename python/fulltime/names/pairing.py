"""Pairing the names in one file with the clubs of another source, by the fixtures they share."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from fulltime.names.spelling import abbreviates, contradicts, resembles, spelling

SIDES = (0, 1)


@dataclass(frozen=True)
class Windows:
    """The project's `..._window_days` vars."""

    match: int
    same_day: int
    clash: int
    active: int

    @classmethod
    def of(cls, settings: Mapping[str, Any]) -> Windows:
        return cls(*(int(settings[f"{field.name}_window_days"]) for field in fields(cls)))


@dataclass(frozen=True, eq=False, slots=True)
class Row:
    """A match as one file lists it. `teams` holds the clubs that each name is already known to mean."""

    source: str
    label: str
    competition: str | None
    country: str | None
    day: int
    names: tuple[str, str]
    keys: tuple[str, str]
    teams: tuple[list[int], list[int]]
    score: str | None = None
    days_ahead: int = 0  # a forecast with no date may mean any match up to this long after `day`
    match_id: int | None = None


@dataclass(frozen=True)
class Pair:
    """The name on `side` of `row` is the club on that side of `fixture`, by `support` shared fixtures."""

    row: Row
    fixture: Row
    side: int
    support: int


class Fixtures:
    """One source's matches, found by club or by the look of the home side's name."""

    def __init__(self, fixtures: Iterable[Row]) -> None:
        self.by_match: dict[int | None, Row] = {}
        self._index: dict[object, list[Row]] = defaultdict(list)
        for fixture in sorted(fixtures, key=lambda fixture: fixture.day):
            self.by_match[fixture.match_id] = fixture
            teams = [fixture.teams[side][0] for side in SIDES]
            for key in {*teams, *spelling(fixture.keys[0]).prefixes, ("in", fixture.competition)}:
                self._index[key].append(fixture)

    def between(self, key: object, first_day: int, last_day: int) -> list[Row]:
        found = self._index.get(key, [])
        start = bisect_left(found, first_day, key=lambda fixture: fixture.day)
        return found[start : bisect_right(found, last_day, key=lambda fixture: fixture.day)]

    def around(self, key: object, day: int, days: int) -> list[Row]:
        return self.between(key, day - days, day + days)


def pair_names(
    rows: Sequence[Row], fixtures: Fixtures, undone: set[tuple[str, int]], windows: Windows
) -> list[Pair]:
    """The pairs that the evidence supports. `undone` holds (name key, club) pairs that the user ruled out."""
    return _Pairing(rows, fixtures, undone, windows).run()


class _Pairing:
    def __init__(
        self, rows: Sequence[Row], fixtures: Fixtures, undone: set[tuple[str, int]], windows: Windows
    ) -> None:
        self.rows, self.fixtures, self.undone, self.windows = rows, fixtures, undone, windows
        self.is_results = rows[0].source != "forecasts"
        joined = ((row, fixtures.by_match[row.match_id]) for row in rows if row.match_id in fixtures.by_match)
        # A forecast that was flipped to fit says nothing about which name is which club.
        self.found = {row: fixture for row, fixture in joined if self._is_club(row, fixture, 0)}
        self.open = [row for row in rows if row.match_id is None]
        self.appearances: dict[str, list[tuple[Row, int]]] = defaultdict(list)
        for row in rows:
            for side in SIDES:
                self.appearances[row.keys[side]].append((row, side))

    def run(self) -> list[Pair]:
        proposals = {row: fixture for row in self.open if (fixture := self._propose(row))}
        competitions = self._leading_competitions(self.found | proposals)
        # In a file with many matches from elsewhere, some will look like a fixture by chance.
        leading = [f for f in (self.found | proposals).values() if f.competition in competitions]
        is_pure = len(leading) >= len(self.rows) * (0.5 if len(competitions) == 1 else 0.75)
        for row, fixture in proposals.items():
            plain = [self._is_plainly(row, fixture, side) for side in SIDES]
            stands_alone = all(plain) and (
                row.days_ahead or abs(row.day - fixture.day) <= self.windows.same_day
            )
            if stands_alone or (fixture.competition in competitions and (is_pure or any(plain))):
                self.found[row] = fixture
        self._drop_accidents()
        while self._extend(competitions, is_pure):
            pass
        return self._confirmed()

    def _near(self, row: Row, keys: Iterable[object], days: int) -> list[Row]:
        span = (row.day, row.day + row.days_ahead) if row.days_ahead else (row.day - days, row.day + days)
        return list(dict.fromkeys(fixture for key in keys for fixture in self.fixtures.between(key, *span)))

    def _same_day(self, team: int, row: Row) -> list[Row]:
        return [] if row.days_ahead else self.fixtures.around(team, row.day, self.windows.same_day)

    def _is_club(self, row: Row, fixture: Row, side: int) -> bool:
        return fixture.teams[side][0] in row.teams[side]

    def _could_be(self, row: Row, fixture: Row, side: int) -> bool:
        """A name that already means a club playing in that country at the time can mean no other."""
        if self._is_club(row, fixture, side):
            return True
        playing = (
            other
            for team in row.teams[side]
            for other in self.fixtures.around(team, fixture.day, self.windows.active)
        )
        return (
            (row.keys[side], fixture.teams[side][0]) not in self.undone
            and not contradicts(row.keys[side], fixture.keys[side])
            and not any(other.country == fixture.country for other in playing)
        )

    def _looks_like(self, row: Row, fixture: Row, side: int) -> bool:
        return self._is_club(row, fixture, side) or resembles(row.keys[side], fixture.keys[side])

    def _is_plainly(self, row: Row, fixture: Row, side: int) -> bool:
        return self._is_club(row, fixture, side) or abbreviates(row.keys[side], fixture.keys[side])

    def _is_respelled(self, row: Row, fixture: Row, side: int) -> bool:
        return self._looks_like(row, fixture, side) and self._is_plainly(row, fixture, 1 - side)

    def _propose(self, row: Row) -> Row | None:
        """The one fixture within the match window that resembles both names."""
        nearby = self._near(row, [*row.teams[0], *spelling(row.keys[0]).prefixes], self.windows.match)
        alike = [f for f in nearby if all(self._looks_like(row, f, side) for side in SIDES)]
        fitting = [f for f in alike if all(self._could_be(row, f, side) for side in SIDES)]
        return fitting[0] if len(fitting) == 1 else None

    def _leading_competitions(self, proposals: dict[Row, Row]) -> set[str | None]:
        """Those whose proposals are too many for chance: a third of the file, or of that league's matches."""
        by_competition = defaultdict(list)
        for row, fixture in proposals.items():
            by_competition[fixture.competition].append((row, fixture))
        leading, slack = set(), self.windows.same_day
        for competition, pairs in by_competition.items():
            days = [fixture.day for _, fixture in pairs]
            played = len(self.fixtures.between(("in", competition), min(days) - slack, max(days) + slack))
            count = len({fixture for _, fixture in pairs})
            disputed = sum(_scores_differ(row, fixture) for row, fixture in pairs)
            is_covered = (count >= 2 and 3 * len(pairs) >= len(self.rows)) or (
                count >= 3 and 3 * count >= played
            )
            if is_covered and 2 * disputed <= len(pairs):
                leading.add(competition)
        return leading

    def _votes(self, key: str) -> dict[int, list[tuple[Row, int]]]:
        """The name's rows that have a fixture, by the club that the fixture makes it."""
        votes = defaultdict(list)
        for row, side in self.appearances[key]:
            if row in self.found:
                votes[self.found[row].teams[side][0]].append((row, side))
        return votes

    def _drop_accidents(self) -> None:
        """Forget proposals for a club that is more often away when the name is at home, or the reverse."""
        for key, sides in self.appearances.items():
            for team, backing in self._votes(key).items():
                if team in backing[0][0].teams[backing[0][1]]:
                    continue
                nearby = ((side, self._same_day(team, row)) for row, side in sides)
                opposite = sum(
                    all(team in f.teams[1 - side] for f in played) for side, played in nearby if played
                )
                for row, _ in backing if opposite > len(backing) else []:
                    self.found.pop(row, None)

    def _extend(self, competitions: set[str | None], is_pure: bool) -> bool:
        """Let a club that is known name its opponent, where just one fixture of that day fits."""
        meant = defaultdict(set)
        for row, fixture in self.found.items():
            for side in SIDES:
                meant[row.keys[side]].add(fixture.teams[side][0])
        claimed = set(self.found.values())

        def fits(row: Row, fixture: Row) -> bool:
            known = [
                self._is_club(row, fixture, s) or fixture.teams[s][0] in meant[row.keys[s]] for s in SIDES
            ]
            unknown = [side for side in SIDES if not known[side]]
            if any(meant[row.keys[side]] or not self._could_be(row, fixture, side) for side in unknown):
                return False
            if unknown and (_scores_differ(row, fixture) or (self.is_results and fixture in claimed)):
                return False
            is_plain = fixture not in claimed and any(self._is_plainly(row, fixture, s) for s in SIDES)
            return any(known) or (is_plain and is_pure)

        before = len(self.found)
        for row in self.open:
            if row not in self.found:
                nearby = self._near(row, [("in", name) for name in competitions], self.windows.same_day)
                fitting = [fixture for fixture in nearby if fits(row, fixture)]
                if len(fitting) == 1:
                    self.found[row] = fitting[0]
        return len(self.found) > before

    def _confirmed(self) -> list[Pair]:
        # For each club, the names that mostly stand for it, each with the rows that say so.
        backers: dict[int, dict[str, list[tuple[Row, int]]]] = defaultdict(dict)
        for key in self.appearances:
            if votes := self._votes(key):
                team = max(votes, key=lambda team: len(votes[team]))
                backers[team][key] = votes[team]
        pairs = []
        for team, names in backers.items():
            for key, backing in names.items():
                row, side = backing[0]
                others = [other for name in names if name != key for other, _ in names[name]]
                if team not in row.teams[side] and self._holds(team, self.appearances[key], backing, others):
                    pairs.append(Pair(row, self.found[row], side, len(backing)))
        return pairs

    def _holds(
        self, team: int, sides: list[tuple[Row, int]], backing: list[tuple[Row, int]], others: list[Row]
    ) -> bool:
        """Of a name's rows (`sides`), `backing` make it `team`. `others` give that club another name."""
        elsewhere = {row for row, _ in sides} - {row for row, _ in backing}
        against = sum(bool(self._same_day(team, row)) for row in elsewhere)
        # Where the file already has a name for that club, an unlike one is more often another match.
        is_alike = any(self._is_respelled(row, self.found[row], side) for row, side in backing)
        needed = 3 if others and not is_alike else 1
        return len(backing) >= max(needed, 2 * against + 1) and not self._play_at_once(sides, others)

    def _play_at_once(self, sides: list[tuple[Row, int]], others: list[Row]) -> bool:
        """Two names with different matches within the clash window are never one club."""
        by_day = defaultdict(list)
        for other in others:
            by_day[other.day].append(other)
        return any(
            self.is_results or self.found.get(row) is not self.found[other]
            for row, _ in sides
            if not row.days_ahead
            for day in range(row.day - self.windows.clash, row.day + self.windows.clash + 1)
            for other in by_day[day]
        )


def _scores_differ(row: Row, fixture: Row) -> bool:
    return None not in (row.score, fixture.score) and row.score != fixture.score
