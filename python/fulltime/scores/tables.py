"""A league table with its forecast, for the terminal and the site."""

from difflib import get_close_matches
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection as Connection

from fulltime.database import Row, fetch
from fulltime.errors import UserError
from fulltime.scores import wording

if TYPE_CHECKING:
    from pandas import DataFrame

SEASONS = """
    select seasons.*, competition_name, country, tier, is_cup
    from seasons inner join competitions using (competition)
"""
# Of two current seasons, the earlier is the one being played.
LATEST_FIRST = "is_current desc, case when is_current then first_date end, first_date desc"
TABLE = """
    select
        competition, season, team_id, position, standings.team, standings.played, won, drawn, lost, goals_for,
        goals_against, goal_difference, points, expected_points, points_low, points_high, prob_first,
        prob_top_four, prob_last_three, made_at, forecasts.played != standings.played as is_stale
    from standings left join season_forecasts as forecasts using (competition, season, team_id)
"""
_NAMES = (
    "select unnest([competition, competition_name] || coalesce(labels, [])), competition from competitions"
)


def league_table(con: Connection, competition: str, season: str | None) -> DataFrame:
    from pandas import DataFrame

    from fulltime.readers.values.days import season_name

    code = _competition(con, competition)
    seasons = fetch(con, f"{SEASONS} where competition = $code order by {LATEST_FIRST}", code=code)
    wanted = [row for row in seasons if season is None or row["season"] == season_name(str(season))]
    if not wanted:
        known = ", ".join(sorted((row["season"] for row in seasons), reverse=True)[:8]) or "none"
        raise UserError(f"{code} has no season {season}. Its latest are: {known}.")
    query = f"{TABLE} where competition = $code and season = $season order by position"
    rows = fetch(con, query, code=code, season=wanted[0]["season"])
    names = list(rows[0])
    shown = names[
        names.index("position") : names.index("made_at" if rows[0]["made_at"] else "expected_points")
    ]
    frame = DataFrame(rows, columns=shown)
    frame.attrs["notes"] = [f"{wanted[0]['competition_name']} {wanted[0]['season']}. {note(wanted[0], rows)}"]
    return frame


def note(season: Row, rows: list[Row], is_for_owner: bool = True) -> str:
    """What a reader of this table should know."""
    advice = " `fulltime predict` brings it up to date." * is_for_owner
    if season["reason"]:
        state = f"There is no forecast, since {season['reason']}. "
    elif not season["is_forecast"]:
        state = ""
    elif made_at := rows[0]["made_at"]:
        state = f"{wording.matches(season['remaining'])} to play, as forecast on {made_at:%Y-%m-%d}. "
        if any(row["is_stale"] is not False for row in rows):
            state += f"The forecast does not know the latest results.{advice} "
    else:
        state = (
            "It has not been forecast yet. " + "Run `fulltime retrain` or `fulltime predict`. " * is_for_owner
        )
    return state + wording.TABLE_RULES


def _competition(con: Connection, name: str) -> str:
    known = {label.casefold(): code for label, code in con.execute(_NAMES).fetchall()}
    known |= {code.casefold(): code for code in known.values()}
    if (key := name.strip().casefold()) in known:
        return known[key]
    nearest = [label for label in known if key in label] + get_close_matches(key, known, n=8, cutoff=0)
    codes = list(dict.fromkeys(map(known.__getitem__, nearest)))[:5]
    titles = dict(con.execute("select competition, competition_name from competitions").fetchall())
    choices = ", ".join(code if titles[code] == code else f"{code} ({titles[code]})" for code in codes)
    raise UserError(f"No competition is called {name}. The nearest are: {choices or 'none'}.")
