"""Loading files into the ledger: all of them or none."""

import hashlib
import json
import os
import shlex
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection as Connection

from fulltime.checks.suites import Checker
from fulltime.database import Row, fetch, table_names, transaction
from fulltime.errors import UserError
from fulltime.ledger import RETRACTED, repeats
from fulltime.ledger.append import ROW_GROUP, Load, insert_rows, next_load_id, seal
from fulltime.ledger.notes import count_restated
from fulltime.ledger.timekeeping import latest_time
from fulltime.names.guesses import check_guesses
from fulltime.names.review import count_unmatched
from fulltime.prefetch import prefetched
from fulltime.progress import step, track
from fulltime.readers import FileInfo, Input, ReadOptions, limits
from fulltime.readers.rows import SCHEMAS

if TYPE_CHECKING:
    from fulltime.readers.intake import Batch

_BAD_ROWS_SHOWN = 10
_AS_PICKS = {"score": "pick_score", "home_goals": "pick_home_goals", "away_goals": "pick_away_goals"}
_PREVIEWS = {
    "results": "competition, kickoff_date, kickoff_at, home_team, away_team, home_goals, away_goals, status, "
    "odds_home, odds_draw, odds_away",
    "forecasts": "forecaster, kickoff_date, kickoff_at, made_at, home_team, away_team, "
    "prob_home, prob_draw, prob_away, pick_home_goals, pick_away_goals, pick_outcome",
    "rejected": "reason",
}
_FILES_PREVIEWED = 20
_FATES = """
    select basis, status, reason, count(*) as n from forecast_record
    where row_id >= (select min(row_id) from ledger.forecasts where load_id >= $first)
    group by all order by n desc, basis, status, reason
"""
_CONFLICTS = """
    select kind, count(distinct match_id) from conflicts
    where match_id in (select match_id from internal.match_rows where load_id >= ?)
    group by all order by all
"""


@dataclass(frozen=True)
class Request:
    """What to load, and how."""

    inputs: Sequence[Input]
    options: ReadOptions
    checker: Checker
    window_days: int  # rows of the same clubs this many days apart are versions of each other
    skip_bad_rows: bool = False
    overrule: str | None = None  # the reason why its rows should outrank every source


@dataclass
class Loaded:
    """What a load came to."""

    loads: list[Load] = field(default_factory=list)  # one for each file that had changed, with its counts
    unchanged: list[str] = field(default_factory=list)  # the names of the others
    paired: int = 0  # names that were paired by their fixtures
    unmatched: int = 0  # names that match no known club
    # What became of its new forecasts: the `n` of each `basis`, `status` and `reason`.
    forecasts: list[Row] = field(default_factory=list)
    set_aside: list[str] = field(default_factory=list)  # the first of the rows and tips left out, with why
    restated: int = 0  # live forecasts that it restated
    conflicts: dict[str, int] = field(default_factory=dict)  # its matches that are in `conflicts`, by kind
    infos: dict[int, FileInfo] = field(default_factory=dict, repr=False)  # how each load's file was read
    # After a dry run, each load's first results, forecasts and rejected rows.
    previews: dict[int, dict[str, list[Row]]] = field(default_factory=dict, repr=False)


def load_files(con: Connection, request: Request, prepare: Callable[[], object]) -> Loaded:
    """Append a load for each file that has changed. `prepare` runs while the checks are starting up."""
    loaded, changed = _plan(request, _last_loaded(con))
    if loaded.loads:
        request.checker.start()
        prepare()
        with transaction(con):
            _stage(con, changed, loaded)
            with step("Chaining the hashes"):
                seal(con, loaded.loads)
    return loaded


def add_outcome(con: Connection, loaded: Loaded) -> None:
    """Say what the build made of the loads."""
    loaded.unmatched = count_unmatched(con)
    if not loaded.loads:
        return
    first = loaded.loads[0].load_id
    loaded.restated = count_restated(con, first)
    loaded.forecasts = fetch(con, _FATES, first=first)
    loaded.conflicts = dict(con.execute(_CONFLICTS, [first]).fetchall())


def preview_files(con: Connection, request: Request, prepare: Callable[[], object]) -> Loaded:
    """Do the work of a load, and take its rows out of the ledger again."""
    loaded, _ = _plan(request, {})
    request.checker.start()
    prepare()
    with transaction(con, keep=False):
        _stage(con, request, loaded)
        for load in loaded.loads[:_FILES_PREVIEWED]:
            first = f"where load_id = {load.load_id} order by row_id limit 3"
            loaded.previews[load.load_id] = {
                table: fetch(con, f"select line, {shown} from ledger.{table} {first}")
                for table, shown in _PREVIEWS.items()
            }
    return loaded


def _plan(request: Request, last_loaded: dict[str, tuple[str, str]]) -> tuple[Loaded, Request]:
    """A load, not yet numbered, for each file that has changed; and the request for those files alone."""
    options = asdict(request.options) | {"skip_bad_rows": request.skip_bad_rows, "overrule": request.overrule}
    options_text = json.dumps({name: value for name, value in options.items() if value}, sort_keys=True)
    # The ledger gets published, so it holds a short name and only a hash of the full path.
    folders = [given.place.absolute().parent for given in request.inputs if not given.stands_for]
    folder = os.path.commonpath(folders) if folders else ""
    loaded, changed = Loaded(), []
    for given in request.inputs:
        name = given.stands_for or given.place.absolute().relative_to(folder).as_posix()
        path_sha256 = hashlib.sha256(os.fsencode(given.stands_for or given.place.resolve())).hexdigest()
        # A new file is hashed only once it has been read, so that one that is too large is refused at once.
        file_sha256 = _sha256(given) if path_sha256 in last_loaded else None
        if last_loaded.get(path_sha256) == (file_sha256, options_text):
            loaded.unchanged.append(name)
            continue
        load = Load(0, "file", file_name=name, options=options_text)
        load.is_overrule, load.reason = bool(request.overrule) or None, request.overrule
        load.path_sha256, load.file_sha256 = path_sha256, file_sha256
        loaded.loads.append(load)
        changed.append(given)
    return loaded, replace(request, inputs=changed)


def _stage(con: Connection, request: Request, loaded: Loaded) -> None:
    for load_id, load in enumerate(loaded.loads, next_load_id(con)):
        load.load_id = load_id
    _insert(con, request, loaded)
    files = list(zip(loaded.loads, request.inputs, strict=True))
    for load, given in files:
        load.file_sha256 = load.file_sha256 or _sha256(given)
    with step("Comparing with the ledger"):
        check_guesses(con, [(given, load, loaded.infos[load.load_id]) for load, given in files])
        _count(con, loaded, request)


def _sha256(given: Input) -> str:
    limits.check_size(given.path.stat().st_size, limits.STREAMED_FILE_BYTES, str(given))
    with given.path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _last_loaded(con: Connection) -> dict[str, tuple[str, str]]:
    """Each file's last standing load, unless it is dated ahead of the clock or may have lost rows.

    Format 1 left out the rows that it knew, and they went if their own load was retracted.
    """
    if "ledger.loads" not in table_names(con):
        return {}
    query = f"""
        with last as (
            select * from ledger.loads
            where kind = 'file' and load_id not in {RETRACTED}
            qualify load_id = max(load_id) over (partition by path_sha256)
        )
        select path_sha256, file_sha256, options from last
        anti join ledger.loads as retractions
            on last.format_version = 1 and last.rows_known > 0
            and retractions.retracts_load_id < last.load_id
            and last.load_id < retractions.load_id
        where last.recorded_at <= ?
    """
    return {
        path: (content, options) for path, content, options in con.execute(query, [latest_time()]).fetchall()
    }


def _insert(con: Connection, request: Request, loaded: Loaded) -> None:
    from fulltime.readers.intake import read_checked

    files, options = request.inputs, request.options
    first_load, has_forecasts = loaded.loads[0].load_id, False
    waiting = {name: schema.empty_table() for name, schema in SCHEMAS.items()}
    with prefetched(read_checked(files, options, request.checker.failures)) as batches:
        for batch in track(batches, f"Reading {len(files):,} file(s)"):
            if batch.rejected.num_rows and not request.skip_bad_rows:
                raise UserError(_refusal(files, batch))
            left_out = pa.concat_tables([batch.rejected, batch.set_aside])
            loaded.set_aside += _named(files, left_out, _BAD_ROWS_SHOWN - len(loaded.set_aside))
            tables = {"results": batch.results, "forecasts": batch.forecasts, "rejected": left_out}
            for table, rows in waiting.items():
                rows = pa.concat_tables([rows, tables[table]])
                ready = rows.num_rows - rows.num_rows % ROW_GROUP
                insert_rows(con, table, rows.slice(0, ready), first_load)
                waiting[table] = rows.slice(ready)
            loaded.infos |= {first_load + file: info for file, info in batch.infos.items()}
            has_forecasts = has_forecasts or batch.forecasts.num_rows > 0
    for table, rows in waiting.items():
        insert_rows(con, table, rows, first_load)
    # Predicted scores taken for results would outrank every published source.
    if options.forecaster and not (has_forecasts or loaded.unchanged):
        raise UserError(_no_forecasts(loaded.infos[first_load]))


def _no_forecasts(info: FileInfo) -> str:
    scores = {header: _AS_PICKS[name] for header, name in info.columns.items() if name in _AS_PICKS}
    fix = " ".join(f"--column {shlex.quote(f'{header}={name}')}" for header, name in scores.items())
    advice = "If they are results or fixtures, drop --forecaster."
    if info.source == "user":
        advice += (
            f" If their scores are predictions, add {fix}."
            if fix
            else " Else name the forecasts with --column."
        )
    return f"Nothing was loaded: --forecaster was given, but these files hold no forecasts. {advice}"


def _named(files: Sequence[Input], rows: pa.Table, count: int) -> list[str]:
    def place(row: dict[str, Any]) -> str:
        sheet = f" sheet {row['sheet']}" if row["sheet"] else ""
        return f"{files[row['file']]}{sheet} line {row['line']}"

    first = rows.take(pc.sort_indices(rows, [("file", "ascending"), ("line", "ascending")])[:count])
    return [f"{place(row)}: {row['reason']}" for row in first.to_pylist()]


def _refusal(files: Sequence[Input], batch: Batch) -> str:
    lines = _named(files, batch.rejected, _BAD_ROWS_SHOWN)
    if batch.rejected.num_rows > _BAD_ROWS_SHOWN:
        lines.append(f"and at least {batch.rejected.num_rows - _BAD_ROWS_SHOWN:,} more")
    bad, *good = (
        set(t["file"].unique().to_pylist()) for t in (batch.rejected, batch.results, batch.forecasts)
    )
    advice = "Fix them, or pass --skip-bad-rows to load the rest and keep these in `rejected_rows`."
    if bad.difference(*good):  # Skipping would leave nothing of a file.
        advice = "Fix them, and load again."
    return "\n".join(["Nothing was loaded, because of bad rows:", *(f"  {line}" for line in lines), advice])


def _count(con: Connection, loaded: Loaded, request: Request) -> None:
    first_load = loaded.loads[0].load_id
    repeated = repeats.drop_repeated_results(con, first_load)
    sources = {load_id: info.source for load_id, info in loaded.infos.items()}
    known, corrected = repeats.fold_known_results(con, sources, bool(request.overrule), request.window_days)
    known += repeats.fold_known_forecasts(con, first_load)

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
