"""The warehouse's matches and features, as arrays."""

import hashlib
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from fulltime.errors import UserError
from fulltime.forecasting.backtest import MIN_MATCHES
from fulltime.forecasting.history import Floats, Ints, Matches
from fulltime.names.forecasters import current_name

_NUMBERS = ("order_in_day", "match_id", "anchor_key", "match_date", "cutoff_date", "tier")
_CODES = ("competition", "country", "area", "season")
_FLAGS = ("is_cup", "is_national", "is_friendly", "is_unlabelled", "is_neutral")
_LABELS = (*_NUMBERS, *_CODES, *_FLAGS, "home_team_id", "away_team_id")
_SIDES, _OUTCOMES = ("home", "away"), ("home", "draw", "away")
_PAIRS = (
    *("goals", "shots", "shots_on_target", "corners", "matches_played", "rest_days"),
    *("form_points", "form_goals_for", "form_goals_against"),
)
_TRIPLES = (
    *("market", "closing", "odds", "sharp_odds", "best_odds", "retail_odds"),
    *("closing_odds", "sharp_closing_odds"),
)
# Each float array of `Matches`, and the columns of `training_matches` that fill it.
_MEASURES = {
    **{name: [f"{side}_{name}" for side in _SIDES] for name in _PAIRS},
    **{name: [f"{name}_{outcome}" for outcome in _OUTCOMES] for name in _TRIPLES},
    **{name: [name] for name in ("handicap", "meetings", "meeting_goal_difference", "meeting_draw_rate")},
    "expected_goals": ["home_xg", "away_xg"],
    "lineups": ["home_lineup_rating", "away_lineup_rating"],
    "total_odds": ["odds_over", "odds_under"],
    "closing_total_odds": ["closing_odds_over", "closing_odds_under"],
    "handicap_odds": ["handicap_odds_home", "handicap_odds_away"],
}


@dataclass(frozen=True)
class Dataset:
    """Finished and scheduled matches, in an order that does not depend on how they were loaded."""

    matches: Matches
    anchor_keys: Ints
    team_ids: Ints  # of each club that `matches` numbers

    def results(self) -> Dataset:
        """The finished matches, if there are enough to train on."""
        rows = self.matches.is_played
        if rows.sum() < MIN_MATCHES:
            raise UserError(
                f"Training needs at least {MIN_MATCHES} finished matches, and the warehouse has "
                f"{rows.sum()}. Load more results with `fulltime load` or `fulltime fetch`."
            )
        return Dataset(self.matches.take(rows), self.anchor_keys[rows], self.team_ids)

    def digest(self, *more: Floats) -> str:
        digest = hashlib.sha256()
        for array in (*(getattr(self.matches, field.name) for field in fields(Matches)), *more):
            digest.update(np.nan_to_num(array, nan=-1e9).astype("<f8").tobytes())
        return digest.hexdigest()


def read_dataset(con: Connection) -> Dataset:
    names = [*_LABELS, *(name for columns in _MEASURES.values() for name in columns)]
    table = con.sql(f"select {', '.join(names)} from internal.training_matches").to_arrow_table()
    # Rows this wide sort several times faster here than in the query.
    table = table.sort_by([(name, "ascending") for name in ("match_date", "order_in_day", "match_id")])

    def whole(name: str) -> Ints:
        return table[name].to_numpy().astype(np.int64)

    def measure(names: list[str]) -> Floats:
        columns = [table[name].cast(pa.float64()).to_numpy() for name in names]
        return np.column_stack(columns) if len(columns) > 1 else columns[0]

    sides = np.column_stack([whole("home_team_id"), whole("away_team_id")])
    clubs = _codes(pa.array(sides.ravel())).reshape(sides.shape)
    arrays: dict[str, Any] = {name: _codes(table[name].combine_chunks()) for name in _CODES}
    arrays |= {name: table[name].to_numpy() for name in _FLAGS}
    arrays |= {name: measure(columns) for name, columns in _MEASURES.items()}
    tier = table["tier"].fill_null(1).to_numpy().astype(np.int64)
    matches = Matches(day=whole("match_date"), cutoff=whole("cutoff_date"), clubs=clubs, tier=tier, **arrays)
    return Dataset(matches, whole("anchor_key"), pd.unique(sides.ravel()))


def read_stored(con: Connection, dataset: Dataset, forecaster: str) -> Floats:
    """A forecaster's probabilities for each match, where it gave them in time."""
    query = "select * exclude (forecaster) from internal.usable_forecasts where forecaster = ?"
    stored = con.sql(query, params=[current_name(con, forecaster)]).to_arrow_table()
    keys, *columns = (column.to_numpy() for column in stored)
    _, rows, found = np.intersect1d(dataset.anchor_keys, keys, return_indices=True)
    probs = np.full((len(dataset.anchor_keys), 3), np.nan)
    probs[rows] = np.column_stack(columns)[found]
    return probs


def _codes(values: pa.Array) -> Ints:
    """Numbers in order of first appearance, so that later matches never renumber earlier ones. Null is -1."""
    return values.dictionary_encode().indices.fill_null(-1).to_numpy().astype(np.int64)
