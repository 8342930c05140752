"""Loading files into the ledger: all of them or none."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection as Connection

from fulltime import clock
from fulltime.errors import UserError
from fulltime.ledger import RETRACTED, repeats
from fulltime.ledger.append import ROW_GROUP, Load, insert_rows, next_load_id, seal
from fulltime.prefetch import prefetched
from fulltime.progress import step, track
from fulltime.readers import FileInfo, ReadOptions, validator
from fulltime.readers.rows import SCHEMAS
from fulltime.warehouse import transaction

_BAD_ROWS_SHOWN = 10


@dataclass
class Loaded:
    """What a command's files came to. `infos` says how each load's file was read."""

    loads: list[Load] = field(default_factory=list)
    infos: dict[int, FileInfo] = field(default_factory=dict)
    unchanged: list[str] = field(default_factory=list)


def load_files(
    con: Connection,
    files: Sequence[Path],
    options: ReadOptions,
    skip_bad_rows: bool = False,
    meanwhile: Callable[[], object] | None = None,
) -> Loaded:
    """Append a load for each file that has changed. `meanwhile` runs while the checks are starting up."""
    with transaction(con):
        loaded = _stage(con, files, options, skip_bad_rows, _last_loaded(con), meanwhile)
        if loaded.loads:
            with step("Chaining the hashes"):
                seal(con, loaded.loads)
    return loaded


@contextmanager
def preview_files(
    con: Connection, files: Sequence[Path], options: ReadOptions, skip_bad_rows: bool
) -> Iterator[Loaded]:
    """Do the work of a load, and take its rows out of the ledger again when the block ends."""
    with transaction(con, keep=False):
        yield _stage(con, files, options, skip_bad_rows, {})


def files_relying_on(con: Connection, load_id: int) -> list[str]:
    """Later files that still stand and left rows out as already known, which may have been this load's."""
    query = f"""
        select distinct later.file_name from ledger.loads as later
        inner join ledger.loads as withdrawn on later.source = withdrawn.source
        where withdrawn.load_id = ? and later.load_id > withdrawn.load_id and later.rows_known > 0
            and later.kind = 'file' and later.load_id not in {RETRACTED}
        order by all
    """
    return [name for (name,) in con.execute(query, [load_id]).fetchall()]


def _stage(
    con: Connection,
    files: Sequence[Path],
    options: ReadOptions,
    skip_bad_rows: bool,
    last_loaded: dict[str, tuple[str, str]],
    meanwhile: Callable[[], object] | None = None,
) -> Loaded:
    given = {name: value for name, value in asdict(options).items() if value}
    options_text = json.dumps(given | ({"skip_bad_rows": True} if skip_bad_rows else {}), sort_keys=True)
    # The ledger gets published, so it holds a short name and only a hash of the full path.
    folder = os.path.commonpath([file.absolute().parent for file in files])
    first_load = next_load_id(con)
    loaded = Loaded()
    changed: list[Path] = []
    for file in files:
        name = file.absolute().relative_to(folder).as_posix()
        path_sha256 = hashlib.sha256(os.fsencode(file.resolve())).hexdigest()
        with file.open("rb") as stream:
            file_sha256 = hashlib.file_digest(stream, "sha256").hexdigest()
        if last_loaded.get(path_sha256) == (file_sha256, options_text):
            loaded.unchanged.append(name)
            continue
        load = Load(first_load + len(changed), "file", file_name=name, options=options_text)
        load.path_sha256, load.file_sha256 = path_sha256, file_sha256
        loaded.loads.append(load)
        changed.append(file)
    if changed:
        validator.start()
        if meanwhile:
            meanwhile()
        _insert(con, changed, options, loaded, skip_bad_rows)
        with step("Comparing with the ledger"):
            _count(con, loaded)
    return loaded


def _last_loaded(con: Connection) -> dict[str, tuple[str, str]]:
    """Each file's last standing load, unless rows that it counted as known may since have been retracted."""
    query = f"""
        with last as (
            select * from ledger.loads
            where kind = 'file' and load_id not in {RETRACTED}
            qualify load_id = max(load_id) over (partition by path_sha256)
        )
        select path_sha256, file_sha256, options from last
        anti join ledger.loads as retractions
            on last.rows_known > 0 and retractions.retracts_load_id < last.load_id
            and last.load_id < retractions.load_id
    """
    return {path: (content, options) for path, content, options in con.execute(query).fetchall()}


def _insert(
    con: Connection, files: list[Path], options: ReadOptions, loaded: Loaded, skip_bad_rows: bool
) -> None:
    from fulltime.readers.intake import read_checked

    first_load, has_forecasts = loaded.loads[0].load_id, False
    waiting = {name: schema.empty_table() for name, schema in SCHEMAS.items()}
    with prefetched(read_checked(files, options, clock.now())) as batches:
        for batch in track(batches, f"Reading {len(files):,} file(s)"):
            if batch.rejected.num_rows and not skip_bad_rows:
                raise UserError(_refusal(files, batch.rejected))
            for table, rows in waiting.items():
                rows = pa.concat_tables([rows, getattr(batch, table)])
                ready = rows.num_rows - rows.num_rows % ROW_GROUP
                insert_rows(con, table, rows.slice(0, ready), first_load)
                waiting[table] = rows.slice(ready)
            loaded.infos |= {first_load + file: info for file, info in batch.infos.items()}
            has_forecasts = has_forecasts or batch.forecasts.num_rows > 0
    for table, rows in waiting.items():
        insert_rows(con, table, rows, first_load)
    # Predicted scores taken for results would outrank every published source.
    if options.forecaster and not (has_forecasts or loaded.unchanged):
        raise UserError(
            "Nothing was loaded: --forecaster was given, but these files hold no forecasts. If their scores "
            "are predictions, add --column score=pick_score. If they are results, drop --forecaster."
        )


def _refusal(files: list[Path], rejected: pa.Table) -> str:
    def place(row: dict[str, Any]) -> str:
        sheet = f" sheet {row['sheet']}" if row["sheet"] else ""
        return f"{files[row['file']]}{sheet} line {row['line']}"

    first = rejected.take(
        pc.sort_indices(rejected, [("file", "ascending"), ("line", "ascending")])[:_BAD_ROWS_SHOWN]
    )
    lines = [f"  {place(row)}: {row['reason']}" for row in first.to_pylist()]
    if rejected.num_rows > _BAD_ROWS_SHOWN:
        lines.append(f"  and at least {rejected.num_rows - _BAD_ROWS_SHOWN:,} more")
    advice = "Fix them, or pass --skip-bad-rows to load the rest and keep these in `rejected_rows`."
    return "\n".join(["Nothing was loaded, because of bad rows:", *lines, advice])


def _count(con: Connection, loaded: Loaded) -> None:
    first_load = loaded.loads[0].load_id
    repeated = repeats.drop_repeated_results(con, first_load)
    known, corrected = repeats.drop_known_results(con, {i: info.source for i, info in loaded.infos.items()})
    known += repeats.drop_known_forecasts(con, first_load)

    def stored(table: str) -> Counter[int]:
        query = f"select load_id, count(*) from ledger.{table} where load_id >= ? group by all"
        return Counter(dict(con.execute(query, [first_load]).fetchall()))

    added, rejected = stored("results") + stored("forecasts"), stored("rejected")
    for load in loaded.loads:
        info = loaded.infos[load.load_id]
        info.notes["repeated results"] += repeated[load.load_id]
        load.source, load.layout = info.source, info.layout
        load.rows_added, load.rows_known = added[load.load_id], known[load.load_id]
        load.rows_corrected, load.rows_rejected = corrected[load.load_id], rejected[load.load_id]
        load.notes = describe_notes(info.notes) or None


def describe_notes(notes: Counter[str]) -> str:
    return ", ".join(f"{cause}: {count:,}" for cause, count in sorted((+notes).items()))
