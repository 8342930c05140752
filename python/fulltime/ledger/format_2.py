"""The hashes of format 2, which let a load be shown in part. docs/ledger.md specifies them.

A load's hash covers its public fields and one salted digest for each part of it: each forecaster's rows,
each other table's rows, and its private fields. Whoever is given a part and its salt can check it, and
learns nothing of the others.
"""

import hashlib
import hmac
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fulltime.ledger.hashing import Blocks, as_numbers, json_hash

# These could give away a hidden name, or let a secret file be guessed.
PRIVATE_FIELDS = ("file_name", "path_sha256", "file_sha256", "options", "notes")


@dataclass(slots=True)
class Part:
    """Some rows of a load, hashed as they are read."""

    row_count: int = 0
    stream: Any = field(default_factory=hashlib.sha256)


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
        sealed.append((label, part.row_count, keyed(part_salt(load, label), part.stream.hexdigest())))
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
    for table, block in blocks:
        for load_id, forecaster, row_count, data in _runs(table, block):
            part = loads[load_id][table, forecaster]
            part.row_count += row_count
            part.stream.update(data)
    return loads


def _runs(table: str, block: pa.Table) -> Iterator[tuple[int, str, int, memoryview]]:
    """The block's rows as bytes, gathered by load and forecaster and still in order."""
    rows, names = _encode_rows(block), [""]
    groups = block["load_id"].to_numpy().astype(np.int64)
    if table == "forecasts":
        forecasters = block["forecaster"].combine_chunks().dictionary_encode(null_encoding="encode")
        names = forecasters.dictionary.to_pylist()
        groups = groups * len(names) + forecasters.indices.to_numpy()
    if (np.diff(groups) < 0).any():
        order = pc.sort_indices(pa.array(groups)).to_numpy()
        rows, groups = rows.take(order), groups[order]
    starts = np.flatnonzero(np.diff(groups, prepend=groups[0] - 1))
    edges = np.append(starts, len(rows))
    offsets = np.frombuffer(rows.buffers()[1], np.int64)[edges].tolist()
    data = memoryview(rows.buffers()[2])
    runs = zip(groups[starts].tolist(), np.diff(edges).tolist(), offsets, offsets[1:], strict=False)
    for group, row_count, start, stop in runs:
        yield group // len(names), names[group % len(names)], row_count, data[start:stop]


def _encode_rows(block: pa.Table) -> pa.Array:
    """Each row is its `row_id` and then its other cells by name, less nulls. So columns can be added."""
    pieces = []
    for name in ("row_id", *sorted(set(block.column_names) - {"row_id"})):
        column = block[name].combine_chunks()
        if column.null_count == len(column):
            continue
        if pa.types.is_string(column.type) or pa.types.is_large_string(column.type):
            pieces += [_tagged(name, pc.binary_length(column)), column.cast(pa.large_binary())]
        else:
            pieces.append(_tagged(name, column))
    return pc.binary_join_element_wise(*pieces, pa.scalar(b"", pa.large_binary()), null_handling="skip")


def _tagged(name: str, column: pa.Array) -> pa.Array:
    """Twelve bytes each: the CRC-32 of the column's name, and the number."""
    numbers = as_numbers(column)
    cells = np.empty(len(column), [("tag", "<u4"), ("number", numbers.dtype)])
    cells["tag"], cells["number"] = zlib.crc32(name.encode()), numbers
    is_given = column.is_valid().buffers()[1] if column.null_count else None
    return pa.Array.from_buffers(pa.binary(12), len(column), [is_given, pa.py_buffer(cells)]).cast(
        pa.large_binary()
    )
