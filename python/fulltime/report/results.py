"""The results browser's data, in small scripts: a page opened from a folder may load those, but not JSON."""

import json
from collections import Counter
from collections.abc import Iterator

from duckdb import DuckDBPyConnection as Connection

from fulltime.report.records import Record

CHUNK_ROWS = 3000

# The browser's columns, and the SQL for each.
COLUMNS = {
    "match_date": "match_date",
    "competition": "competition",
    "season": "season",
    "home_team": "home_team",
    "away_team": "away_team",
    "prob_home": "round(prob_home, 4)",
    "prob_draw": "round(prob_draw, 4)",
    "prob_away": "round(prob_away, 4)",
    "pick_outcome": "pick_outcome",
    "pick_home_goals": "pick_home_goals",
    "pick_away_goals": "pick_away_goals",
    "home_goals": "home_goals",
    "away_goals": "away_goals",
    "is_outcome_hit": "is_outcome_hit::int",
    "is_exact_hit": "is_exact_hit::int",
    "brier": "round(brier, 4)",
    "made_at": "strftime(made_at, '%Y-%m-%dT%H:%M:%SZ')",
    "recorded_at": "strftime(recorded_at, '%Y-%m-%dT%H:%M:%SZ')",
}


def result_files(con: Connection, record: Record) -> Iterator[tuple[str, str]]:
    """The record's settled forecasts, and an index of what each chunk holds.

    Oldest come first, so that a new week's results leave the earlier files as they were.
    """
    result = con.execute(
        f"""
        select competition, season, json_array({", ".join(COLUMNS.values())})::text
        from settled_forecasts
        where forecaster = ? and basis = ?
        order by match_date, kickoff_at nulls first, match_id
        """,
        [record.forecaster, record.basis],
    )
    index: list[list[tuple[str, str, int]]] = []
    while rows := result.fetchmany(CHUNK_ROWS):
        yield _script(f"{record.slug}/{len(index)}", "[" + ",\n".join(row[2] for row in rows) + "]")
        counts = Counter(row[:2] for row in rows)
        index.append([(competition, season, n) for (competition, season), n in counts.items()])
    yield _script(f"{record.slug}/index", json.dumps(index, separators=(",", ":")))


def _script(name: str, data: str) -> tuple[str, str]:
    return f"data/{name}.js", f'receiveResults("{name}", {data});\n'
