"""What the columns that nothing else reads say about how a match ended.

A remark that is clear is acted on. One that only mentions a status, extra time or penalties makes the score
uncertain, so that no score passes as certain beside a word that nobody read.
"""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fulltime.readers import words
from fulltime.readers.cells import Cells
from fulltime.readers.grid import Grid
from fulltime.readers.headers import IGNORE, chosen
from fulltime.readers.values.numbers import numbers
from fulltime.readers.values.scores import parse_flag, parse_status
from fulltime.readers.values.text import distinct, folded, is_blank, is_given, map_distinct, matches

# Where remarks differ, the first counts.
VERDICTS = (
    *("awarded", "abandoned", "cancelled", "in play", "postponed"),
    *("regular", "shootout", "extra time", "scheduled", "doubt"),
)
_PREFIX = "remark"
_PHRASES = {"awarded": "awarded", "abandoned": "abandoned", "regular": "regular", "shootout": "shootout"}
_PHRASES |= {"extra": "extra time"}
_ANY_PHRASE = "|".join(words.pattern("notes", name) for name in (*_PHRASES, "doubt"))
_TOPICS = {name: set(words.listed("topics", name)) for name in words.ENGLISH["topics"]}
_PERIODS = words.by_word("periods")
_NINETY_MINUTES = re.compile(r"(9\d|10[0-4])(\.0|\+\d+)?('| ?min\w*)?")


def find(grid: Grid, taken: Collection[int], reads_text: bool = False) -> dict[str, int]:
    """The other columns whose headers speak of it; with `reads_text`, every other column that holds words."""
    found = {}
    for position, header in enumerate(grid.header):
        if position not in taken:
            topic = _topic(header) or (_topic_by_values(grid, position) if reads_text else None)
            if topic not in (None, "elsewhere"):
                found[f"{_PREFIX} {topic} {position}"] = position
    return found


@lru_cache(maxsize=4096)
def _topic(header: str) -> str | None:
    parts = words.tokens(header)
    said = {*parts, *map("".join, pairwise(parts)), words.key(header)}
    said |= {"status"} if "status" in words.key(header) else set()
    for topic in ("elsewhere", "shootout", "extra", "status", "note"):
        # 'date_et' is in Eastern Time.
        if said & _TOPICS[topic] and not (said & {"et", "ot"} and said & {"date", "kickoff", "updated"}):
            return topic
    return "flag" if _flagged_status(header) else None


def _flagged_status(header: str) -> str | None:
    """What a header such as 'is_live' or 'finished' says where its cell is true."""
    parts = [word for word in words.tokens(header) if word not in ("is", "was", "has", "match", "game")]
    word = "".join(parts)
    return parse_status(word) if len(word) > 3 and word not in ("result", "final", "fixture") else None


def _topic_by_values(grid: Grid, position: int) -> str | None:
    top = grid.top(position)
    if not pa.types.is_string(top.type) or (top.null_count < len(top) and not numbers(top)[1].any()):
        return None
    statuses = [parse_status(value) for value in grid.examples(position) if not is_blank(value)]
    is_status = (
        "finished" in statuses and len({*statuses} - {None}) > 1 and 2 * statuses.count(None) < len(statuses)
    )
    return "status" if is_status else "text" if grid.header[position] else "note"


def verdicts(cells: Cells) -> pa.Array:
    """One of VERDICTS for each row, or null where nothing is said."""
    rank = np.full(cells.size, len(VERDICTS))
    for name in (name for name in cells.names if name.startswith(_PREFIX)):
        header, (values, indices) = cells.header(name), distinct(cells.raw(name))
        said = _read(name.split()[1], header, values)
        if IGNORE in chosen([header], cells.options).values():
            said = pc.if_else(is_given(said), "doubt", None)
        places = pc.index_in(said.cast(pa.string()), pa.array(VERDICTS)).take(indices)
        rank = np.minimum(rank, places.fill_null(len(VERDICTS)).to_numpy())
    return pa.array([*VERDICTS, None]).take(rank)


def _read(topic: str, header: str, values: pa.Array) -> pa.Array:
    if topic == "text":
        return _phrases(values)
    in_words = map_distinct(values, lambda text: _verdict(topic, header, text), pa.string())
    return pc.coalesce(in_words, _phrases(values)) if topic == "note" else in_words


def _verdict(topic: str, header: str, text: str) -> str | None:
    if is_blank(text):
        return None
    flag, status, period = parse_flag(text), parse_status(text), _PERIODS.get(words.key(text))
    if topic == "flag":
        meant = _flagged_status(header)
        if meant == "finished":
            return "in play" if flag is False else None
        return meant if flag and meant in VERDICTS else None
    if topic in ("extra", "shootout"):
        is_no = flag is False or not re.search(r"[^\W0]", text)
        # A count may be of penalties in play. A word or a score is about the end of the match.
        return (
            None if is_no else "doubt" if text.removesuffix(".0").isdigit() or not flag else _PHRASES[topic]
        )
    if status == "finished" or period == "regular" or _NINETY_MINUTES.fullmatch(text):
        return None
    if status and (topic == "status" or status not in ("scheduled", "in play")):
        return status
    return "doubt" if topic == "status" or (status == "in play") else None


def _phrases(values: pa.Array) -> pa.Array:
    text = folded(values)
    said = np.full(len(values), None, object)
    if (is_mention := matches(text, _ANY_PHRASE)).any():
        said[is_mention] = "doubt"
        is_plain = ~matches(text, words.pattern("notes", "denial"))
        for name, verdict in reversed(_PHRASES.items()):
            said[is_plain & matches(text, words.pattern("notes", name))] = verdict
    return pa.array(said, pa.string())
