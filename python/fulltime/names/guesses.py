"""Refusing to name a forecaster after a file where that would join two people, or split one."""

import calendar
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from fulltime.errors import UserError
from fulltime.ledger import RETRACTED
from fulltime.ledger.append import Load
from fulltime.readers import FileInfo, Input

_PERIOD_WORDS = "week wk w gameweek gw round rd r matchday md day spieltag jornada month season copy"
_PERIODS = set(_PERIOD_WORDS.split())
_MONTHS = set(map(str.lower, (*calendar.month_name, *calendar.month_abbr)))
_NOBODY = {"my", "pick", "picks", "tip", "tips", "predictions", "preds", "forecast", "forecasts", "data"}

# Standing loads whose forecasts go by the name of their file.
_EARLIER = f"""
    select load_id, file_name, path_sha256 from (
        select *, parse_filename(file_name, true) as forecaster from ledger.loads
        where layout like '%forecasts%' and not contains(options, '"forecaster"')
            and load_id not in {RETRACTED}
    )
    semi join ledger.forecasts using (load_id, forecaster)
"""
_SHARED_MATCHES = """
    with said as (
        select *, (prob_home, prob_draw, pick_outcome, pick_home_goals, pick_away_goals) as forecast
        from ledger.forecasts where load_id in ($1, $2)
    )
    select count(*) > 0, count(*) filter (where one.forecast != other.forecast) > 0
    from (from said where load_id = $1) as one
    inner join (from said where load_id = $2) as other using (home_team, away_team, kickoff_date)
"""


@dataclass(frozen=True)
class _Guess:
    load_id: int
    file_name: str
    path_sha256: str | None
    folder: Path | None = None  # known only for the files being loaded

    @property
    def name(self) -> str:
        return Path(self.file_name).stem.casefold()


def check_guesses(con: Connection, files: Sequence[tuple[Input, Load, FileInfo]]) -> None:
    """The new loads' rows must be in the ledger, not yet folded."""
    new = [
        _Guess(load.load_id, str(load.file_name), load.path_sha256, given.place.absolute().parent)
        for given, load, info in files
        if info.guessed_forecaster
    ]
    alike: dict[tuple[str, ...], list[_Guess]] = defaultdict(list)
    for earlier in con.execute(_EARLIER).fetchall() if new else []:
        alike[_lasting_words(_Guess(*earlier).name)].append(_Guess(*earlier))
    for guess in new:
        others = alike[_lasting_words(guess.name)]
        if others and all(other.path_sha256 != guess.path_sha256 for other in others):
            _check_pair(con, next((other for other in others if other.name == guess.name), others[-1]), guess)
        others.append(guess)


def _check_pair(con: Connection, one: _Guess, other: _Guess) -> None:
    [(share_matches, differ)] = con.execute(_SHARED_MATCHES, [one.load_id, other.load_id]).fetchall()
    if one.name != other.name:
        # player1 and player2, or Jan and May, forecast the same matches. week1 and week2 may, and are one.
        is_wrong = not share_matches or not (_PERIODS | _NOBODY).isdisjoint(_words(other.name))
    elif one.folder and other.folder:
        # week1/ann.csv and week2/ann.csv are one person.
        is_wrong = _lasting_words(str(one.folder)) != _lasting_words(str(other.folder))
    else:
        is_wrong = differ or _NOBODY.issuperset(_lasting_words(other.name))
    if is_wrong:
        first = one.file_name if one.folder else f"{one.file_name} (load {one.load_id}, from another path)"
        raise UserError(
            f"Nothing was loaded: {first} and {other.file_name} name no forecaster, and their file names "
            f"would make them {'one forecaster' if one.name == other.name else 'two forecasters'}. "
            "Load each person's files with --forecaster NAME, or add that column."
        )


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.casefold())


def _lasting_words(text: str) -> tuple[str, ...]:
    """What is left of a name without whatever changes from week to week."""
    return tuple(word for word in _words(text) if word not in _PERIODS | _MONTHS)
