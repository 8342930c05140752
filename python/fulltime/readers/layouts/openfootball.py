"""openfootball's football.json: one competition's season in each file."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from fulltime.readers.cells import Cells, Layout, Rows
from fulltime.readers.clubs_and_times import clubs_and_kickoff
from fulltime.readers.grid import Grid
from fulltime.readers.layouts import plain_scores
from fulltime.readers.rows import RESULTS
from fulltime.readers.values.text import has_value, map_distinct, tidy

# 'score.ft' is the score after 90 minutes. The others are the project's older and newer spellings.
_NAMES = {
    **{"date": "kickoff", "status": "status", "score.ft": "score", "score.et": "final_score"},
    **{"team1": "home_team", "team1.name": "home_team", "team2": "away_team", "team2.name": "away_team"},
    **{"score": "bare_score", "score1": "home_goals", "score2": "away_goals"},
}
_MEANINGS = {"final_score": "extra_time", "bare_score": "score"}
_TITLE = re.compile(r"(.*?)(?: (\d{4}(?:/\d\d)?))?")


def recognise(grid: Grid) -> Layout | None:
    found = {_NAMES[name.lower()]: i for i, name in enumerate(grid.header) if name.lower() in _NAMES}
    if not grid.title or not {"kickoff", "home_team", "away_team"} <= found.keys():
        return None
    if any(name.lower().startswith(("prob", "pick", "pred")) for name in grid.header):
        return None
    return Layout("openfootball", "openfootball JSON", convert, found, _MEANINGS)


def convert(cells: Cells) -> list[Rows]:
    title = _TITLE.fullmatch(tidy(cells.parts[0].grid.title or ""))
    competition, season = title.groups() if title else (None, None)
    # Its times are local to somewhere, but it never says where.
    results = clubs_and_kickoff(cells, zone=None, has_times=False)
    for side in ("home_team", "away_team"):
        results[side] = map_distinct(results[side], _without_country, pa.string())
    results |= plain_scores.scores(cells, score_columns=("score", "bare_score", "final_score"))
    has_regular = has_value(cells.raw("score")) | has_value(cells.raw("home_goals"))
    period = pc.if_else(has_regular, "regular", "extra")
    results["score_period"] = pc.if_else(has_value(cells.raw("final_score")), period, None)
    results["competition"] = pa.repeat(pa.scalar(competition, pa.string()), cells.size)
    results["season"] = pa.repeat(pa.scalar(season, pa.string()), cells.size)
    return [Rows(RESULTS, results)]


def _without_country(club: str) -> str:
    return re.sub(r" \([A-Z]{3}\)$", "", club)
