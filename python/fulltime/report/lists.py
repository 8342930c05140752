"""The site's plain lists: upcoming forecasts, and every change that the ledger holds."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection as Connection

from fulltime import clock
from fulltime.database import Row, fetch

PAGE_ROWS = 500


@dataclass(frozen=True)
class PagedList:
    name: str
    title: str
    summary: str
    rows: list[Row]

    @property
    def pages(self) -> dict[str, list[Row]]:
        """The rows by file name. An empty list still has its page."""
        starts = range(0, max(len(self.rows), 1), PAGE_ROWS)
        return {
            f"{self.name}{f'-{number}' if number > 1 else ''}.html": self.rows[start : start + PAGE_ROWS]
            for number, start in enumerate(starts, 1)
        }


def upcoming(con: Connection, names: list[str]) -> PagedList:
    query = """
        with pending as (
            from forecast_record where status = 'pending' and list_contains($names::text[], forecaster)
            -- A model trained on the sample records nothing, so its forecasts are only in this mart.
            union all by name
            from upcoming_forecasts where is_sample and list_contains($names::text[], forecaster)
        )
        select
            pending.*, model,
            pending.match_date < $today as is_overdue,
            dense_rank() over (
                order by is_overdue, abs(pending.match_date - $today), pending.kickoff_at,
                    pending.home_team, pending.away_team
            ) as position
        from pending
        left join upcoming_forecasts as model using (forecaster, match_id)
        order by position, forecaster, basis
    """
    summary = "Forecasts that are waiting for a result, with matches still to come first. Times are UTC."
    rows = fetch(con, query, names=names, today=clock.now().date())
    return PagedList("upcoming", "Upcoming forecasts", summary, rows)


def ledger_lists(con: Connection) -> list[PagedList]:
    """The keys of each row are its column headings."""
    corrections = """
        select
            recorded_at as "Recorded", load_id as "Load", match_date as "Match day",
            home_team || ' v ' || away_team as "Match", source as "Source",
            field as "Field", old_value as "Was", new_value as "Now"
        from corrections
        order by load_id desc, match_date, "Match", field
    """
    retractions = """
        select
            recorded_at as "Recorded", load_id as "Load", retracts_load_id as "Withdrew load",
            reason as "Reason"
        from loads where retracts_load_id is not null
        order by load_id desc
    """
    aliases = """
        select
            recorded_at as "Recorded", load_id as "Load", origin as "Origin", action as "Action",
            kind as "Kind", name as "Name", paired_with as "Paired with",
            if(is_active, 'yes', 'no') as "In force"
        from aliases
        order by origin = 'typed' desc, load_id desc, name, paired_with
    """
    loads = """
        select
            recorded_at as "Recorded", load_id as "Load", kind as "Kind", source as "Source",
            parse_filename(file_name) as "File", rows_added as "Rows added",
            if(is_retracted, 'yes', 'no') as "Retracted", hash as "Hash"
        from loads
        order by load_id desc
    """
    return [
        PagedList(
            "corrections",
            "Corrections",
            "Results and kickoffs that their source later changed.",
            fetch(con, corrections),
        ),
        PagedList(
            "retractions",
            "Retractions",
            "Loads that were withdrawn. A live forecast stays on the record once its match has kicked off.",
            fetch(con, retractions),
        ),
        PagedList(
            "aliases",
            "Aliases",
            "Names that count as one, typed or inferred from fixtures.",
            fetch(con, aliases),
        ),
        PagedList(
            "loads", "Loads", "Every entry in the ledger, and the head hash after it.", fetch(con, loads)
        ),
    ]
