"""A tip in one cell, and sheets with a column of tips for each player or for each match."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fulltime.readers import words
from fulltime.readers.cells import Columns
from fulltime.readers.grid import Grid
from fulltime.readers.headers import usual_meaning
from fulltime.readers.plain.scores import GOAL_PAIR, goal_pairs
from fulltime.readers.rows import OUTCOMES
from fulltime.readers.values.numbers import Floats
from fulltime.readers.values.scores import parse_bare_score, parse_clubs, parse_outcome, parse_status
from fulltime.readers.values.text import Mask, as_text, is_blank, is_given, labels, map_distinct, tidy

PLAYER, MATCH = "tips of", "tips for"

_MOST_GOALS = 50
_TIP_WORDS = {*words.listed("parts", "predicted"), "picks", "tips", "tipps", "predictions", "s"}
_SIDE_WORDS = ("home", "away", "draw", "team", "win", "goals", "final", "extra", "outcome", "odds")
_NOT_A_NAME = {
    *(
        word
        for topic in ("status", "extra", "shootout", "note", "nobody")
        for word in words.listed("topics", topic)
    ),
    *(word for part in _SIDE_WORDS for word in words.listed("parts", part) if len(word) > 1),
}
_LETTERS = [
    dict(zip(letters.split(), OUTCOMES, strict=True))
    for language in words.LANGUAGES
    if (letters := language["joins"].get("letters"))
]
_IN_A_LONGER_WORD = re.compile("result|score|half|winner|goal")


class Tips(NamedTuple):
    outcome: pa.Array
    score: Floats  # home and away by rows
    is_unreadable: Mask

    @property
    def is_given(self) -> Mask:
        return is_given(self.outcome) | ~np.isnan(self.score).all(axis=0)


def read(column: pa.Array, match: Columns, is_lettered: bool = False) -> Tips:
    """Outcomes, scores or the winner's name. With `is_lettered`, the clubs are A and B."""
    pick = labels(column)
    letters = {"a": "home", "b": "away"} if is_lettered else _letters(pick)
    outcome = map_distinct(pick, lambda text: letters.get(text.lower()) or parse_outcome(text), pa.string())
    if outcome.null_count == pick.null_count:
        return Tips(outcome, np.full((2, len(pick)), np.nan), np.zeros(len(pick), bool))
    score = map_distinct(pick, _score, GOAL_PAIR)
    winner = pc.replace_substring_regex(pc.utf8_lower(pick), " (to win|wins?)$", "")
    for side in ("home", "away"):
        is_named = pc.equal(winner, pc.utf8_lower(match[f"{side}_team"])).fill_null(False)
        outcome = pc.if_else(is_named, side, outcome)
    return Tips(outcome, goal_pairs(score), is_given(pick) & ~is_given(outcome) & ~is_given(score))


def _letters(pick: pa.Array) -> dict[str, str]:
    """Another language's letters, if they are all that the column uses. L alone may be an English loss."""
    used = {text.lower() for text in pick.unique().drop_null().to_pylist() if len(text) == 1}
    return next((letters for letters in _LETTERS if len(used) > 1 and used <= letters.keys()), {})


def _score(text: str) -> tuple[int, int] | None:
    # In a knockout tie, a draw may come with the club that goes through.
    text = re.sub(r"^((\d)\W+\2),? +\(?[^\W\d]{4}\D*$", r"\1", text)
    score = parse_bare_score(text)
    return score if score and max(score) <= _MOST_GOALS else None


def player(header: str) -> str:
    """Ann, from 'Ann', 'Tip Ann', "Ann's pick" or 'pick_Ann'."""
    pieces = re.split(r"[\s_:()\[\]]+|['\u2019](?=s\b)", header)
    kept = [piece for piece in pieces if piece and words.key(piece) not in _TIP_WORDS]
    return " ".join(kept).strip("- ") if kept and _is_marked(header) else header


def _is_marked(header: str) -> bool:
    return not (_TIP_WORDS - {"s"}).isdisjoint(words.tokens(header))


def fixture(header: str) -> tuple[str, str] | None:
    """The clubs in a form's question, such as 'Your tips [Match 1: Ashby vs Brook (Sat)]'."""
    question = re.sub(r".*\[(.* .*)\]$", r"\1", header)
    question = re.sub(
        r"^(?:.*[^ ][:?] |\d+\) |[A-Za-z]+ ?\d+[.)] )(?=.* (?:vs?\.?|-|x) )|\s*\([^()]*\)\W*$|[?:*]+$",
        "",
        question,
    )
    clubs = parse_clubs(tidy(question))
    return clubs if clubs and all(clubs) else None


def match_columns(grid: Grid, taken: Mapping[int, object]) -> dict[str, int]:
    """The columns that are headed by a match and hold tips for it."""
    found = {p: clubs for p, name in enumerate(grid.header) if p not in taken and (clubs := fixture(name))}
    has_tips = any(read(grid.top(p), _clubs(clubs)).is_given.any() for p, clubs in found.items())
    return {f"{MATCH} {position}": position for position in found} if has_tips else {}


def _clubs(clubs: tuple[str, str]) -> Columns:
    return {"home_team": clubs[0], "away_team": clubs[1]}


def player_columns(grid: Grid, taken: Mapping[int, object], match: Columns, result: Floats) -> list[int]:
    """The columns of a sheet that has one for each player. `match` and `result` are its first rows'."""
    sure, possible, empty = [], [], []
    for position, header in enumerate(grid.header):
        if position in taken or not _may_be_a_name(player(header)):
            continue
        column = grid.top(position)
        tips = read(column, match)
        given, unreadable = tips.is_given.sum(), tips.is_unreadable.sum()
        if not given + unreadable:
            empty.append(position)
        elif given and not _follows_result(tips, result):
            # 1 and 2 alone may count anything, and one letter alone may stand for anything.
            values = {
                text for text in as_text(column.filter(tips.is_given)).to_pylist() if not is_blank(text)
            }
            is_varied = len(values) > 1 and not all(text.isdigit() for text in values)
            is_clear = (
                is_varied
                or not np.isnan(tips.score).all()
                or values <= {"x", "X"}
                or all(len(text) > 2 and parse_outcome(text) for text in values)
            )
            if is_clear and given >= unreadable:
                sure.append(position)
            elif not unreadable or not np.isnan(tips.score).all():
                possible.append((position, is_clear or values.isdisjoint("12")))
    has_outcomes = any(is_given(read(grid.top(position), match).outcome).any() for position in sure)
    players = sure + [position for position, is_wordy in possible if is_wordy or has_outcomes]
    is_sheet = sure and (len(players) > 1 or _is_marked(grid.header[sure[0]]))
    return sorted(players + empty) if is_sheet else []


def _may_be_a_name(name: str) -> bool:
    parts = words.tokens(name)
    is_football = not _NOT_A_NAME.isdisjoint([*parts, words.key(name)]) or _IN_A_LONGER_WORD.search(
        name.lower()
    )
    is_known = usual_meaning(name) or (len(name) > 3 and parse_status(name)) or name.startswith("Unnamed")
    return bool(parts) and not is_football and not is_known


def _follows_result(tips: Tips, result: Floats) -> bool:
    """Over ten matches nobody is always right, or always below the final score as the half-time one is."""
    is_compared = tips.is_given & ~np.isnan(result[0])
    is_below = (tips.score <= result).all(axis=0) & (tips.score.sum(axis=0) > 0).any()
    is_varied = len(set(map(tuple, tips.score[:, is_compared].T))) > 3
    is_right = margins(tips) == np.sign(result[0] - result[1])
    return bool(
        is_compared.sum() >= 10
        and (is_right[is_compared].all() or (is_varied and is_below[is_compared].all()))
    )


def margins(tips: Tips) -> Floats:
    """1 for a home win, 0 for a draw and -1 for an away win."""
    place = pc.index_in(tips.outcome, pa.array(["away", "draw", "home"])).cast(pa.float64())
    by_outcome = place.to_numpy(zero_copy_only=False) - 1
    return np.where(np.isnan(by_outcome), np.sign(tips.score[0] - tips.score[1]), by_outcome)
