"""Numbers, with a decimal point or comma, as percentages or as fractional odds."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from fulltime.readers.rows import VALID_BOOK
from fulltime.readers.values.text import Mask, as_mask, distinct, has_value, matches

Floats = NDArray[np.float64]

_NUMBER = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
_EVENS = r"(?i)^\s*ev(?:ens?|s)?\s*$"
# A bookmaker whose chance of an outcome is this far from the others' has mistyped a price.
_SLIP = 0.2


def numbers(column: pa.Array) -> tuple[Floats, Mask]:
    """The values, NaN where there is none, and which cells hold something that is not a number."""
    try:
        column[:100].cast(pa.float64(), safe=False)  # a failing cast is slow, so fail on a few values
        values = column.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid, pa.ArrowNotImplementedError:
        values = _as_people_write(column)
        return values, np.isnan(values) & has_value(column)
    if pa.types.is_float32(column.type):
        values = values.round(7)  # or 0.7 would become 0.699999988, in the bin below
    is_infinite = np.isinf(values)
    return np.where(is_infinite, np.nan, values), is_infinite


def _as_people_write(column: pa.Array) -> Floats:
    # No figure in a football file reaches the thousands, so a comma is always a decimal mark.
    text, indices = distinct(column)
    text = pc.utf8_trim_whitespace(pc.utf8_normalize(text, "NFKC"))
    text = pc.replace_substring(pc.replace_substring(text, ",", "."), "\u2212", "-")
    is_percentage = pc.ends_with(text, "%")
    text = pc.utf8_trim(text, ' %"')
    values = pc.if_else(pc.match_substring_regex(text, _NUMBER), text, None).cast(pa.float64())
    floats = pc.if_else(pc.is_finite(values), values, None).take(indices).to_numpy(zero_copy_only=False)
    return np.where(as_mask(is_percentage.take(indices)), from_percentage(floats), floats)


def from_percentage(values: Floats) -> Floats:
    """Rounded, so that 33.3 gives the very number that 0.333 does."""
    return (values / 100).round(12)


def decimal_odds(column: pa.Array) -> tuple[Floats, Mask]:
    """Like `numbers`, also reading fractional odds: 5/2 is 3.5."""
    values, is_unreadable = numbers(column)
    if is_unreadable.any():
        text, indices = distinct(column)
        parts = pc.extract_regex(text, r"^\s*(?P<win>\d{1,4})/(?P<stake>[1-9]\d{0,3})\s*$")
        win, stake = (part.cast(pa.float64()) for part in parts.flatten())
        fractional = 1 + pc.divide(win, stake).take(indices).to_numpy(zero_copy_only=False)
        values = np.where(is_unreadable, fractional, values)
        values[matches(column, _EVENS)] = 2
    return values, is_unreadable & np.isnan(values)


def from_american(prices: Floats) -> Floats:
    """Decimal odds, where a market (outcomes by rows) is in American ones: no other is all over 100."""
    is_long = np.abs(prices) >= 100
    if not is_long.any():
        return prices
    is_american = is_long & (is_long | (prices == 2)).all(axis=0)
    with np.errstate(all="ignore"):
        return np.where(is_american, (1 + np.where(prices > 0, prices / 100, -100 / prices)).round(6), prices)


def adds_up(values: Floats) -> Mask:
    """Whether each column of `values` (outcomes by rows) is near enough to 1 or 100 to be probabilities."""
    total = values.sum(axis=0)
    return (np.abs(total - 1) < 0.03) | (np.abs(total - 100) < 3)


def is_valid_book(prices: Floats) -> Mask:
    """Whether each column of `prices` (outcomes by rows) could be one market's odds."""
    with np.errstate(all="ignore"):
        book = (1 / prices).sum(axis=0)
    return (prices > 1).all(axis=0) & (book >= VALID_BOOK[0]) & (book <= VALID_BOOK[1])


def mean_prices(books: Floats) -> tuple[Floats, Mask]:
    """The mean of `books` (bookmakers by outcomes by rows), and the rows in which a slip was left out."""
    chances = 1 / books
    is_slip = np.zeros((len(books), books.shape[2]), bool)
    rows = (np.fmax.reduce(chances) - np.fmin.reduce(chances) > _SLIP).any(axis=0)
    if rows.any():
        # Of two that are far apart, neither can be trusted.
        limit = np.where((~np.isnan(books[:, 0, rows])).sum(axis=0) > 2, _SLIP, _SLIP * 0.75)
        distance = np.abs(chances[:, :, rows] - np.nanmedian(chances[:, :, rows], axis=0))
        is_slip[:, rows] = (distance > limit).any(axis=1)
    is_used = ~np.isnan(books) & ~is_slip[:, None]
    count = is_used.sum(axis=0)
    mean = books.sum(axis=0, where=is_used) / np.where(count > 0, count, np.nan)
    return mean.round(6), is_slip.sum(axis=0) > 0
