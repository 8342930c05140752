"""Which column of a plain table is which: by its header, and by its values where that is not enough."""

from collections.abc import Collection, Mapping

import numpy as np

from fulltime.errors import UserError
from fulltime.readers import ReadOptions
from fulltime.readers.grid import Grid
from fulltime.readers.headers import (
    CHOSEN,
    IGNORE,
    LOOSE,
    OWN,
    PICKS,
    PROBABILITIES,
    TIPS,
    USUAL,
    VAGUE,
    WINS,
    meanings,
)
from fulltime.readers.plain import evidence, tips
from fulltime.readers.rows import MARKETS
from fulltime.readers.values.numbers import Floats, is_valid_book
from fulltime.readers.words import key

Candidates = dict[int, tuple[str, int]]  # position -> our name, and the rank of its spelling

FORECAST_VALUES = PROBABILITIES + PICKS
SCORES = ("home_goals", "home_goals_90", "score")
_FORECAST_DETAILS = ("forecaster", "made_at", "confidence", "model_version")
_CLUBS = ("match", "home_team", "away_team")
_TOGETHER = (
    ("home_team", "away_team"),
    ("home_goals", "away_goals"),
    ("home_goals_90", "away_goals_90"),
    ("pick_home_goals", "pick_away_goals"),
    PROBABILITIES,
)
_PREDICTED = ("pred", "predicted", "model")


class NotATableError(UserError):
    """The header names no clubs. In a workbook, that is a sheet of something else."""


def has_forecasts(names: Collection[str]) -> bool:
    return any(name in FORECAST_VALUES or name.startswith(TIPS) for name in names)


def find_columns(grid: Grid, options: ReadOptions) -> dict[str, int]:
    candidates = _candidates(grid, options)
    if _names(candidates).isdisjoint(_CLUBS):
        return _form_columns(grid, candidates, options)
    candidates |= _player_columns(grid, candidates)
    if not has_forecasts(_names(candidates)):
        _without_forecast_columns(candidates, grid, options)
    found = _choose(candidates, grid)
    if "home_team" in found and "away_team" in found:
        found.pop("match", None)
    _check_complete(found, grid)
    if "prob_home" not in found:
        _check_no_unread_probabilities(grid, candidates)
    if "kickoff" not in found and "made_at" not in found:
        _check_may_be_dateless(grid, candidates, found)
    return found


def added_forecasts(grid: Grid, options: ReadOptions, taken: Mapping[str, int]) -> dict[str, int]:
    """The forecast columns that someone added to a publisher's file."""
    theirs = {position for name, position in taken.items() if name not in ("PH", "PD", "PA")}
    candidates = {
        position: found
        for position, found in meanings(grid.header, options).items()
        if position not in theirs and found[0] in FORECAST_VALUES + _FORECAST_DETAILS
    }
    # PH, PD and PA are Pinnacle's prices on the site, and probabilities to everyone else.
    if "PH" in taken and not evidence.are_probabilities(
        evidence.values(grid, *map(taken.get, ("PH", "PD", "PA")))
    ):
        candidates = {p: found for p, found in candidates.items() if p not in taken.values()}
    if not has_forecasts(_names(candidates)):
        return {}
    columns = _choose(candidates, grid)
    _check_complete(columns, grid)
    return columns


def _names(candidates: Candidates) -> set[str]:
    return {name for name, _ in candidates.values()}


def _best(candidates: Candidates) -> dict[str, int]:
    ranked = sorted(candidates, key=lambda position: (candidates[position][1], position), reverse=True)
    return {candidates[position][0]: position for position in ranked}


def _candidates(grid: Grid, options: ReadOptions) -> Candidates:
    candidates = {}
    for position, (usual, rank) in meanings(grid.header, options).items():
        if name := usual if rank == CHOSEN else evidence.meaning_by_values(usual, rank, grid, position):
            candidates[position] = (name, rank if name == usual else VAGUE + 1 if usual == "day" else USUAL)
    candidates |= _bare_outcomes(grid, candidates)
    candidates |= _moment_beside_day(grid, candidates)
    false_friends = _false_friends(grid, candidates) + _results_as_forecasts(grid, candidates, options)
    return {p: found for p, found in candidates.items() if found[1] == CHOSEN or p not in false_friends}


def _moment_beside_day(grid: Grid, candidates: Candidates) -> Candidates:
    """The marts give both `match_date` and `kickoff_at`, which is empty where only the day is known."""
    kickoffs = {key(grid.header[p]): p for p, found in candidates.items() if found == ("kickoff", USUAL)}
    return (
        {kickoffs["kickoffat"]: ("kickoff_at", USUAL)}
        if "kickoffat" in kickoffs and len(kickoffs) > 1
        else {}
    )


def _false_friends(grid: Grid, candidates: Candidates) -> list[int]:
    """Columns that are headed like ours, but that the rest of the table shows to mean something else."""
    keys = [key(header) for header in grid.header]
    picks = [p for p, (name, rank) in candidates.items() if name in PICKS[:2] and rank > OWN]
    found = picks if (evidence.values(grid, *picks) % 1 > 0).any() else []  # a model's expected goals
    if not {"city", "venue", "stadium", "neutral"}.isdisjoint(keys):  # the host country, not the league's
        found += [p for p, name in enumerate(keys) if name == "country"]
    if "fthg" not in keys:  # shots in football-data's files, but scores in some others
        found += [p for p, name in enumerate(keys) if name in ("hs", "as")]
    return found


def _results_as_forecasts(grid: Grid, candidates: Candidates, options: ReadOptions) -> list[int]:
    """0 and 1 under 'home_win', 'draw' and 'away_win', or a column '1X2', may only repeat the result."""
    best = _best(candidates)
    margin = np.sign(-np.diff(evidence.goals(grid, best), axis=0)[0])

    def repeats_result(said: Floats) -> bool:
        # Not always exactly: a result may count extra time where the score does not.
        agrees = (said == margin)[~np.isnan(said + margin)]
        return agrees.mean() >= 0.9 if len(agrees) else False

    found = []
    three = [p for p, (name, rank) in candidates.items() if name in PROBABILITIES and rank == LOOSE]
    if len(three) == 3 and not key(grid.header[three[0]]).startswith(_PREDICTED):
        flags = evidence.values(grid, *sorted(three, key=lambda p: PROBABILITIES.index(candidates[p][0])))
        is_someones = "forecaster" in best or options.forecaster
        are_flags = np.isin(flags[~np.isnan(flags)], (0, 1)).all()
        is_doubtful = (
            repeats_result(np.where(flags.any(axis=0), flags[0] - flags[2], np.nan)) or not is_someones
        )
        found += three if are_flags and is_doubtful else []
    for position, (name, _) in candidates.items():
        if name == "pick_outcome" and key(grid.header[position]) in ("1x2", "1n2", "toto", "tendenz"):
            said = tips.margins(tips.read(grid.top(position), evidence.clubs(grid, best)))
            found += [position] if repeats_result(said) else []
    return found


def _bare_outcomes(grid: Grid, candidates: Candidates) -> Candidates:
    """Three numeric columns headed Home, Draw, Away or 1, X, 2: probabilities, or a bookmaker's odds."""
    keys = [key(header) for header in grid.header]
    positions = []
    for spellings in WINS:
        free = [
            position
            for position, name in enumerate(keys)
            if any(name.removeprefix(prefix) in spellings for prefix in _PREDICTED)
            and candidates.get(position, ("", OWN))[1] != CHOSEN
        ]
        numeric = [p for p in free if not np.isnan(evidence.values(grid, p)).all()]
        if len(numeric) != 1:
            return {}
        positions += numeric
    is_book = is_valid_book(evidence.values(grid, *positions)).mean() > 0.5
    names = MARKETS["odds"] if is_book else PROBABILITIES
    return {position: (name, LOOSE) for position, name in zip(positions, names, strict=True)}


def _player_columns(grid: Grid, candidates: Candidates) -> Candidates:
    players = [position for position, (name, _) in candidates.items() if name == TIPS]
    if not any(name in FORECAST_VALUES for name in _names(candidates)):
        best = _best(candidates)
        players += tips.player_columns(
            grid, candidates, evidence.clubs(grid, best), evidence.goals(grid, best)
        )
    return {position: (f"{tips.PLAYER} {position}", USUAL) for position in players}


def _form_columns(grid: Grid, candidates: Candidates, options: ReadOptions) -> dict[str, int]:
    """A row for each player and a column for each match, as a form's answers are exported."""
    if not (matches := tips.match_columns(grid, candidates)):
        raise NotATableError(_missing(grid, "the clubs", "home_team"))
    # A row's one date cannot be every match's, so it is when the row was filled in.
    candidates = {p: ("made_at", VAGUE + 1) if c[0] == "kickoff" else c for p, c in candidates.items()}
    if not grid.header[0]:
        candidates.setdefault(0, ("forecaster", VAGUE + 1))
    wanted = (*_FORECAST_DETAILS, "competition", "season", "round", "timezone")
    found = _choose({p: found for p, found in candidates.items() if found[0] in wanted}, grid)
    if "forecaster" not in found and len(grid.lines) > 1 and not options.forecaster:
        raise UserError(_missing(grid, "the players' names", "forecaster"))
    return found | matches


def _without_forecast_columns(candidates: Candidates, grid: Grid, options: ReadOptions) -> None:
    """Odds are the forecast if a forecaster is named. Otherwise the file holds results or fixtures."""
    ranks = dict(sorted(candidates.values(), reverse=True))
    has_forecaster = ranks.get("forecaster", LOOSE) < LOOSE
    is_named = has_forecaster or (options.forecaster and ranks.keys().isdisjoint(SCORES))
    if "odds_home" in ranks and is_named:
        renamed = dict(zip(MARKETS["odds"], PROBABILITIES, strict=True))
        candidates.update({p: (renamed.get(name, name), rank) for p, (name, rank) in candidates.items()})
        return
    if has_forecaster:
        raise UserError(_missing(grid, "the forecasts, though one names the forecaster", "pick_score"))
    for position, (name, _) in list(candidates.items()):
        if key(grid.header[position]) == "timestamp" and "kickoff" not in ranks:
            candidates[position] = ("kickoff", LOOSE)
        elif name in _FORECAST_DETAILS:
            del candidates[position]


def _choose(candidates: Candidates, grid: Grid) -> dict[str, int]:
    found = _best(candidates)
    found.pop(IGNORE, None)
    for position, (name, rank) in sorted(candidates.items()):
        first = found.get(name, position)
        if first == position or name == "round" or candidates[first][1] < rank:
            continue
        column, other = grid.cells.column(position), grid.cells.column(first)
        # Every row has its clubs, so a column with gaps is not theirs.
        if name in _CLUBS and column.null_count != other.null_count:
            found[name] = position if column.null_count < other.null_count else first
        elif column.null_count < len(column) and not column.equals(other):
            one, two = grid.header[first], grid.header[position]
            fix = "Rename one." if one == two else f"Name the right one with --column 'THEIRS={name}'."
            raise UserError(f"columns '{one}' and '{two}' could both be {name}, and they differ. {fix}")
    return found


def _check_complete(found: Collection[str], grid: Grid) -> None:
    for group in _TOGETHER:
        missing = [name for name in group if name not in found]
        if 0 < len(missing) < len(group):
            raise UserError(_missing(grid, " or ".join(missing), missing[0]))


def _check_no_unread_probabilities(grid: Grid, candidates: Candidates) -> None:
    """Without this, forecasts under unknown headers would load as bare fixtures."""
    for first in range(min(len(grid.header), 200) - 2):
        three = range(first, first + 3)
        if candidates.keys().isdisjoint(three) and evidence.are_probabilities(evidence.values(grid, *three)):
            one, two, last = (grid.header[position] for position in three)
            raise UserError(
                f"columns '{one}', '{two}' and '{last}' look like probabilities, but not which is which. "
                "If they were made before kickoff, name each with --column 'THEIRS=prob_home', prob_draw or "
                f"prob_away. If not, leave them out with --column '{one}={IGNORE}'."
            )


def _check_may_be_dateless(grid: Grid, candidates: Candidates, found: Collection[str]) -> None:
    """Forecasts need no date, but one that went unread would send them to the wrong matches."""
    for position, header in enumerate(grid.header):
        if position not in candidates and evidence.holds_dates(grid, position):
            raise UserError(
                f"no column is headed as the date of the match, but '{header}' holds dates. Set --column "
                f"'{header}=kickoff' if they are the matches', or '{header}=made_at' if the forecasts'."
            )
    if not has_forecasts(found):
        raise UserError(_missing(grid, "the date of the match", "kickoff"))


def _missing(grid: Grid, what: str, ours: str) -> str:
    headers = ", ".join(name[:30] for name in grid.header[:25] if name) or "nothing"
    return (
        f"no column holds {what}. Its header has: {headers}. "
        f"Add one, or if it is there, name it with --column 'THEIRS={ours}'."
    )
