"""The site's league tables: one page for each competition's latest season."""

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass

from duckdb import DuckDBPyConnection as Connection

from fulltime.database import Row, fetch
from fulltime.scores import tables

_LATEST = f"""
    from ({tables.SEASONS}) where not is_cup
    qualify row_number() over (partition by competition order by {tables.LATEST_FIRST}) = 1
    order by country nulls last, tier nulls last, competition_name
"""
_ROWS = f"""
    select latest.*, chances from ({tables.TABLE}) as latest
    semi join ({_LATEST}) using (competition, season)
    left join (
        select competition, season, team_id, list(prob order by position) as chances
        from position_forecasts group by all
    ) using (competition, season, team_id)
    order by position
"""


@dataclass(frozen=True)
class Table:
    season: Row
    rows: list[Row]

    @property
    def page(self) -> str:
        """The hash keeps apart names that differ only in what a file's name cannot hold."""
        code = self.season["competition"]
        words = re.sub(r"[^a-z0-9]+", "-", code.lower())[:40].strip("-")
        return f"table-{words}-{hashlib.sha256(code.encode()).hexdigest()[:6]}.html"

    @property
    def forecast(self) -> list[Row]:
        """The clubs that have one, best first."""
        rows = [row for row in self.rows if row["chances"]]
        return sorted(rows, key=lambda row: -row["expected_points"])

    @property
    def note(self) -> str:
        return tables.note(self.season, self.rows, is_for_owner=False)


def read_tables(con: Connection) -> list[Table]:
    rows = defaultdict(list)
    for row in fetch(con, _ROWS):
        rows[row["competition"]].append(row)
    return [Table(season, rows[season["competition"]]) for season in fetch(con, _LATEST)]
