"""A forecast of any match, scheduled or not. Nothing is stored."""

from dataclasses import replace

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection as Connection
from threadpoolctl import threadpool_limits

from fulltime import clock
from fulltime.database import fetch
from fulltime.errors import UserError
from fulltime.forecasting import ghosts
from fulltime.forecasting.backtest import explain, forecast
from fulltime.forecasting.forecasts import Forecasts
from fulltime.forecasting.history import Floats, Matches
from fulltime.forecasting.score_matrix import summarise
from fulltime.forecasting.signals import Rater
from fulltime.names.lookup import two_teams
from fulltime.scores import wording
from fulltime.training.dataset import Dataset, read_dataset
from fulltime.training.predict import usable_model

_OUTCOMES = ("home", "draw", "away")
_NEXT_FIXTURE = """
    select anchor_key, match_date, competition from matches
    where home_team_id = $home and away_team_id = $away and status = 'scheduled'
        and (deadline_at > $now or is_sample) and (is_neutral or not $is_neutral)
    order by match_date limit 1
"""
_FORM = """
    select
        matches_played, points as form_points,
        goals_for as form_goals_for, goals_against as form_goals_against
    from internal.team_form where team_id = $team order by match_date desc limit 1
"""
_MEETINGS = """
    select
        meetings, draw_rate as meeting_draw_rate,
        first_team_margin * sign($away::hugeint - $home) as meeting_goal_difference
    from internal.meeting_form
    where first_team_id = least($home, $away) and second_team_id = greatest($home, $away)
    order by match_date desc limit 1
"""


def predict_match(con: Connection, text: str, is_neutral: bool, is_explained: bool) -> pd.DataFrame:
    model, (home, away) = usable_model(con), two_teams(con, text)
    dataset, title = read_dataset(con), f"{home.name} v {away.name}"
    fixtures = fetch(con, _NEXT_FIXTURE, home=home.id, away=away.id, now=clock.now(), is_neutral=is_neutral)
    if fixtures:
        matches, [row] = dataset.matches, np.flatnonzero(dataset.anchor_keys == fixtures[0]["anchor_key"])
        note = f"{title}, the fixture of {fixtures[0]['match_date']} in {fixtures[0]['competition']}."
    else:
        matches, (_, [row]) = ghosts.joined(
            dataset.matches, _unscheduled(con, dataset, home.id, away.id, is_neutral)
        )
        note = f"{title}, {'on neutral ground' if is_neutral else f'at {home.name}'}, on the latest ratings."
    with threadpool_limits(1):
        rater, wanted = Rater(matches), np.arange(len(matches)) == row
        if not rater.places.is_linked[row]:
            raise UserError(f"{title} gets no forecast. {wording.UNLINKED}")
        known, fixture = rater.signals(wanted), matches.take(wanted)
    if is_explained:
        frame = _steps(explain(fixture, known, model.learners))
    else:
        made = forecast(fixture, known, {}, model.learners)
        frame = pd.DataFrame([{"forecaster": name, **_summary(made[name])} for name in reversed(made)])
    frame.attrs["notes"] = [f"{note} Nothing is recorded."]
    return frame


def _unscheduled(con: Connection, dataset: Dataset, home: int, away: int, is_neutral: bool) -> Matches:
    """In their league if they share one, and otherwise in none."""
    matches, clubs = dataset.matches, pd.Index(dataset.team_ids).get_indexer([home, away])
    if (clubs < 0).any():
        raise UserError(f"One of the two has no result loaded. {wording.UNLINKED}")
    in_league = [np.flatnonzero((matches.clubs == club).any(axis=1) & ~matches.is_cup) for club in clubs]
    last = [rows[matches.is_played[rows]][-1:] for rows in in_league]
    if all(map(len, last)) and matches.competition[last[0]] == matches.competition[last[1]]:
        ghost = ghosts.in_leagues(matches, clubs[None], np.maximum(*last))
    else:
        ghost = ghosts.in_no_league(matches, clubs[None])
    form = [fetch(con, _FORM, team=team) for team in (home, away)]
    known = (
        {name: np.array([[side[0][name] for side in form]], float) for name in form[0][0]}
        if all(form)
        else {}
    )
    for met in fetch(con, _MEETINGS, home=home, away=away):
        known |= {name: np.array([value], float) for name, value in met.items()}
    return replace(ghost, is_neutral=np.array([is_neutral]), **known)


def _summary(made: Forecasts) -> dict[str, object]:
    row: dict[str, object] = {
        f"prob_{name}": prob for name, prob in zip(_OUTCOMES, made.probs[0], strict=True)
    }
    if made.rates is not None and made.confidence is not None:
        scores = summarise(made.matrix())
        row["pick"] = "{}-{}".format(*scores.likeliest[0, 0])
        row["expected_home_goals"], row["expected_away_goals"] = scores.expected_goals[0]
        row["confidence"] = made.confidence[0]
    return row


def _steps(steps: list[tuple[str, Floats]]) -> pd.DataFrame:
    """The first change is the starting forecast, so that the changes add up to the last row."""
    probs = np.array([values for _, values in steps])
    changes = np.diff(probs, axis=0, prepend=0)
    frame = pd.DataFrame({"step": [name for name, _ in steps]})
    frame[[f"change_{name}" for name in _OUTCOMES]] = changes
    frame[[f"prob_{name}" for name in _OUTCOMES]] = probs
    return frame[np.abs(changes).max(axis=1) > 1e-12].reset_index(drop=True)
