"""How alike two name keys look. Looks only ever propose a pair."""

import re
from dataclasses import dataclass
from functools import cache

_FILLERS = re.compile(r"ac|afc|as|bk|c[adf]|club|f[ck]|if|s[cdksv]|ssc|u[ds]|calcio|and|the|de|del|la|\d+")
# Too common to make two names alike, though Manchester United and City differ by nothing else.
_COMMON = {"united", "city", "town", "county", "rovers", "wanderers", "athletic", "real"}
_SHORT_FORMS = {"utd": "united", "rvs": "rovers", "st": "saint", "munich": "munchen"}
_WOMEN = {"women", "womens", "ladies", "w", "wfc", "frauen", "femenino", "feminine", "femminile", "lionesses"}
_WORD = re.compile(r"\bu\d\d\b|\d+|[^\W\d]+")
_RESERVES = re.compile(r"b|ii|2|jong|castilla|reserves?|youth|u\d\d")
_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "ß": "ss", "ł": "l", "ı": "i", "đ": "d"})  # noqa: RUF001


@dataclass(frozen=True)
class Spelling:
    words: tuple[str, ...]
    prefixes: frozenset[str]
    numbers: frozenset[str]
    is_women: bool
    is_reserves: bool


@cache
def spelling(key: str) -> Spelling:
    found = [_SHORT_FORMS.get(word, word) for word in _WORD.findall(key.translate(_LETTERS))]
    plain = [word for word in found if word not in _WOMEN and not _RESERVES.fullmatch(word)]
    words = [word for word in plain if not _FILLERS.fullmatch(word)] or plain or [key]
    telling = [word for word in words if word not in _COMMON and len(word) >= 3] or words
    initials = ["".join(word[0] for word in words)] if len(words) == 3 else []
    return Spelling(
        tuple(words),
        frozenset(word[:3] for word in telling + initials),
        frozenset(word for word in plain if word.isdigit()),
        any(word in _WOMEN for word in found),
        any(_RESERVES.fullmatch(word) for word in found),
    )


def contradicts(one: str, other: str) -> bool:
    """True where no fixture could make the names one club: Women on one only, or United against City."""
    a, b = spelling(one), spelling(other)
    common_a, common_b = _COMMON.intersection(a.words), _COMMON.intersection(b.words)
    return (
        a.is_women != b.is_women
        or bool(a.numbers and b.numbers and a.numbers.isdisjoint(b.numbers))
        or bool(common_a and common_b and common_a.isdisjoint(common_b))
    )


@cache
def resembles(one: str, other: str) -> bool:
    """The names share the first three letters of a telling word, as `wolves` and `wolverhampton` do."""
    a, b = spelling(one), spelling(other)
    return bool(a.prefixes & b.prefixes) and a.is_reserves == b.is_reserves and not contradicts(one, other)


def abbreviates(one: str, other: str) -> bool:
    """Every word of one name begins a word of the other, as in `man united` and `manchester united fc`."""
    short, long = sorted((spelling(one).words, spelling(other).words), key=lambda words: len("".join(words)))
    return resembles(one, other) and all(any(word.startswith(part) for word in long) for part in short)
