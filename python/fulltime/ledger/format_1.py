"""The hashes of format 1, which loads from release 0.1 keep for good.

Each column of a load is hashed as three streams, in row order: a byte per row that marks nulls, the length
of each text, and the values (UTF-8, or 8 little-endian bytes). A column that is null throughout is left out.
"""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa

from fulltime.ledger.hashing import Blocks, as_numbers, json_hash

ColumnDigests = dict[str, str]


def load_hash(load: Mapping[str, Any], columns: ColumnDigests) -> str:
    """The hash of a row of `ledger.loads`, which holds the previous load's hash, and of the load's rows."""
    fields = {name: value for name, value in load.items() if name != "hash" and value is not None}
    return json_hash([fields, columns])


def column_digests(blocks: Blocks) -> dict[int, ColumnDigests]:
    """For each load that has rows, the digest of each of its columns."""
    streams: dict[tuple[int, str], _Column] = defaultdict(_Column)
    for table, block in blocks:
        load_ids = block["load_id"].to_numpy()
        edges = [0, *(np.flatnonzero(np.diff(load_ids)) + 1).tolist(), len(load_ids)]
        runs = [(int(load_ids[start]), start, stop) for start, stop in pairwise(edges)]
        for name in block.column_names:
            present, lengths, offsets, data = _encode(block[name].combine_chunks())
            for load_id, start, stop in runs:
                values = data[offsets[start] : offsets[stop]]
                streams[load_id, f"{table}.{name}"].add(present[start:stop], lengths[start:stop], values)
    digests: dict[int, ColumnDigests] = defaultdict(dict)
    for (load_id, name), column in streams.items():
        if column.has_values:
            digests[load_id][name] = column.hexdigest()
    return digests


class _Column:
    def __init__(self) -> None:
        self.has_values = False
        self._streams = [hashlib.sha256() for _ in range(3)]

    def add(self, present: Any, lengths: Any, values: Any) -> None:
        self.has_values = self.has_values or bool(present.any())
        for stream, data in zip(self._streams, (present, lengths, values), strict=True):
            stream.update(data)

    def hexdigest(self) -> str:
        return hashlib.sha256(b"".join(stream.digest() for stream in self._streams)).hexdigest()


def _encode(column: pa.Array) -> tuple[Any, Any, Any, Any]:
    """The null marks, the text lengths, where each row's bytes start, and the bytes."""
    present = column.is_valid().to_numpy(zero_copy_only=False)
    if pa.types.is_string(column.type) or pa.types.is_large_string(column.type):
        text = column.cast(pa.large_string()).fill_null("")
        offsets = np.frombuffer(text.buffers()[1], np.int64, len(text) + 1, text.offset * 8)
        return present, np.diff(offsets).astype("<i4"), offsets, memoryview(text.buffers()[2] or b"")
    return present, b"", range(len(column) + 1), as_numbers(column)
