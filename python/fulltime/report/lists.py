"""The site's plain lists: upcoming forecasts, and every change that the ledger holds."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection as Connection

from fulltime import clock
from fulltime.database import Row, fetch
from fulltime.report.ledger_queries import LEDGER_LISTS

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


def ledger_lists(con: Connection, names: list[str]) -> list[PagedList]:
    """`names` are the forecasters that the site shows."""
    return [
        PagedList(name, title, summary, fetch(con, query, **({"names": names} if "$names" in query else {})))
        for name, (title, summary, query) in LEDGER_LISTS.items()
    ]
