"""The usual spellings of the plain layouts' columns, and finding the header among a file's first rows."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import permutations, product

from fulltime.readers import ReadOptions
from fulltime.readers.rows import HANDICAP_LINES, OUTCOMES, PRICES, SIDES, STATISTICS
from fulltime.readers.values.times import parse_zone

# Where two headers mean one column, the lower rank is read.
CHOSEN, OWN, USUAL, LOOSE = range(4)

_WORDS = {"home": "home h", "away": "away a visitor"}
WINS = {
    "home": "home homewin hometeamwin h hw 1",
    "draw": "draw d x tie",
    "away": "away awaywin awayteamwin a aw 2",
}
_PREDICTED = "pick pred predicted prediction forecast tip"
_GOALS = "goals goal score"
_PROBABILITY = "prob probs probability probabilities proba p pct percent percentage chance"
_STATISTICS = {
    "shots": "shots",
    "shots_on_target": "shotsontarget sot",
    "corners": "corners",
    "red_cards": "redcards reds red",
    "xg": "xg expectedgoals",
    "lineup_rating": "lineuprating lineup",
}


def _joined(*words: str) -> str:
    """Every way to join one word from each group, in any order."""
    choices = product(*(group.split() for group in words))
    return " ".join("".join(order) for choice in choices for order in permutations(choice))


# Our column -> its usual spellings, and after '|' those that give way to any other.
_SPELLINGS = {
    "kickoff": "kickoffat kickoffdate kickoffdatetime matchdate gamedate fixturedate eventdate datetime "
    "matchdatetime startdate startsat commencetime | date datum fecha data start",
    "time": "kickofftime ko kotime matchtime starttime uhrzeit hora heure",
    "timezone": "tz",
    "home_team": "hometeamname homeclub homeside homename teamhome teamshomename team1 | home ht host heim",
    "away_team": "awayteamname awayclub awayside awayname teamaway teamsawayname team2 visitingteam "
    "| away at visitor visitors guest gast",
    "match": "fixture pairing matchup teams | game event",
    "competition": "league comp competitionname leaguename | div division tournament liga",
    "country": "",
    "season": "",
    "home_goals": f"{_joined('home hometeam', _GOALS)} fthg hg hgoals score1 goals1 "
    f"{_joined('home', 'ft fulltime actual final', _GOALS)} fthome homeft actualhome",
    "away_goals": f"{_joined('away awayteam', _GOALS)} ftag ag agoals score2 goals2 "
    f"{_joined('away', 'ft fulltime actual final', _GOALS)} ftaway awayft actualaway",
    "score": "finalscore ftscore scoreft fulltimescore actualscore scoreline | result ft fulltime actual "
    "actualresult finalresult ergebnis",
    "status": "matchstatus",
    "neutral": "isneutral neutralvenue neutralground neutralsite",
    "score_period": "",
    "extra_time": "aet et afterextratime wenttoextratime etscore aetscore scoreet extratimescore",
    "penalties": f"pens shootout penaltyshootout pso | {_joined('home', 'pens shootout')} penaltieshome",
    "forecaster": "tipster predictor modelname forecastername | model user username player author name",
    "made_at": "predictedat createdat loggedat generatedat submittedat forecastat publishedat timelogged "
    f"{_joined('prediction forecast log', 'time date timestamp')} | timestamp created logged submitted",
    "pick_score": f"{_joined(_PREDICTED + ' likeliest likely mostlikely', 'score scoreline')} "
    "| exactscore correctscore",
    "pick_outcome": f"{_joined(_PREDICTED, 'outcome result winner 1x2 ftr')} "
    "| pick prediction predicted pred tip forecast selection 1x2",
    "confidence": "conf confidencescore confidencepct",
    "model_version": "| version",
}
for _side in SIDES:
    _SPELLINGS[f"{_side}_goals_90"] = f"{_joined(_side, _GOALS, '90 regulartime')} {_joined(_side, '90')}"
    _SPELLINGS[f"{_side}_goals_extra"] = " ".join(
        (_joined(_side, _GOALS, "et aet extratime"), _joined(_side, "et aet extratime"))
    )
    _SPELLINGS[f"pick_{_side}_goals"] = " ".join(
        (_joined(_PREDICTED, _side, _GOALS), _joined(_PREDICTED, f"{_side} {_side[0]}g"))
    )
    for _name, _words in _STATISTICS.items():
        _SPELLINGS[f"{_side}_{_name}"] = _joined(_WORDS[_side], _words)
    _SPELLINGS[f"{_side}_shots"] += f" {_side[0]}s"
    _SPELLINGS[f"{_side}_shots_on_target"] += f" {_side[0]}st"
for _outcome, _wins in WINS.items():
    _letter = _outcome[0]
    _SPELLINGS[f"prob_{_outcome}"] = " ".join(
        (
            _joined(_PROBABILITY, _wins),
            _joined("winprob winprobability", _outcome),
            _joined("prob probability", "pred predicted model", _wins),
            f"| {_joined('fair', 'odds', _wins)}",
        )
    )
    _SPELLINGS[f"odds_{_outcome}"] = f"{_joined('odds odd price', _wins)} avg{_letter} | bbav{_letter}"
    _SPELLINGS[f"closing_odds_{_outcome}"] = f"{_joined('closing close', 'odds', _wins)} avgc{_letter}"
    _SPELLINGS[f"retail_odds_{_outcome}"] = f"b365{_letter}"
    _SPELLINGS[f"sharp_odds_{_outcome}"] = f"ps{_letter}"

COLUMN_NAMES = tuple(dict.fromkeys((*_SPELLINGS, *STATISTICS, *PRICES, *HANDICAP_LINES)))
PROBABILITIES = tuple(f"prob_{outcome}" for outcome in OUTCOMES)
PICKS = ("pick_home_goals", "pick_away_goals", "pick_score", "pick_outcome")
IGNORE = "ignore"


@lru_cache(maxsize=4096)
def key(header: str) -> str:
    """A header without letter case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", header).lower().replace("%", "pct"))


_KNOWN = {
    spelling: (name, rank)
    for name, spellings in _SPELLINGS.items()
    for rank, group in enumerate(spellings.split("|"), USUAL)
    for spelling in group.split()
} | {key(name): (name, OWN) for name in COLUMN_NAMES}

_ZONE_IN_HEADER = re.compile(r"[(\[]([^()\[\]]+)[)\]]|(^utc|(?:utc|gmt)$)|[ _]([a-z]{3,4})$", re.IGNORECASE)


def header_zone(header: str) -> str | None:
    """The zone that a header such as 'Kickoff (CET)' or 'date_utc' names."""
    match = _ZONE_IN_HEADER.search(header)
    zone = match and match[match.lastindex or 0]
    return zone if zone and parse_zone(zone) else None


def meaning(header: str, options: ReadOptions) -> tuple[str, int] | None:
    """Our name for a header, and the rank of that spelling."""
    for theirs, ours in options.columns.items():
        if theirs.strip() == header or key(theirs) == key(header) != "":
            return ours.strip().lower(), CHOSEN
    if key(header) in _KNOWN:
        return _KNOWN[key(header)]
    if header_zone(header):
        return _KNOWN.get(key(_ZONE_IN_HEADER.sub("", header)))
    return _KNOWN.get(key(header).removesuffix("pct"))


def find_header(rows: Iterable[Sequence[str]], options: ReadOptions) -> tuple[int, int]:
    """The index of the first row that names clubs and a date, else of the nearest miss; and its merit."""
    best = (0, 0)
    for index, row in enumerate(rows):
        names = {found[0] for cell in row if len(cell) < 100 and (found := meaning(cell.strip(), options))}
        has_clubs = "match" in names or {"home_team", "away_team"} <= names
        if has_clubs and names & {"kickoff", "time", "made_at"}:
            return index, len(COLUMN_NAMES)
        best = max(best, (index, len(names)), key=lambda candidate: candidate[1])
    return best
