"""Calendar days as people write them, and whether a file puts the day or the month first."""

import re
from collections.abc import Iterable
from datetime import date, datetime
from functools import lru_cache

from dateutil import parser

from fulltime.errors import UserError
from fulltime.readers.words import LANGUAGES, key

DATE_ORDERS = ("dmy", "mdy", "ymd")

# In any language: a word in front of a whole date.
_WEEKDAY = re.compile(r"^[^\W\d][^\d ]+ (?=\d+[-/. ]+\d+[-/. ]+\d|\d+\.? [^\d]+ \d)")
_MONTHS = [language["dates"]["months"].split() for language in LANGUAGES if "dates" in language]
_WORD = re.compile(r"(?<!\w)(?:de )?([^\W\d]{3,})\.?(?: de\b)?")
_YEAR_FIRST = re.compile(r"(\d{4})[-/._ ](\d\d?)[-/._ ](\d\d?)\.?|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/. ]) ?(\d\d?)[-/. ] ?(\d{4}|\d\d)\.?")
_YEARLESS = re.compile(
    r"((?:[^\d ]+ )?(?:\d\d?\.\d\d?\.|\d\d?[-. ]+[^\d ]{3,}|[^\d ]{3,} \d\d?))(,? \d\d?:.*)?"
)


@lru_cache(maxsize=2**16)
def readings(text: str) -> dict[str, date]:
    """The day that `text` means under each date order that it fits."""
    text = _WEEKDAY.sub("", text)
    if match := _YEAR_LAST.fullmatch(text):
        first, separator, second, third = match.groups()
        days = {"dmy": _day(third, second, first), "mdy": _day(third, first, second)}
        if separator == "-" and len(first) == len(third) == 2:
            days["ymd"] = _day(first, second, third)
        return {order: day for order, day in days.items() if day}
    match = _YEAR_FIRST.fullmatch(text)
    day = _day(*filter(None, match.groups())) if match else _day_with_month_name(text)
    return dict.fromkeys(DATE_ORDERS, day) if day else {}


def _day(year: str, month: str, day: str) -> date | None:
    century = 0 if len(year) == 4 else 1900 if int(year) >= 50 else 2000
    try:
        return date(century + int(year), int(month), int(day))
    except ValueError:
        return None


def _day_with_month_name(text: str) -> date | None:
    if len(text) > 40 or ":" in text or not re.search(r"[^\W\d]{3}", text):
        return None
    text = _WORD.sub(_in_english, text)
    try:
        # dateutil fills a missing part from its default, so a whole date is one that two defaults agree on.
        one, other = (parser.parse(text, default=datetime(n + 2000, n, n), ignoretz=True) for n in (1, 3))
    except ValueError, OverflowError:
        return None
    return one.date() if one == other else None


def _in_english(word: re.Match[str]) -> str:
    """A month's name, whole or cut short, unless it could be two months."""
    numbers = {n for names in _MONTHS for n, name in enumerate(names) if name.startswith(key(word[1]))}
    return parser.parserinfo.MONTHS[numbers.pop()][0] if len(numbers) == 1 else word[0]


def season_name(text: str) -> str:
    """As the marts write it: 2024/25."""
    years = re.fullmatch(r"(\d\d)?(\d\d) ?[-/_\u2013] ?(?:\d\d)?(\d\d)", text)
    return f"{years[1] or (19 if years[2] >= '50' else 20)}{years[2]}/{years[3]}" if years else text


def with_year(text: str, season: str) -> str:
    """'19-Jun' or '19.06. 20:00' as a date of `season`, whose years turn on 1 July. Other text as it is."""
    found, first = _YEARLESS.fullmatch(text), int(season[:4])
    if not found or not (day := readings(f"{found[1]} 2000").get("dmy")):
        return text
    return f"{first + ('/' in season and day.month < 7)}-{day:%m-%d}{found[2] or ''}"


def lacks_year(text: str) -> bool:
    return with_year(text, "2000") != text


def is_order_dependent(text: str) -> bool:
    return bool(_YEAR_LAST.fullmatch(_WEEKDAY.sub("", text)))


def find_date_order(parts: Iterable[list[str]], usual: str | None) -> str:
    """The one order that fits a file's days, given a part at a time. `usual` is its publisher's order."""
    orders = set(DATE_ORDERS)
    witness = ambiguous = ""
    for days in parts:
        for text in days:
            if not (fits := readings(text)):
                continue
            if not orders & fits.keys():
                raise UserError(
                    f"its dates are in two orders: '{witness}' and '{text}'. Write them all one way."
                )
            if orders - fits.keys():
                orders, witness = orders & fits.keys(), text
            if len({fits[order] for order in orders}) > 1:
                ambiguous = text
        if len(orders) == 1:
            break
    if usual in orders:
        return usual
    if len(orders) > 1 and ambiguous:
        choices = [f"--date-order {order} for {readings(ambiguous)[order]}" for order in sorted(orders)]
        raise UserError(
            f"its dates are ambiguous: nothing shows which number is the day and which the month. "
            f"To read '{ambiguous}', set {' or '.join(choices)}."
        )
    return min(orders)
