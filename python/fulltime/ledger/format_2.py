"""The hashes of format 2, which let a load be shown in part. docs/ledger.md specifies them.

A load's hash covers its public fields and one salted digest for each part of it: each forecaster's rows,
each other table's rows, and its private fields. Whoever is given a part and its salt can check it, and
learns nothing of the others.
"""

import hashlib
import hmac
import zlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain, compress, pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fulltime.ledger.hashing import Blocks, as_numbers, json_hash
from fulltime.prefetch import prefetched

# These could give away a hidden name, or let a secret file be guessed.
PRIVATE_FIELDS = ("file_name", "path_sha256", "file_sha256", "options", "notes")


@dataclass(slots=True)
class Part:
    """Some rows of a load, hashed as they are read."""

    row_count: int = 0
    streams: list[Any] = field(default_factory=lambda: [hashlib.sha256() for _ in range(3)])

    def content(self) -> str:
        return hashlib.sha256(b"".join(stream.digest() for stream in self.streams)).hexdigest()


Parts = dict[tuple[str, str], Part]  # by table and forecaster, which is empty outside `forecasts`


def load_hash(load: Mapping[str, Any], parts: Parts, first_salt: str) -> str:
    """`first_salt` is that of the ledger's first load of this format."""
    return json_hash([public_fields(load), sealed_parts(load, parts, first_salt)])


def public_fields(load: Mapping[str, Any]) -> dict[str, Any]:
    hidden = (*PRIVATE_FIELDS, "salt", "hash")
    return {name: value for name, value in load.items() if name not in hidden and value is not None}


def sealed_parts(load: Mapping[str, Any], parts: Parts, first_salt: str) -> list[tuple[str, int, str]]:
    """The label, row count and salted digest of each part. None of them needs to be kept secret."""
    private = {name: load[name] for name in PRIVATE_FIELDS if load.get(name) is not None}
    sealed = [("loads", 1, keyed(part_salt(load, "loads"), json_hash(private)))]
    for (table, forecaster), part in parts.items():
        label = table
        if table == "forecasts":
            label = keyed(forecaster_key(first_salt, forecaster), str(load["load_id"]))
        sealed.append((label, part.row_count, keyed(part_salt(load, label), part.content())))
    return sorted(sealed)


def forecaster_key(first_salt: str, forecaster: str) -> str:
    """It gives the label of that forecaster's part in every load, so a reader can tell if one is withheld."""
    return keyed(first_salt, f"forecaster:{forecaster}")


def part_salt(load: Mapping[str, Any], label: str) -> str:
    return keyed(load.get("salt") or "", f"part:{label}")


def keyed(key: str, text: str) -> str:
    return hmac.digest(key.encode(), text.encode(), "sha256").hex()


def hash_parts(blocks: Blocks) -> dict[int, Parts]:
    """The parts of each load that has rows."""
    loads: dict[int, Parts] = defaultdict(lambda: defaultdict(Part))
    with prefetched(_runs(table, block) for table, block in blocks) as encoded:
        for load_id, table, forecaster, row_count, *pieces in chain.from_iterable(encoded):
            part = loads[load_id][table, forecaster]
            part.row_count += row_count
            for stream, piece in zip(part.streams, pieces, strict=True):
                stream.update(piece)
    return loads


def _runs(table: str, block: pa.Table) -> list[tuple[Any, ...]]:
    """For each part in the block: its load, table, forecaster and row count, and its piece of each stream."""
    block, keys, edges = _gathered(table, block)
    streams = [
        [data[start:stop] for start, stop in pairwise(at[edges].tolist())] for data, at in _encode(block)
    ]
    runs = zip(keys, np.diff(edges).tolist(), *streams, strict=True)
    return [(load_id, table, forecaster, *rest) for (load_id, forecaster), *rest in runs]


def _gathered(table: str, block: pa.Table) -> tuple[pa.Table, list[tuple[int, str]], Any]:
    """The rows by load and forecaster, each still in order; those pairs; and where their rows start."""
    block = block.select([name for name in block.column_names if block[name].null_count < len(block)])
    groups, names = block["load_id"].to_numpy().astype(np.int64), [""]
    if table == "forecasts":
        forecasters = block["forecaster"].combine_chunks().dictionary_encode(null_encoding="encode")
        names = forecasters.dictionary.to_pylist()
        groups = groups * len(names) + forecasters.indices.to_numpy()
    if (np.diff(groups) < 0).any():
        order = pc.sort_indices(pa.array(groups)).to_numpy()
        block, groups = block.take(order), groups[order]
    starts = np.flatnonzero(np.diff(groups, prepend=groups[0] - 1))
    keys = [(group // len(names), names[group % len(names)]) for group in groups[starts].tolist()]
    return block, keys, np.append(starts, len(block))


def _encode(block: pa.Table) -> list[tuple[Any, Any]]:
    """The cells' tags, numbers and text, each with where every row starts. Null cells are left out."""
    names = ["row_id", *sorted(set(block.column_names) - {"row_id"})]
    columns = [block[name].combine_chunks() for name in names]
    is_text = [pa.types.is_string(c.type) or pa.types.is_large_string(c.type) for c in columns]
    is_given = np.array([column.is_valid().to_numpy(zero_copy_only=False) for column in columns]).T.copy()
    tags = np.array([zlib.crc32(name.encode()) for name in names], "<u4")
    numbers = np.array(
        [
            as_numbers(pc.binary_length(c) if text else c).view("<i8")
            for c, text in zip(columns, is_text, strict=True)
        ]
    )
    cell_starts = np.append(0, is_given.sum(axis=1).cumsum())
    nothing = pa.scalar("", pa.large_string())
    texts = (column.cast(pa.large_string()) for column in compress(columns, is_text))
    text = pc.binary_join_element_wise(pa.repeat(nothing, len(block)), *texts, nothing, null_handling="skip")
    return [
        (np.broadcast_to(tags, is_given.shape)[is_given], cell_starts),
        (numbers.T[is_given], cell_starts),
        (memoryview(text.buffers()[2] or b""), np.frombuffer(text.buffers()[1], np.int64, len(text) + 1)),
    ]
