"""The forecast columns of a plain table."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fulltime.readers.cells import Cells, Columns, Rows
from fulltime.readers.clubs_and_times import made_at
from fulltime.readers.headers import PICKS, PROBABILITIES, is_second_letter, usual_meaning
from fulltime.readers.plain import tips
from fulltime.readers.plain.scores import GOAL_PAIR, goal_pairs
from fulltime.readers.rows import FORECASTS
from fulltime.readers.values.days import season_name
from fulltime.readers.values.numbers import (
    Floats,
    adds_up,
    decimal_odds,
    from_american,
    from_percentage,
    is_valid_book,
    numbers,
)
from fulltime.readers.values.scores import parse_bare_score
from fulltime.readers.values.text import Mask, as_mask, has_value, is_given, map_distinct, seasons, tidy

_NOT_A_TIP = "is not 1/X/2, H/D/A, a score or one of the two clubs"


def forecasts(cells: Cells, match: Columns, is_optional: bool) -> list[Rows]:
    """Nothing if the file has no forecast columns. If `is_optional`, a row may leave them empty."""
    if players := _named(cells, tips.PLAYER):
        columns = match | _details(cells)
        whose = {name: _repeated(cells, tips.player(cells.header(name))) for name in players}
        return list(_sheet(cells, {name: columns | {"forecaster": whose[name]} for name in players}))
    if cells.names.isdisjoint(PROBABILITIES + PICKS):
        return []
    chances = probabilities(cells)
    columns = {**match, **chances, **_details(cells), "forecaster": _forecaster(cells)}
    is_picks_only = PROBABILITIES[0] not in cells.names
    # In a league, one player's slip must not keep the others' tips off the record.
    is_league = is_picks_only and "forecaster" in cells.names and len(columns["forecaster"].unique()) > 1
    picks = _picks(cells, columns, is_league)
    has_forecast = picks.is_given | ~np.isnan([*chances.values()]).all(axis=0)
    if is_picks_only and has_forecast.any():
        is_named = has_value(cells.raw("forecaster")) | (not is_optional)
        is_blank = ~has_forecast & ~picks.is_unreadable & is_given(columns["away_team"])
        cells.set_aside(is_blank & is_named, "", columns["forecaster"], "is blank")
        has_forecast |= ~is_given(columns["away_team"]) & (not is_optional)
        is_optional = True
    return [Rows(FORECASTS, columns | _as_columns(picks), has_forecast if is_optional else None)]


def form_forecasts(cells: Cells, labels: Columns) -> list[Rows]:
    """A row for each player, and a column for each match."""
    names = _forecaster(cells)
    is_heading = as_mask(map_distinct(names, _is_heading, pa.bool_()))
    cells.leave_out(is_heading, "rows that are no player's")
    columns = labels | _details(cells) | {"forecaster": names}
    fixtures = {name: tips.fixture(cells.header(name)) or ("", "") for name in _named(cells, tips.MATCH)}
    sheet = {
        name: columns | {"home_team": _repeated(cells, home), "away_team": _repeated(cells, away)}
        for name, (home, away) in fixtures.items()
    }
    return list(_sheet(cells, sheet, is_form=True))


def _is_heading(name: str) -> bool:
    """The organiser's row of results or dates."""
    return (usual_meaning(name.removesuffix("s")) or ("",))[0] in ("score", "kickoff", "time")


def _named(cells: Cells, prefix: str) -> list[str]:
    positions = cells.parts[0].layout.positions
    return sorted((name for name in positions if name.startswith(prefix)), key=positions.__getitem__)


def _repeated(cells: Cells, text: str) -> pa.Array:
    return pa.repeat(text, cells.size)


def _sheet(cells: Cells, sheet: dict[str, Columns], is_form: bool = False) -> Iterator[Rows]:
    """The forecasts in each column of tips, given everything else about them."""
    found = {name: tips.read(cells.raw(name), sheet[name], _is_lettered(cells)) for name in sheet}
    # A match that nobody has tipped is still to be filled in.
    is_open = np.any([picks.is_given for picks in found.values()], axis=0)
    cells.note(~is_open & (not is_form), "matches with no tips")
    for name, picks in found.items():
        whose = sheet[name]["forecaster"]
        match = f"for {cells.header(name)[:100]} " if is_form else ""
        cells.set_aside(picks.is_unreadable, name, whose, match + _NOT_A_TIP)
        is_due = picks.is_given.any() if is_form else is_open
        cells.set_aside(is_due & ~picks.is_given & ~picks.is_unreadable, "", whose, match + "is blank")
        yield Rows(FORECASTS, sheet[name] | _as_columns(picks), picks.is_given)


def _as_columns(picks: tips.Tips) -> Columns:
    return {
        "pick_outcome": picks.outcome,
        "pick_home_goals": picks.score[0],
        "pick_away_goals": picks.score[1],
    }


def _details(cells: Cells) -> Columns:
    columns = {
        **made_at(cells),
        "confidence": _confidence(cells),
        "model_version": cells.label("model_version"),
        "is_two_way": np.zeros(cells.size, bool),
    }
    if cells.names.isdisjoint(("kickoff", "made_at")):
        season = map_distinct(seasons(cells.label("season", cells.options.season)), season_name, pa.string())
        columns |= {"is_dateless": np.ones(cells.size, bool), "season": season}
    return columns


def probabilities(cells: Cells) -> Columns:
    """Fractions, from fractions, percentages or odds."""
    columns = []
    for name in PROBABILITIES:
        column, is_unreadable = decimal_odds(cells.raw(name))
        cells.reject(is_unreadable, name, "is not a probability such as 0.45 or 45%")
        columns.append(column)
    values = from_american(np.array(columns))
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


def _picks(cells: Cells, columns: Columns, is_league: bool) -> tips.Tips:
    """From any of the pick columns. A bad one refuses its row, but in a league it costs only that tip."""
    is_unreadable = np.zeros(cells.size, bool)

    def refuse(rows: Mask, name: str, problem: str) -> None:
        if is_league and not rows.all():
            cells.set_aside(rows & ~is_unreadable, name, columns["forecaster"], problem)
            is_unreadable[rows] = True
        else:
            cells.reject(rows, name, problem)

    score = np.array([numbers(cells.raw(name))[0] for name in PICKS[:2]])
    for name, goals in zip(PICKS[:2], score, strict=True):
        is_whole = (goals % 1 == 0) & (np.abs(goals) < 2**30)
        refuse(~is_whole & has_value(cells.raw(name)), name, "is not a whole number of goals")
    if is_league and "pick_home_goals" in cells.names:
        refuse(np.isnan(score).sum(axis=0) == 1, "pick_home_goals", "has only one side's goals")
    if "pick_score" in cells.names:
        in_cell = map_distinct(cells.raw("pick_score"), parse_bare_score, GOAL_PAIR)
        refuse(
            ~is_given(in_cell) & has_value(cells.raw("pick_score")),
            "pick_score",
            "is not a score such as 2-1",
        )
        score = np.where(np.isnan(score).all(axis=0), goal_pairs(in_cell), score)
    # A column headed 'Tip' may hold outcomes, scores or the winner's name.
    any_tip = tips.read(cells.raw("pick_outcome"), columns, _is_lettered(cells))
    refuse(any_tip.is_unreadable, "pick_outcome", _NOT_A_TIP)
    score = np.where(np.isnan(score).all(axis=0), any_tip.score, score)
    score[:, is_unreadable | cells.is_rejected] = np.nan
    return tips.Tips(pc.if_else(is_unreadable, None, any_tip.outcome), score, is_unreadable)


def _is_lettered(cells: Cells) -> bool:
    return is_second_letter(cells.header("away_team"))


def _confidence(cells: Cells) -> Floats:
    """From 0 to 100, also where the column holds fractions or percentages."""
    values, is_unreadable = numbers(cells.raw("confidence"))
    cells.note(is_unreadable, "confidences that are not numbers")
    are_fractions = not (values > 1).any() and ((values > 0) & (values < 1)).any()
    return (values * 100).round(10) if are_fractions else values
