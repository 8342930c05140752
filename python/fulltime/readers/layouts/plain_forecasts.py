"""The forecast columns of a plain table."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fulltime.readers.cells import Cells, Columns, Rows
from fulltime.readers.clubs_and_times import made_at
from fulltime.readers.headers import PICKS, PROBABILITIES
from fulltime.readers.layouts.plain_scores import GOAL_PAIR, goal_pairs
from fulltime.readers.rows import FORECASTS
from fulltime.readers.values.numbers import (
    Floats,
    adds_up,
    decimal_odds,
    from_percentage,
    is_valid_book,
    numbers,
)
from fulltime.readers.values.scores import parse_bare_score, parse_outcome
from fulltime.readers.values.text import is_given, map_distinct, tidy


def forecasts(cells: Cells, match: Columns, is_optional: bool) -> list[Rows]:
    """Nothing if the file has no forecast columns. If `is_optional`, a row may leave them empty."""
    if cells.names.isdisjoint(PROBABILITIES + PICKS):
        return []
    chances = probabilities(cells)
    outcome, score = _picks(cells, match)
    has_forecast = is_given(outcome) | ~np.isnan([*chances.values(), *score]).all(axis=0)
    columns = {
        **match,
        **chances,
        "forecaster": _forecaster(cells),
        **made_at(cells),
        "pick_home_goals": score[0],
        "pick_away_goals": score[1],
        "pick_outcome": outcome,
        "confidence": _confidence(cells),
        "model_version": cells.label("model_version"),
        "is_two_way": np.zeros(cells.size, bool),
    }
    return [Rows(FORECASTS, columns, has_forecast if is_optional else None)]


def probabilities(cells: Cells) -> Columns:
    """Fractions, from fractions, percentages or odds."""
    columns = []
    for name in PROBABILITIES:
        column, is_unreadable = decimal_odds(cells.raw(name))
        cells.reject(is_unreadable, name, "is not a probability such as 0.45 or 45%")
        columns.append(column)
    values = np.array(columns)
    total = values.sum(axis=0)
    is_book, is_whole = is_valid_book(values), adds_up(values)
    # Most rows decide, or 2/3/5 mistyped among percentages would pass as odds.
    if (is_book & ~is_whole).sum() > (is_whole & ~is_book).sum():
        cells.reject(~is_book & ~np.isnan(total), PROBABILITIES[0], "is not part of three valid decimal odds")
        inverse = 1 / np.where(values > 0, values, np.nan)
        values = np.where(np.isnan(total), inverse, inverse / inverse.sum(axis=0))
    elif (is_percentage := np.nansum(values, axis=0) > 3).any():
        values = np.where(is_percentage, from_percentage(values), values)
    return dict(zip(PROBABILITIES, values, strict=True))


def _forecaster(cells: Cells) -> pa.Array:
    """The column, else the option. A file with neither is named after itself; a frame has no name."""
    names = cells.name("forecaster")
    if cells.options.forecaster:
        return names.fill_null(tidy(cells.options.forecaster))
    given = cells.parts[0].given
    if "forecaster" in cells.names or given.stands_for:
        return names
    cells.parts[0].info.guessed_forecaster = tidy(given.path.stem)
    return names.fill_null(tidy(given.path.stem))


def _picks(cells: Cells, match: Columns) -> tuple[pa.Array, Floats]:
    score = np.array([cells.goals("pick_home_goals"), cells.goals("pick_away_goals")])
    outcome = pa.nulls(cells.size, pa.string())
    if "pick_score" in cells.names:
        in_cell = cells.parsed("pick_score", parse_bare_score, GOAL_PAIR, "is not a score such as 2-1")
        score = np.where(np.isnan(score).all(axis=0), goal_pairs(in_cell), score)
    if "pick_outcome" in cells.names:
        # A column headed 'Tip' may hold outcomes, scores or the winner's name.
        pick = cells.label("pick_outcome")
        outcome = map_distinct(pick, parse_outcome, pa.string())
        if outcome.null_count > pick.null_count:
            in_cell = map_distinct(pick, parse_bare_score, GOAL_PAIR)
            score = np.where(np.isnan(score).all(axis=0), goal_pairs(in_cell), score)
            winner = pc.replace_substring_regex(pc.utf8_lower(pick), " (to win|wins?)$", "")
            for side in ("home", "away"):
                is_named = pc.equal(winner, pc.utf8_lower(match[f"{side}_team"])).fill_null(False)
                outcome = pc.if_else(is_named, side, outcome)
            is_unreadable = is_given(pick) & ~is_given(outcome) & ~is_given(in_cell)
            cells.reject(
                is_unreadable, "pick_outcome", "is not 1/X/2, H/D/A, a score or one of the two clubs"
            )
    return outcome, score


def _confidence(cells: Cells) -> Floats:
    """From 0 to 100, also where the column holds fractions or percentages."""
    values, is_unreadable = numbers(cells.raw("confidence"))
    cells.note(is_unreadable, "confidences that are not numbers")
    are_fractions = not (values > 1).any() and ((values > 0) & (values < 1)).any()
    return (values * 100).round(10) if are_fractions else values
