"""Which of our columns a header means, and finding the header among a file's first rows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import permutations, product

from fulltime.readers import ReadOptions, words
from fulltime.readers.rows import HANDICAP_LINES, OUTCOMES, PRICES, SIDES, STATISTICS
from fulltime.readers.values.scores import parse_clubs
from fulltime.readers.values.times import parse_zone
from fulltime.readers.words import ENGLISH, LANGUAGES, Language, key, tokens

# Where two headers mean one column, the lower rank is read.
CHOSEN, OWN, USUAL, LOOSE, VAGUE = range(5)

_LETTERS = {"home": "h hw 1", "draw": "d x", "away": "a aw 2"}
_SIDE_WORDS = {"home": "home h", "away": "away a visitor"}
_STATISTICS = {
    "shots": "shots",
    "shots_on_target": "shotsontarget sot",
    "corners": "corners",
    "red_cards": "redcards reds red",
    "xg": "xg expectedgoals",
    "lineup_rating": "lineuprating lineup",
}


def _joined(*groups: str) -> str:
    """Every way to join one word from each group, in any order."""
    choices = product(*(group.split() for group in groups))
    return " ".join("".join(order) for choice in choices for order in permutations(choice))


def _parts(language: Language) -> dict[str, str]:
    own = {} if language is ENGLISH else language["parts"]
    return {name: f"{english} {own.get(name, '')}" for name, english in ENGLISH["parts"].items()}


def _wins(part: dict[str, str], outcome: str) -> str:
    won = f"{_joined(part[outcome], part['win'])} {outcome}teamwin" if outcome in SIDES else ""
    return f"{part[outcome]} {won} {_LETTERS[outcome]}"


def _compounds(part: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Our columns with the headers that are made of several words."""
    yield "pick_outcome", _joined(part["predicted"], part["outcome"])
    yield "pick_score", _joined(part["predicted"] + " likeliest likely mostlikely", part["score"])
    yield "made_at", _joined("prediction forecast log", "time date timestamp")
    for number, name in enumerate(SIDES, 1):
        side, goals = part[name], part["goals"]
        team = _joined(side, part["team"])
        yield f"{name}_team", f"{team} {name}teamname"
        yield f"{name}_goals", _joined(f"{side} {team} team{number}", goals)
        yield f"{name}_goals", _joined(side, part["final"], goals)
        for column, period in (("90", part["regular"]), ("extra", part["extra"])):
            yield f"{name}_goals_{column}", f"{_joined(side, goals, period)} {_joined(side, period)}"
        yield f"pick_{name}_goals", _joined(part["predicted"], side, goals)
        yield f"pick_{name}_goals", _joined(part["predicted"], f"{side} {name[0]}g")
        for statistic, spellings in _STATISTICS.items():
            yield f"{name}_{statistic}", _joined(f"{side} {_SIDE_WORDS[name]}", spellings)
        yield f"{name}_shots", f"{name[0]}s"
        yield f"{name}_shots_on_target", f"{name[0]}st"
    for outcome in OUTCOMES:
        wins, letter = _wins(part, outcome), outcome[0]
        yield f"prob_{outcome}", _joined(part["probability"], wins)
        yield f"prob_{outcome}", _joined("winprob winprobability", outcome)
        yield f"prob_{outcome}", _joined("prob probability probabilities", "pred predicted model", wins)
        yield f"prob_{outcome}", f"| {_joined('fair', 'odds', wins)}"
        yield f"odds_{outcome}", f"{_joined(part['odds'], wins)} avg{letter} | bbav{letter}"
        yield f"closing_odds_{outcome}", f"{_joined(part['closing'], 'odds', wins)} avgc{letter}"
        yield f"retail_odds_{outcome}", f"b365{letter}"
        yield f"sharp_odds_{outcome}", f"ps{letter}"


def _spellings(language: Language) -> dict[str, tuple[str, int]]:
    # 'Local' is the home club in Spanish, but not beside 'Home'.
    ranks = (USUAL, LOOSE if language is ENGLISH else VAGUE, VAGUE)
    return {
        spelling: (name, rank)
        for name, spellings in (*_compounds(_parts(language)), *language["headers"].items())
        for rank, group in zip(ranks, spellings.split("|"), strict=False)
        for spelling in group.split()
    }


_KNOWN = {word: found for language in reversed(LANGUAGES) for word, found in _spellings(language).items()}
_OURS = (*ENGLISH["headers"], *(name for name, _ in _KNOWN.values()), *STATISTICS, *PRICES, *HANDICAP_LINES)
_KNOWN |= {key(name): (name, OWN) for name in _OURS}
COLUMN_NAMES = tuple(name for name in dict.fromkeys(_OURS) if name != "day")

PROBABILITIES = tuple(f"prob_{outcome}" for outcome in OUTCOMES)
PICKS = ("pick_home_goals", "pick_away_goals", "pick_score", "pick_outcome")
TIMES = ("kickoff", "time", "made_at")
IGNORE = "ignore"
TIPS = "tips"  # one player's, in a sheet with a column for each
# The headers that name an outcome and no more.
WINS = [{word for found in LANGUAGES for word in _wins(_parts(found), name).split()} for name in OUTCOMES]

_FILLERS = set(words.listed("parts", "filler"))
_ZONE_IN_HEADER = re.compile(r"[(\[]([^()\[\]]+)[)\]]|(^utc|(?:utc|gmt)$)|[ _]([a-z]{2,4})$", re.IGNORECASE)


def header_zone(header: str) -> str | None:
    """The zone that a header such as 'Kickoff (CET)' or 'date_utc' names."""
    match = _ZONE_IN_HEADER.search(header)
    zone = match and match[match.lastindex or 0]
    return zone if zone and parse_zone(zone) else None


def chosen(header: Sequence[str], options: ReadOptions) -> dict[int, str]:
    """What --column says, by position. It needs the exact header only to tell two alike apart."""
    found: dict[int, str] = {}
    for theirs, ours in options.columns.items():
        exact = [p for p, name in enumerate(header) if name == theirs.strip()]
        alike = [p for p, name in enumerate(header) if key(name) == key(theirs) != ""]
        found |= dict.fromkeys(exact or alike, ours.strip().lower())
    return found


@lru_cache(maxsize=4096)
def usual_meaning(header: str) -> tuple[str, int] | None:
    """Our name for a header, and the rank of that spelling."""
    if key(header) in _KNOWN:
        return _KNOWN[key(header)]
    if header_zone(header):
        found = _KNOWN.get(key(_ZONE_IN_HEADER.sub("", header)))
        return found if found and found[0] in TIMES else None
    without_fillers = "".join(word for word in tokens(header) if word not in _FILLERS)
    found = _KNOWN.get(without_fillers) if " " in header.replace("_", " ") else None
    is_whole = found and found[1] <= USUAL
    return found if is_whole else _KNOWN.get(key(header).removesuffix("pct"))


def meanings(header: Sequence[str], options: ReadOptions) -> dict[int, tuple[str, int]]:
    """Our name and its rank, for each position that has one."""
    names = map(_with_sides, header) if any(map(is_second_letter, header)) else header
    found = {p: usual for p, name in enumerate(names) if len(name) < 100 and (usual := usual_meaning(name))}
    return found | {position: (name, CHOSEN) for position, name in chosen(header, options).items()}


def is_second_letter(header: str) -> bool:
    """Whether this is 'team_b', beside which A is the first club and not the away one."""
    return key(header).endswith("b") and _KNOWN.get(key(header), ("",))[0] == "away_team"


def _with_sides(header: str) -> str:
    sides = [{"a": "home", "b": "away"}.get(word, word) for word in tokens(header)]
    return " ".join(sides) if sides != tokens(header) else header


def find_header(rows: Iterable[Sequence[str]], options: ReadOptions) -> tuple[int, int]:
    """The index of the first row that names clubs and a date, else of the nearest miss; and its merit."""
    best = (0, 0)
    for index, row in enumerate(rows):
        names = {name for name, _ in meanings([cell.strip() for cell in row], options).values()}
        has_clubs = "match" in names or {"home_team", "away_team"} <= names
        is_form = "forecaster" in names and sum(bool(parse_clubs(cell)) for cell in row) > 1
        if is_form or (has_clubs and not names.isdisjoint(TIMES)):
            return index, len(COLUMN_NAMES)
        best = max(best, (index, len(names)), key=lambda candidate: candidate[1])
    return best
