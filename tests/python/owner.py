"""An owner who knows the results, and tries everything on a small league of invented clubs."""

from datetime import datetime, timedelta
from itertools import combinations

import pyarrow as pa

from fulltime.ledger.append import append_aliases, append_rows
from fulltime.ledger.retraction import append_retraction
from fulltime.names.alias import Alias

START = datetime(2024, 1, 1, 15)
OWN = "kickoff,competition,home_team,away_team,home_goals,away_goals,status,odds_home,odds_draw,odds_away"
PUBLISHED = "Div,Date,Time,HomeTeam,AwayTeam,FTHG,FTAG,Status,AvgH,AvgD,AvgA"
PICKS = "kickoff,forecaster,home_team,away_team,model_version,prob_home,prob_draw,prob_away"
ODDS = [",,", "2.0,3.4,3.9", "1.2,7,14"]
CHANCES = [".8,.1,.1", ".1,.8,.1", ".1,.1,.8"]


class League:
    """A match every other day. `number` keeps its competition and forecasters apart from other leagues'."""

    def __init__(self, number, draw, has_nickname=True):
        self.number, self.draw = number, draw
        names = ["".join(draw.choices("bcdfghjklmnpqrstvz", k=7)).title() for _ in range(7)]
        self.nickname, *self.clubs = names
        self.nickname = self.nickname if has_nickname else self.clubs[0]
        self.pairs = draw.sample(list(combinations(self.clubs, 2)), 15)
        self.people = [f"ann {number}", f"Ann {number}", f"bob {number}"]
        self.files = {}  # the lines of each, which may grow
        self.loads = []
        self.scored = []  # the match and day of each result that the last file added
        self.results = []  # the same, with its load, for every file so far

    def kickoff(self, match):
        return START + timedelta(days=2 * match)

    def near(self, now):
        latest = (now - START).days // 2
        return [match for match in range(max(0, latest - 2), latest + 3) if self.draw.random() < 0.6] or [
            latest + 1
        ]

    def results_file(self, now, is_published):
        draw, lines = self.draw, []
        self.scored = []
        label = draw.choice(
            [f"L{self.number}"] * 4 + ["" if not is_published else f"L{self.number}", f"M{self.number}"]
        )
        for match in self.near(now):
            at = self.kickoff(match) + timedelta(hours=draw.choice([0] * 5 + [-24, -3, 5, 24]))
            clubs, goals = self.pairs[match % 15], (match % 3, match // 3 % 2)
            goals = goals if draw.random() < 0.7 else (draw.randrange(3), draw.randrange(3))
            if draw.random() < 0.1:
                clubs, goals = clubs[::-1], goals[::-1]
            status = draw.choice([""] * 12 + ["abandoned", "postponed"])
            is_scored = not status and max(at, self.kickoff(match)) < now and draw.random() < 0.8
            if is_scored or status == "abandoned":
                self.scored.append((match, at.date()))
            rest = [*clubs, *(map(str, goals) if is_scored else ("", "")), status, draw.choice(ODDS)]
            has_time = draw.random() < 0.8
            if is_published:
                lines.append(",".join([label, f"{at:%d/%m/%Y}", f"{at:%H:%M}" * has_time, *rest]))
            else:
                lines.append(",".join([f"{at:%Y-%m-%d}" + f" {at:%H:%M}Z" * has_time, label, *rest]))
        return self._file("published" if is_published else "own", PUBLISHED if is_published else OWN, lines)

    def picks_file(self, now):
        draw, lines = self.draw, []
        self.scored = []
        for match in self.near(now):
            day = self.kickoff(match) + timedelta(days=draw.choice([0] * 6 + [-1, 1, 2]))
            clubs = [
                self.nickname if club == self.clubs[0] and draw.random() < 0.5 else club
                for club in self.pairs[match % 15]
            ]
            clubs = clubs[::-1] if draw.random() < 0.1 else clubs
            lines.append(
                ",".join(
                    [
                        f"{day:%Y-%m-%d}",
                        draw.choice(self.people),
                        *clubs,
                        f"{self.number} {match}",
                        draw.choice(CHANCES),
                    ]
                )
            )
        return self._file("picks", PICKS, lines)

    def _file(self, kind, header, lines):
        """Its name and text. It may be new, or an old one that has grown or been rewritten."""
        name = f"{kind}-{self.number}-{self.draw.randrange(3)}.csv"
        self.files[name] = (self.files.get(name, []) if self.draw.random() < 0.5 else []) + lines
        return name, "\n".join([header, *self.files[name]])

    def decide(self, move, con):
        """Append a retraction, a pair, an undo or a merge, as the commands do but without their builds."""
        if move == "retract":
            append_retraction(
                con, self.loads.pop(self.draw.randrange(len(self.loads))), "A slip", hand_on_keys=False
            )
        elif move == "merge":
            name, into = self.draw.sample(self.people, 2)
            decision = pa.Table.from_pylist([{"action": "merge", "name": name, "merged_into": into}])
            self.loads.append(append_rows(con, "forecaster", forecasters=decision))
        else:
            append_aliases(
                con,
                [Alias("team", self.nickname, self.clubs[0], "typed", "add" if move == "pair" else "undo")],
            )
