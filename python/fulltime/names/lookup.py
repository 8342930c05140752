"""The teams that someone means by "A v B"."""

import re
from difflib import get_close_matches
from itertools import product
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from fulltime.database import scalar
from fulltime.errors import UserError
from fulltime.names.spelling import abbreviates, resembles
from fulltime.readers.values.scores import parse_clubs

_TEAMS = """
    select
        spellings.name_key, team_id, team, squad, arg_max(competition, (last_date, row_count)),
        list(distinct lower(competition)), max(last_date)
    from internal.team_spellings as spellings inner join internal.team_identities using (team_id)
    group by all order by max(last_date) desc, team
"""


class Team(NamedTuple):
    key: str
    id: int
    name: str
    squad: str
    competition: str
    competitions: list[str]


def two_teams(con: Connection, text: str) -> tuple[Team, Team]:
    if not (names := parse_clubs(" ".join(text.split()))) or not all(names):
        raise UserError(f'--match {text!r} does not name two teams. Write it as "Home v Away".')
    teams = [Team(*row[:-1]) for row in con.execute(_TEAMS).fetchall()]
    candidates = _candidates(con, teams, names[0]), _candidates(con, teams, names[1])
    # Of namesakes, those of one squad are meant, the men's before others, and then those that have met.
    pairs = sorted(product(*candidates), key=_unlikeliness)
    if len(pairs) > 1 and _unlikeliness(pairs[0]) == _unlikeliness(pairs[1]):
        side = int(pairs[0][0].id == pairs[1][0].id)
        choices = " or ".join(f'"{names[side]} ({team.competition})"' for team in candidates[side])
        raise UserError(f"Several teams are called {names[side]}. Write {choices}.")
    if pairs[0][0].id == pairs[0][1].id:
        raise UserError(f"{names[0]} and {names[1]} are one team.")
    return pairs[0]


def _unlikeliness(pair: tuple[Team, Team]) -> tuple[bool, ...]:
    home, away = pair
    return home.squad != away.squad, home.squad != "men", set(home.competitions).isdisjoint(away.competitions)


def _candidates(con: Connection, teams: list[Team], name: str) -> list[Team]:
    """By any spelling that is paired with it, or by that and a competition in brackets."""
    key = scalar(con, "select internal.name_key(?)", [name])
    if found := [team for team in teams if team.key == key]:
        return found
    if (within := re.fullmatch(r"(.+?) \((.+)\)", name)) and (
        found := [
            team for team in _candidates(con, teams, within[1]) if within[2].lower() in team.competitions
        ]
    ):
        return found
    names = {team.key: team.name for team in reversed(teams)}
    close = get_close_matches(key, names, n=50, cutoff=0.4)
    alike = sorted({*close, *(k for k in names if abbreviates(key, k))}, key=[*close, *names].index)
    alike.sort(key=lambda other: (not abbreviates(key, other), not resembles(key, other)))
    keys = alike or get_close_matches(key, names, cutoff=0)
    nearest = list(dict.fromkeys(names[other] for other in keys))[:5]
    raise UserError(f"No team is called {name}. The nearest names are: {', '.join(nearest) or 'none'}.")
