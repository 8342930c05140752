"""Storing a row once, however many loads give it. Sealed rows are never touched.

A new row that equals a standing one is taken out of its unsealed load, and `ledger.repeats` points to the
stored one. The models count the load as having given it, so this changes no result.
"""

from collections import Counter
from collections.abc import Sequence

from duckdb import DuckDBPyConnection as Connection

from fulltime.database import scalar
from fulltime.ledger import RETRACTED
from fulltime.ledger.timekeeping import latest_time

# Format 1 took every time for UTC and read no round, so the same file gave it none of these.
_NEWER = ("is_kickoff_local", "is_made_local", "round")
_IS_SAME = "new.content = old.content and (new.newer = old.newer or old.format_version = 1)"
# A row dated ahead of the clock is stored again, to get its true time.
_LOADS = "(select load_id, source, format_version, is_overrule from ledger.loads where recorded_at <= $now)"


def drop_repeated_results(con: Connection, first_load: int) -> Counter[int]:
    """A file with a row per forecaster repeats each result. The earliest kickoff given is the one kept."""
    repeated = f"""
        select row_id, load_id from ledger.results
        where load_id >= {first_load:d}
        qualify row_number() over (
            partition by load_id, kickoff_date, home_team, away_team, competition, country, status,
                home_goals, away_goals
            order by kickoff_at, row_id
        ) > 1
    """
    con.execute(f"create or replace temp table dropped as {repeated}")
    return _drop(con, "results")


def fold_known_results(
    con: Connection, sources: dict[int, str], is_overrule: bool, window_days: int
) -> tuple[Counter[int], Counter[int]]:
    """Fold the rows that their source has given before. Returns the known and the corrected, by load."""
    first_load = min(sources)
    con.execute(
        f"""
        create or replace temp table versions as
        with loads as (
            select load_id, source, format_version, is_overrule is not null as is_overrule
            from {_LOADS}
            union all
            select unnest($loads), unnest($sources), null, $is_overrule
        ),
        results as (
            select
                row_id, load_id, source, format_version, is_overrule, home_team, away_team, kickoff_date,
                coalesce(competition, '') as competition, {_content(con, "results")},
                case when home_goals is not null or status != 'scheduled'
                    then concat_ws(' ', home_goals, away_goals, coalesce(status, 'finished'))
                end as outcome,
                home_goals is not null as has_score
            from {_standing("results")} inner join loads using (load_id)
            where source in (select unnest($sources))
        )
        select
            new.row_id, new.load_id,
            -- The first, since a later one among the new loads may itself be folded.
            min(old.row_id) filter (where {_IS_SAME} and new.is_overrule = old.is_overrule) as old_row_id,
            -- It changes a score if the last load to store an outcome had one, and none like its own.
            new.outcome is not null and max(old.load_id) filter (where old.has_score)
                > coalesce(max(old.load_id) filter (where old.outcome = new.outcome), 0) as is_corrected
        from results as new
        inner join results as old using (source, competition, home_team, away_team)
        where
            new.load_id >= {first_load:d} and old.load_id < new.load_id
            and abs(new.kickoff_date - old.kickoff_date) <= {window_days:d}
        group by new.row_id, new.load_id, new.outcome
        """,
        {
            "loads": list(sources),
            "sources": list(sources.values()),
            "is_overrule": is_overrule,
            "now": latest_time(),
        },
    )
    corrected = "select load_id, count(*) from versions where is_corrected group by all"
    known = "from versions where old_row_id is not null and is_corrected is not true"
    return _fold(con, "results", known), Counter(dict(con.execute(corrected).fetchall()))


def fold_known_forecasts(con: Connection, first_load: int, ignored: Sequence[str] = ()) -> Counter[int]:
    """Fold the forecasts that were given before, `ignored` columns aside, and count them by load.

    One that goes back on a later version is stored again, unless its load gives that version too.
    """
    last_load = scalar(con, "select max(load_id) from ledger.forecasts") or 0
    if not scalar(con, "select count(*) from ledger.forecasts where load_id < ?", [last_load]):
        return Counter()
    keys = ("forecaster", "home_team", "away_team", "kickoff_date", "made_at", "model_version")
    hashed = f"""
        row_id, load_id, hash({", ".join(key for key in keys if key not in ignored)}) as key,
        {_content(con, "forecasts", *ignored)}
    """
    is_new = f"load_id >= {first_load:d}"
    # In a table of their own DuckDB can count the new rows, and so holds them in memory and not the ledger.
    con.execute(f"create or replace temp table new as select {hashed} from ledger.forecasts where {is_new}")
    known = f"""
        with old as (
            from (select {hashed} from {_standing("forecasts")} where load_id < {last_load:d})
            left join {_LOADS} using (load_id)
            where {is_new} or format_version is not null
        ),
        compared as (
            select
                new.row_id, new.load_id, new.key,
                -- A sealed one, else the first of the new ones: the others may be folded themselves.
                coalesce(
                    max(old.row_id) filter (where {_IS_SAME} and old.load_id < {first_load:d}),
                    min(old.row_id) filter (where {_IS_SAME})
                ) as old_row_id,
                max(old.row_id) = max(old.row_id) filter (where {_IS_SAME}) as is_latest
            from new inner join old on new.key = old.key and old.load_id < new.load_id
            group by all
        )
        from compared where is_latest
        union all
        from compared as earlier
        semi join compared as latest
            on earlier.load_id = latest.load_id and earlier.key = latest.key and latest.is_latest
        where not earlier.is_latest
    """
    folded = _fold(con, "forecasts", known, now=latest_time())
    con.execute("drop table new")
    return folded


def _standing(table: str) -> str:
    """The rows that some load still stands behind."""
    return f"""(
        from ledger.{table} where load_id not in {RETRACTED}
        union all
        from (from ledger.{table} where load_id in {RETRACTED}) as withdrawn
        semi join (from ledger.repeats where table_name = '{table}' and load_id not in {RETRACTED}) as runs
            on withdrawn.row_id between runs.first_row_id and runs.last_row_id
    )"""


def _content(con: Connection, table: str, *ignored: str) -> str:
    """Two hashes that stand for a row while it is compared. They are never stored."""
    columns = con.table(f"ledger.{table}").columns
    values = [name for name in columns if name not in ("row_id", "load_id", "line", *_NEWER, *ignored)]
    newer = [name for name in columns if name in _NEWER]
    return f"hash({', '.join(values)}) as content, hash({', '.join(newer)}) as newer"


def _fold(con: Connection, table: str, known: str, **parameters: object) -> Counter[int]:
    """Replace each `row_id` of the query by a pointer to its `old_row_id`."""
    con.execute(f"create or replace temp table dropped as {known}", parameters)
    con.execute(
        f"""
        insert into ledger.repeats (row_id, load_id, table_name, first_row_id, last_row_id, place)
        select
            (select coalesce(max(row_id), 0) from ledger.repeats) + row_number() over (order by min(row_id)),
            load_id, '{table}', min(old_row_id), max(old_row_id), min(row_id)
        from (
            select *, row_id - old_row_id as shift, row_id - row_number() over (order by row_id) as run
            from dropped
        )
        group by load_id, shift, run
        """
    )
    return _drop(con, table)


def _drop(con: Connection, table: str) -> Counter[int]:
    con.execute(f"delete from ledger.{table} where row_id in (select row_id from dropped)")
    counts = con.execute("select load_id, count(*) from dropped group by all").fetchall()
    con.execute("drop table dropped")
    return Counter(dict(counts))
