"""Taking out of unsealed loads the rows that say nothing new. Sealed rows are never touched."""

from collections import Counter

from duckdb import DuckDBPyConnection as Connection

from fulltime.database import scalar
from fulltime.ledger import RETRACTED


def drop_repeated_results(con: Connection, first_load: int) -> Counter[int]:
    """A file with a row per forecaster repeats each result. The earliest kickoff given is the one kept."""
    repeated = f"""
        select row_id from ledger.results
        where load_id >= {first_load:d}
        qualify row_number() over (
            partition by load_id, kickoff_date, home_team, away_team, competition, country, status,
                home_goals, away_goals
            order by kickoff_at, row_id
        ) > 1
    """
    return _drop(con, "results", repeated)


def drop_known_results(
    con: Connection, sources: dict[int, str], window_days: int
) -> tuple[Counter[int], Counter[int]]:
    """Drop rows equal to their source's current version. Returns the known and the corrected, by load."""
    con.execute(
        f"""
        create or replace temp table versions as
        with sources as (
            select load_id, source from ledger.loads where load_id not in {RETRACTED}
            union all
            select unnest($1), unnest($2)
        ),
        results as not materialized (
            select
                *,
                home_goals is not null or coalesce(status, 'scheduled') != 'scheduled' as has_outcome
            from ledger.results inner join sources using (load_id)
        ),
        earlier as (
            select new.row_id, old.row_id as old_row_id
            from results as new
            inner join results as old using (source, home_team, away_team)
            where
                new.load_id >= $3 and old.load_id < new.load_id
                and abs(new.kickoff_date - old.kickoff_date) <= {window_days:d}
                -- A fixture list and a results file each have a current version of their own.
                and (new.has_outcome = old.has_outcome or old.status = 'postponed')
            qualify old.load_id = max(old.load_id) over (partition by new.row_id)
        )
        select
            new.row_id, new.load_id, new.home_team, new.away_team, new.kickoff_date,
            bool_or({_same(con, "results", "line")}) as is_known,
            bool_and(
                old.home_goals is not null and new.has_outcome
                and (new.home_goals, new.away_goals, coalesce(new.status, 'finished'))
                    is distinct from (old.home_goals, old.away_goals, coalesce(old.status, 'finished'))
            ) as is_corrected
        from earlier
        inner join results as new on earlier.row_id = new.row_id
        inner join results as old on earlier.old_row_id = old.row_id
        group by all
        """,
        [list(sources), list(sources.values()), min(sources)],
    )
    # A known row stays beside a new one of its clubs: only being in one load shows them to be two matches.
    known = f"""
        select known.row_id from versions as known
        anti join (
            select * from ledger.results
            where load_id >= {min(sources):d} and row_id not in (select row_id from versions where is_known)
        ) as added
            on known.load_id = added.load_id and known.home_team = added.home_team
            and known.away_team = added.away_team
            and abs(known.kickoff_date - added.kickoff_date) <= {2 * window_days:d}
        where known.is_known
    """
    corrected = con.execute(
        "select load_id, count(*) from versions where is_corrected group by all"
    ).fetchall()
    return _drop(con, "results", known), Counter(dict(corrected))


def drop_known_forecasts(con: Connection, first_load: int, by_time: bool = True) -> Counter[int]:
    """Drop rows equal to the forecaster's current version, and count them by load.

    With `by_time`, each `made_at` has a current version of its own, as in a log that is loaded as it grows.
    """
    last_load = scalar(con, "select max(load_id) from ledger.forecasts") or 0
    if not scalar(con, "select count(*) from ledger.forecasts where load_id < ?", [last_load]):
        return Counter()
    same = _same(con, "forecasts", "line", *(() if by_time else ("made_at",)))
    # In a table of their own DuckDB can count the new rows, and so holds them in memory and not the ledger.
    con.execute(f"create or replace temp table new as from ledger.forecasts where load_id >= {first_load:d}")
    known = f"""
        select new.row_id
        from new
        inner join ledger.forecasts as old
            on new.forecaster = old.forecaster and new.home_team = old.home_team
            and new.away_team = old.away_team and new.kickoff_date is not distinct from old.kickoff_date
            {"and new.made_at is not distinct from old.made_at" if by_time else ""}
        where old.load_id < {last_load:d} and old.load_id < new.load_id and old.load_id not in {RETRACTED}
        group by new.row_id
        having max(old.load_id) = max(old.load_id) filter (where {same})
    """
    if by_time:
        # Where a file revises a forecast without saying when, its order counts, so all of it stays or goes.
        known = f"""
            select row_id from new
            qualify bool_and(row_id in ({known}))
                over (partition by load_id, forecaster, home_team, away_team, kickoff_date, made_at)
        """
    dropped = _drop(con, "forecasts", known)
    con.execute("drop table new")
    return dropped


def _same(con: Connection, table: str, *ignored: str) -> str:
    columns = [
        name for name in con.table(f"ledger.{table}").columns if name not in ("row_id", "load_id", *ignored)
    ]
    return " and ".join(f"new.{name} is not distinct from old.{name}" for name in columns)


def _drop(con: Connection, table: str, row_ids: str) -> Counter[int]:
    con.execute(
        f"create or replace temp table dropped as select row_id, load_id from ledger.{table} "
        f"where row_id in ({row_ids})"
    )
    con.execute(f"delete from ledger.{table} where row_id in (select row_id from dropped)")
    return Counter(dict(con.execute("select load_id, count(*) from dropped group by all").fetchall()))
