"""Scores, statuses, picks and clubs as people write them in one cell."""

import re
from typing import NamedTuple

from fulltime.readers.values.text import is_blank
from fulltime.readers.words import by_word, key, listed

_STATUSES, _OUTCOMES, _FLAGS, _PERIODS = map(by_word, ("statuses", "outcomes", "flags", "periods"))
_SCORE = re.compile(r"(?<![\d.])(0|[1-9]\d?) ?[-:x\u00d7\u2010-\u2015\u2212] ?(0|[1-9]\d?)(?![\d:])")
_AS_A_TIME = re.compile(r"0?(\d):0(\d)(?::00)?")  # what a spreadsheet makes of 2:1
# In order of trust, since a club's name may hold a dash.
_VERSUS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf" (?:{'|'.join(listed('joins', 'versus'))})\.? ",
        " @ ",
        r" [-x:\u00d7\u2013\u2014] ",
        r"[\u2013\u2014]",
    )
]


class Score(NamedTuple):
    home: int | None = None
    away: int | None = None
    status: str | None = None
    period: str | None = None


def parse_status(text: str) -> str | None:
    """One of a match's statuses, or 'in play', or 'extra time' for a match that finished after it."""
    return _STATUSES.get(key(text))


def parse_outcome(text: str) -> str | None:
    word = text.removesuffix(".0")
    return None if re.search(r"\d.|.\d", word) else _OUTCOMES.get(key(word))


def parse_flag(text: str) -> bool | None:
    flag = _FLAGS.get(key(text.removesuffix(".0")))
    return None if flag is None else flag == "yes"


def parse_clubs(text: str) -> tuple[str, str] | None:
    """Home and away from 'Home vs Away', or from the American 'Away @ Home'."""
    for separator in _VERSUS:
        if len(clubs := [club.strip() for club in separator.split(text)]) > 1:
            if len(clubs) > 2:
                return None
            return (clubs[1], clubs[0]) if "@" in separator.pattern else (clubs[0], clubs[1])
    return None


def parse_match(text: str) -> tuple[str, str] | None:
    """The same for a cell that is known to hold a match, where 'Home-Away' will do."""
    tight = re.fullmatch(r"([^-]*[^\W\d][^-]*)-([^-]*[^\W\d][^-]*)", text)
    return parse_clubs(text) or (tight and (tight[1].strip(), tight[2].strip()))


def parse_bare_score(text: str) -> tuple[int, int] | None:
    match = _AS_A_TIME.fullmatch(text) or _SCORE.fullmatch(text.lstrip("'"))
    return (int(match[1]), int(match[2])) if match else None


def parse_score(text: str) -> Score | None:
    """The score after 90 minutes where the cell gives it, else the final one, marked as such."""
    if is_blank(text) or not key(text):
        return Score()
    if bare := parse_bare_score(text):
        return Score(*bare)
    if status := parse_status(text):
        return Score(status=status)
    text, shootouts = re.subn(r"^\(\d+\)(.*)\(\d+\)$", r"\1", text)  # (4) 1-1 (3)
    scores: dict[str, tuple[int, int]] = {}
    for score, label in _labelled_scores(text):
        meaning = _PERIODS.get(label) or _STATUSES.get(label) if label else "plain"
        if meaning is None:
            return None
        scores.setdefault(meaning, score)
    for status in ("awarded", "abandoned", "postponed", "cancelled", "in play"):
        if status in scores:
            return Score(*scores[status], status=status)
    first = next(iter(scores), None)
    went_to = "shootout" if shootouts or "shootout" in scores else None
    if "extra" in scores:
        # After '3-3 aet', an unlabelled score in brackets may be the half-time one.
        regular = scores.get("regular") or (scores["plain"] if first == "plain" else None)
        return (
            Score(*regular, period="regular")
            if regular
            else Score(*scores["extra"], period=went_to or "extra")
        )
    if first == "half" and len(scores) == 1:
        return Score(*scores["half"], status="in play")
    if first == "shootout" and len(scores) == 1 and len(set(scores[first])) == 1:  # '1-1 (pens)'
        return Score(*scores[first], period=went_to)
    if went_to and "regular" in scores:
        return Score(*scores["regular"], period="regular")
    final = scores.get("regular") or scores.get("plain") or scores.get("finished")
    return final and Score(*final, period=went_to)


def _labelled_scores(text: str) -> list[tuple[tuple[int, int], str]]:
    """Each score with the words that go with it: '2-2 (aet 3-3)' gives (2, 2), '' and (3, 3), 'aet'."""
    found: list[tuple[tuple[int, int], str]] = []
    for phrase in re.split(r"[()\[\],;]", re.sub(r"\b90'?:", "ft ", text)):
        parts = _SCORE.split(phrase)
        words = [key(part) for part in parts[::3]]
        scores = [(int(home), int(away)) for home, away in zip(parts[1::3], parts[2::3], strict=True)]
        if words[0] and words[-1] and scores:
            return []
        if scores:
            found += zip(scores, words[:-1] if words[0] else words[1:], strict=True)
        elif words[0] and found:
            found[-1] = (found[-1][0], found[-1][1] + words[0])
    return found
