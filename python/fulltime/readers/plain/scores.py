"""A match's goals, status and score period, from whichever columns a file uses for them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fulltime.readers.cells import Cells, Columns
from fulltime.readers.values.numbers import Floats
from fulltime.readers.values.scores import parse_bare_score, parse_flag, parse_score, parse_status
from fulltime.readers.values.text import Mask, as_mask, equals, is_blank, map_distinct, matches
from fulltime.readers.words import key

GOAL_PAIR = pa.struct([("home", pa.float64()), ("away", pa.float64())])
_SCORE = pa.struct([*GOAL_PAIR, ("status", pa.string()), ("period", pa.string())])
_STATUS_PROBLEM = "is not scheduled, finished, postponed, abandoned, awarded or cancelled"
_MARKS = {"P": "postponed", "A": "abandoned", "C": "cancelled"}  # P-P, split over two columns


def scores(cells: Cells, remarks: pa.Array, score_columns: tuple[str, ...] = ("score",)) -> Columns:
    """`remarks` is what the table's other columns say of each row."""
    status = cells.parsed("status", parse_status, pa.string(), _STATUS_PROBLEM)
    mark = map_distinct(cells.raw("home_goals"), _status_in_goals, pa.string())
    goals = np.array([cells.goals(name, as_mask(mark.is_valid())) for name in ("home_goals", "away_goals")])
    period = cells.label("score_period")
    for name in filter(cells.names.__contains__, score_columns):
        cell = cells.parsed(name, parse_score, _SCORE, "is not a score such as 2-1")
        in_cell, cell_period = goal_pairs(cell), pc.struct_field(cell, "period")
        if name == "score":
            disagrees = (np.abs(in_cell - goals) > 0).any(axis=0) & ~as_mask(cell_period.is_valid())
            cells.reject(disagrees, name, "disagrees with the goals columns")
        is_used = np.isnan(goals).all(axis=0) | as_mask(cell_period.is_valid())
        goals = np.where(is_used, in_cell, goals)
        mark, period = pc.coalesce(mark, pc.struct_field(cell, "status")), pc.coalesce(period, cell_period)
    has_goals = (goals > 0).any(axis=0)
    # 'post' is short for postponed, unless such rows have goals: then it is the time after 'pre'.
    if (has_goals & (is_post := matches(cells.raw("status"), "(?i)^post$"))).any():
        status = pc.if_else(is_post, "finished", status)
    # A note may tell of an earlier date, so it calls off only a match that has no goals.
    is_noted = equals(remarks, "awarded", "abandoned", "cancelled", "in play")
    is_noted |= equals(remarks, "postponed", "scheduled") & ~has_goals & ~equals(status, "finished")
    mark = pc.coalesce(mark, pc.if_else(is_noted, remarks, None))
    is_vague = equals(status, "finished", "scheduled")
    status = pc.if_else(is_vague, pc.coalesce(mark, status), pc.coalesce(status, mark))

    went_on = equals(status, "extra time") | equals(remarks, "extra time")
    goals, period = _after_90_minutes(cells, goals, period, went_on, equals(remarks, "shootout"))
    # Feeds show 0-0 before kickoff, and the running score during play.
    is_unfinished = equals(status, "in play") | (equals(status, "scheduled") & (goals == 0).all(axis=0))
    cells.note(is_unfinished & ~np.isnan(goals[0]), "scores of unfinished matches")
    goals[:, is_unfinished] = np.nan
    status = pc.if_else(
        is_unfinished, "scheduled", pc.if_else(equals(status, "extra time"), "finished", status)
    )
    is_in_doubt = equals(remarks, "doubt", "postponed", "scheduled") & ~is_noted
    period = pc.coalesce(
        pc.if_else(equals(remarks, "regular"), "regular", period), pc.if_else(is_in_doubt, "uncertain", None)
    )
    period = pc.if_else(np.isnan(goals[0]), None, period)
    return {"home_goals": goals[0], "away_goals": goals[1], "status": status, "score_period": period}


def goal_pairs(pairs: pa.Array) -> Floats:
    return np.array([side.to_numpy(zero_copy_only=False) for side in pairs.flatten()[:2]])


def _status_in_goals(text: str) -> str | None:
    return _MARKS.get(text.upper()) or parse_status(text)


def _after_90_minutes(
    cells: Cells, goals: Floats, period: pa.Array, went_on: Mask, had_shootout: Mask
) -> tuple[Floats, pa.Array]:
    """Use the columns about extra time, if there are any, to say what the score covers."""
    is_regular = equals(period, "regular")
    has_extra, has_penalties = (
        as_mask(map_distinct(cells.raw(name), _says_yes, pa.bool_())) for name in ("extra_time", "penalties")
    )
    has_penalties = has_penalties | had_shootout
    went_on = went_on | has_extra | has_penalties
    if cells.names & {"extra_time", "home_goals_extra"}:
        extra = np.array([cells.goals(f"{side}_goals_extra") for side in ("home", "away")])
        in_cell = goal_pairs(map_distinct(cells.raw("extra_time"), parse_bare_score, GOAL_PAIR))
        extra = np.where(np.isnan(extra), in_cell, extra)
        went_on = went_on | (extra.sum(axis=0) > 0)
        # Only a higher score is certainly a later one. A lower one may be the extra goals alone.
        is_later = (extra > goals).any(axis=0)
        # Side by side, 'FT' and 'AET' name the two scores, even where they are the same.
        is_later |= key(cells.header("score")).startswith(("ft", "fulltime")) and "aet" in key(
            cells.header("extra_time")
        )
        is_regular |= (extra >= goals).all(axis=0) & is_later
    if "home_goals_90" in cells.names:
        regular = np.array([cells.goals(f"{side}_goals_90") for side in ("home", "away")])
        is_stated = ~np.isnan(regular).all(axis=0)
        is_regular |= is_stated & (went_on | (np.abs(regular - goals) > 0).any(axis=0))
        goals = np.where(is_stated, regular, goals)
    went_to = pc.if_else(has_penalties | equals(period, "shootout"), "shootout", "extra")
    period = pc.if_else(went_on & ~np.isnan(goals[0]), went_to, period)
    is_regular |= as_mask(period.is_valid()) & (goals == 0).all(axis=0)
    return goals, pc.if_else(is_regular, "regular", period)


def _says_yes(text: str) -> bool:
    return not is_blank(text) and parse_flag(text) is not False and key(text) not in ("awaygoals", "replay")
