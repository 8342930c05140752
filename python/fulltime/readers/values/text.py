"""Text cells, and converting a column by way of its distinct values."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Mask = NDArray[np.bool_]

# What people and programs write for "no value". Never applied to a club's or a forecaster's name.
BLANKS = frozenset(
    {"", "-", "--", "\u2013", "\u2014", "?", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "none", "\\n"}
    | {"tba", "tbc", "tbd"}
)
SPREADSHEET_ERROR = r"#(?:REF!|N/A|VALUE!|DIV/0!|NAME\?|NUM!|NULL!)"

_INVISIBLE = dict.fromkeys(map(ord, "\0\ufeff\u200b"))
_MAY_NEED_TIDYING = r"^$|^ | $|  |[\p{C}\p{Zl}\p{Zp}\x{a0}\x{1680}\x{2000}-\x{205f}\x{3000}]"


def as_arrow(column: object) -> pa.Array:
    """From Arrow or NumPy, with NaN and NaT as null."""
    if isinstance(column, pa.ChunkedArray):
        return column.combine_chunks()
    return column if isinstance(column, pa.Array) else pa.array(column, from_pandas=True)


def as_text(column: pa.Array) -> pa.Array:
    return column.cast(pa.string())


def is_given(column: pa.Array) -> Mask:
    return column.is_valid().to_numpy(zero_copy_only=False)


def as_mask(column: pa.Array) -> Mask:
    return column.fill_null(False).to_numpy(zero_copy_only=False)


def distinct(column: pa.Array) -> tuple[pa.Array, pa.Array]:
    """The distinct values as text, and each row's index among them (null for an empty cell)."""
    encoded = column.dictionary_encode()
    return as_text(encoded.dictionary), encoded.indices


def map_distinct(column: pa.Array, convert: Callable[[str], object], to: pa.DataType) -> pa.Array:
    """Apply `convert` once to each distinct cell, tidied. An empty cell gives null."""
    if column.null_count == len(column):
        return pa.nulls(len(column), to)
    values, indices = distinct(column)
    converted = [convert(text) if (text := tidy(value or "")) else None for value in values.to_pylist()]
    return pa.array(converted, to).take(indices)


def tidy(text: str) -> str:
    """Trim and collapse spaces."""
    if text.startswith(' "') and text.rstrip().endswith('"'):  # quoted after ", ", so the parser kept them
        text = text.strip()[1:-1]
    return " ".join(text.translate(_INVISIBLE).split())


def is_blank(text: str) -> bool:
    return text.lower() in BLANKS


def tidied(values: pa.Array) -> pa.Array:
    """`tidy` for a column that may hold 100,000 different names, few of which need it."""
    is_untidy = pc.match_substring_regex(values, _MAY_NEED_TIDYING).fill_null(False)
    return pc.replace_with_mask(values, is_untidy, map_distinct(values.filter(is_untidy), str, pa.string()))


def labels(column: pa.Array) -> pa.Array:
    """Tidied text, where 'NA' and the like mean that there is none."""
    return map_distinct(column, lambda text: None if is_blank(text) else text, pa.string())


def folded(column: pa.Array) -> pa.Array:
    """In lower case and without accents, as the patterns in `words` are."""
    return pc.replace_substring_regex(pc.utf8_lower(pc.utf8_normalize(column, "NFKD")), r"\p{M}", "")


def matches(column: pa.Array, pattern: str) -> Mask:
    return as_mask(pc.match_substring_regex(as_text(column), pattern))


def equals(column: pa.Array, *values: str) -> Mask:
    return as_mask(pc.is_in(column, pa.array(values)))


def seasons(column: pa.Array) -> pa.Array:
    """Like `labels`, undoing a spreadsheet's formatting of a year as a number: 2017.0 or 2,017."""
    year = r"^([12])[,. ]?(\d{3})(?:[.,]0+)?$"
    return pc.replace_substring_regex(labels(column), year, r"\1\2")


def has_value(column: pa.Array) -> Mask:
    values, indices = distinct(column)
    blank = pc.is_in(pc.utf8_lower(pc.utf8_trim_whitespace(values)), pa.array(sorted(BLANKS)))
    return as_mask(pc.invert(blank).take(indices))
