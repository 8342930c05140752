"""Dates with or without a time and a zone, and their conversion to UTC."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from fulltime.readers.values.days import readings
from fulltime.readers.values.text import (
    Mask,
    as_mask,
    as_text,
    distinct,
    has_value,
    is_given,
    map_distinct,
    tidy,
)

Times = NDArray[np.datetime64]

NO_TIME = np.datetime64("NaT", "us")

_STAMP = (
    r"(?i)^(?P<day>.*?)(?:(?:T|,? +(?:at +|- +)?)"
    r"(?P<clock>\d\d?(?:[:h]\d\d(?::\d\d)?|\.\d\d|\s*[ap]m))(?P<fraction>[.,]\d+)?"
    r"(?P<half>\s*[ap]\.?m\.?)?(?: ?(?:uhr|uur))?\s*(?P<zone>[-+(\[]\S*|[a-z][\w/+:-]*)?)?$"
)
_CLOCK = re.compile(
    r"(\d\d?)(?:[:.h]?(\d\d)(?::(\d\d)(?:\.\d+)?)?|(?= ?[ap])) ?(?:([ap])\.?m\.?)?(?: ?(?:h|hs|uhr|uur))?"
)
_OFFSET = re.compile(r"(?:UTC|GMT)? ?([-+])([01]?\d)(?::?([0-5]\d))?")
# Only abbreviations that football uses for one zone. CST and IST each stand for several.
_ZONE_HOURS = {
    **{"Z": 0, "UTC": 0, "GMT": 0, "WET": 0, "BST": 1, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3},
    **{"EST": -5, "EDT": -4, "PST": -8, "PDT": -7, "JST": 9},
}
_ZONE_NAMES = {"ET": "America/New_York", "UK": "Europe/London"}
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)


@dataclass(frozen=True)
class Stamps:
    """A column as written: the wall-clock time, and the zone where the cell names one."""

    local: Times  # midnight without a time; NaT if empty or unreadable
    has_time: Mask
    zone: pa.Array
    is_unreadable: Mask


@lru_cache(maxsize=1024)
def parse_zone(text: str) -> tzinfo | None:
    text = text.strip("()[] ")
    if text.upper() in _ZONE_HOURS:
        return timezone(timedelta(hours=_ZONE_HOURS[text.upper()]))
    text = _ZONE_NAMES.get(text.upper(), text)
    if match := _OFFSET.fullmatch(text.upper()):
        offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0))
        return timezone(-offset if match[1] == "-" else offset)
    try:
        return ZoneInfo(text) if "/" in text else None  # 'localtime' would be the host's zone
    except KeyError, ValueError, OSError:
        return None


@lru_cache(maxsize=2**17)  # room for every second of a day
def parse_clock(text: str) -> timedelta | None:
    """A time of day: 15:00, 15.00, 15h00, 1500, 3pm, or a spreadsheet's 0.625."""
    if re.fullmatch(r"0[.,](\d|\d{3,})", text):
        return timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    if not (match := _CLOCK.fullmatch(text.lower())):
        return None
    hour, minute, second = (int(part or 0) for part in match.groups()[:3])
    if hour > (12 if match[4] else 24) or minute > 59 or second > 59:
        return None
    if match[4]:
        hour = hour % 12 + (12 if match[4] == "p" else 0)
    return timedelta(hours=hour, minutes=minute, seconds=second)


def day_texts(column: pa.Array) -> list[str]:
    """The distinct day parts of a column, unless they are all in ISO form."""
    if not pa.types.is_string(column.type):
        return []
    is_iso = pc.equal(pc.find_substring(column, "-"), 4)
    if not len(values := pc.unique(column.filter(pc.invert(is_iso)))):
        return []
    # Most are bare days, and parting each from a time is slow.
    texts = values.to_pylist()
    return texts if all(text.replace("/", "").isdigit() for text in texts) else day_parts(values)


def day_parts(values: pa.Array) -> list[str]:
    return [tidy(day) for day in pc.unique(_split(values)[0].drop_null()).to_pylist()]


def stamps(column: pa.Array, order: str) -> Stamps:
    local, has_time, zone = _by_arrow(column) or _from_text(column, order)
    is_unreadable = ~is_given(local) & is_given(column)
    if is_unreadable.any():
        is_unreadable &= has_value(column)
    return Stamps(local.to_numpy(zero_copy_only=False), as_mask(has_time), zone, is_unreadable)


def with_clock(days: Stamps, column: pa.Array) -> Stamps:
    """`days` at the times of day in a column of their own."""
    values, indices = distinct(column)
    # A time cell may name its zone, or carry a spreadsheet's dummy date, or the reader's time in brackets.
    parts = pc.extract_regex(
        pc.utf8_trim_whitespace(values),
        r"^(?:\d{4}-\d\d-\d\d[T ])?(?P<clock>.*?)(?: ?\(\d\d?:\d\d\))?\s*"
        r"(?P<zone>Z|[-+]\d\d:?\d\d|\(?(?:(?:UTC|GMT) ?[-+][\d:]+|ET|UK|[A-Z]{3,4})\)?)?$",
    )
    clock_text, zone = parts.flatten()
    clock = map_distinct(clock_text, parse_clock, pa.duration("us")).take(indices)
    has_clock = is_given(clock)
    local = days.local.astype("M8[D]") + clock.to_numpy(zero_copy_only=False)
    return Stamps(
        np.where(has_clock, local, days.local),
        has_clock | days.has_time,
        pc.coalesce(pc.if_else(has_clock, _or_null(zone).take(indices), None), days.zone),
        ~has_clock & has_value(column),
    )


def to_utc(local: Times, zones: pa.Array, is_earliest: bool) -> Times:
    """NaT where the zone is unknown. `is_earliest` settles the hour that repeats when clocks go back."""
    utc = np.full(len(local), NO_TIME)
    names, indices = distinct(zones)
    zone_of_row = indices.to_numpy(zero_copy_only=False)
    for index, name in enumerate(names.to_pylist()):
        rows, zone = zone_of_row == index, parse_zone(name)
        if isinstance(zone, timezone):
            utc[rows] = local[rows] - np.timedelta64(zone.utcoffset(None))
        elif zone:
            codes, times = pd.factorize(local[rows], use_na_sentinel=False)
            zoned = pd.DatetimeIndex(times).tz_localize(zone, is_earliest, nonexistent="shift_forward")
            utc[rows] = zoned.tz_convert(None).to_numpy()[codes]
    return utc


def _by_arrow(column: pa.Array) -> tuple[pa.Array, pa.Array, pa.Array] | None:
    """For a column that Arrow can cast whole: dates, timestamps or ISO 8601 text, in UTC or with no zone."""
    if pa.types.is_date(column.type) or pa.types.is_timestamp(column.type):
        if (zone := getattr(column.type, "tz", None)) not in (None, "UTC"):
            return None  # The cast would lose the day as it was there.
        has_time = pc.and_(column.is_valid(), pa.types.is_timestamp(column.type))
        zones = pa.repeat(pa.scalar(zone, pa.string()), len(column))
        return column.cast(pa.timestamp("us"), safe=False), has_time, zones
    bare = pc.ascii_rtrim(values := as_text(column), "Z")
    with suppress(pa.ArrowInvalid):
        bare[:100].cast(pa.timestamp("us"))  # a failing cast is slow, so fail on a few values
        zones = pc.if_else(pc.ends_with(values, "Z"), "UTC", None)
        return bare.cast(pa.timestamp("us")), pc.greater(pc.binary_length(bare), 10), zones
    return None


def _split(values: pa.Array) -> list[pa.Array]:
    if not pc.all(pc.string_is_ascii(values)).as_py():
        values = pa.array([unicodedata.normalize("NFKC", text) for text in values.to_pylist()], pa.string())
    return pc.extract_regex(pc.utf8_trim(values, ' \t\r\n"'), _STAMP).flatten()


def _or_null(text: pa.Array) -> pa.Array:
    return pc.if_else(pc.equal(text, ""), None, text)


def _from_text(column: pa.Array, order: str) -> tuple[pa.Array, pa.Array, pa.Array]:
    # Every stamp in a log may differ, but their days, clocks and zones repeat, so each is read apart.
    values, indices = distinct(column)
    day_text, clock_text, fraction, half, zone = _split(values)
    day = map_distinct(day_text, lambda text: _day_start(text, order), pa.timestamp("us"))
    has_clock = pc.not_equal(clock_text, "")
    clock = map_distinct(pc.binary_join_element_wise(clock_text, half, ""), parse_clock, pa.duration("us"))
    micros = pc.utf8_rpad(pc.utf8_slice_codeunits(fraction, 1, 7), 6, "0").cast(pa.int64())
    local = pc.if_else(has_clock, pc.add(pc.add(day, clock), micros.cast(pa.duration("us"))), day)
    is_unix = pc.match_substring_regex(day_text, r"^\d{9}")
    has_time = pc.or_(pc.or_(has_clock, is_unix), pc.match_substring_regex(day_text, r"^\d{5}[.,]0*[1-9]"))
    zone = pc.if_else(is_unix, "UTC", _or_null(zone))
    return local.take(indices), has_time.take(indices), zone.take(indices)


def _day_start(text: str, order: str) -> datetime | None:
    """A day, or the moment that a bare number stands for: a spreadsheet's serial, or Unix time."""
    if re.fullmatch(r"[2-6]\d{4}([.,]\d+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    if re.fullmatch(r"(\d{9,10}|\d{12,13})(\.\d+)?", text):
        seconds = float(text) / (1000 if float(text) > 1e11 else 1)
        return datetime.fromtimestamp(seconds, UTC).replace(tzinfo=None)
    day: date | None = readings(text.removesuffix(".0")).get(order)
    return datetime(day.year, day.month, day.day) if day else None
