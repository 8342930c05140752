"""The `model` schema: runs, the backtest, ratings and upcoming forecasts."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from fulltime.forecasting.backtest import Backtest
from fulltime.forecasting.elo import POINTS_PER_LEAD
from fulltime.forecasting.forecasts import Forecasts
from fulltime.forecasting.history import Floats, Ints
from fulltime.forecasting.meta_learner import MetaLearner
from fulltime.forecasting.scale import GOALS_PER_LEAD
from fulltime.forecasting.score_matrix import summarise

Columns = dict[str, Any]

_HOME_CLUBS = "inner join (select anchor_key, home_team_id from matches) using (anchor_key)"


@dataclass(frozen=True)
class StoredModel:
    version: str
    is_sample: bool
    settings: dict[str, Any]
    learners: dict[str, MetaLearner]


def latest_model(con: Connection) -> StoredModel | None:
    query = "select model_version, is_sample, settings, model from model.runs order by run_id desc limit 1"
    for version, is_sample, settings, model in con.execute(query).fetchall():
        learners = {name: MetaLearner.from_json(stored) for name, stored in json.loads(model).items()}
        return StoredModel(version, is_sample, json.loads(settings), learners)
    return None


def insert(con: Connection, table: str, columns: Columns, join: str = "", **constants: Any) -> None:
    """Adds rows to a table of the model schema. NaN is stored as null."""
    rows = pa.table({name: pa.array(values, from_pandas=True) for name, values in columns.items()})
    same = "".join(f", ${name} as {name}" for name in constants)
    con.register("produced", rows)
    con.execute(f"insert into model.{table} by name select *{same} from produced {join}", constants)
    con.unregister("produced")


def _insert_by_match(con: Connection, table: str, columns: Columns, **constants: Any) -> None:
    insert(con, table, columns, _HOME_CLUBS, **constants)


def replace_backtest(con: Connection, anchor_keys: Ints, backtest: Backtest, version: str) -> None:
    con.execute("delete from model.backtest; delete from model.ratings")
    for name, forecasts in backtest.forecasts.items():
        columns = _forecast_columns(anchor_keys, forecasts)
        _insert_by_match(con, "backtest", columns, forecaster=name, model_version=version)
    known = backtest.signals
    ratings = {
        "strength": known.strength * GOALS_PER_LEAD,
        "elo": 1500 + known.elo_rating * POINTS_PER_LEAD,
        "shots_rating": known.shots_rating * GOALS_PER_LEAD,
        "attack": np.exp(known.attack),
        "defence": np.exp(-known.defence),
    }
    columns = {"anchor_key": anchor_keys}
    for name, values in ratings.items():
        columns |= _sides(f"{{}}_{name}", values)
    _insert_by_match(con, "ratings", columns)


def replace_outlook(con: Connection, tables: dict[str, list[Columns]], now: datetime) -> None:
    for table, parts in tables.items():
        con.execute(f"delete from model.{table}")
        if parts:
            columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
            insert(con, table, columns, made_at=now)


def add_upcoming(con: Connection, anchor_keys: Ints, forecasts: Forecasts, **constants: Any) -> None:
    columns = _forecast_columns(anchor_keys, forecasts)
    if forecasts.rates is not None:
        scores = summarise(forecasts.matrix())
        columns |= {"prob_over_2_5": scores.over_2_5, "prob_both_score": scores.both_score}
        columns |= _sides("expected_{}_goals", scores.expected_goals)
        for rank in range(3):
            columns[f"score_{rank + 1}"] = [f"{home}-{away}" for home, away in scores.likeliest[:, rank]]
            columns[f"prob_score_{rank + 1}"] = scores.likeliest_probs[:, rank]
    _insert_by_match(con, "upcoming", columns, **constants)


def _forecast_columns(anchor_keys: Ints, forecasts: Forecasts) -> Columns:
    columns = dict(zip(("prob_home", "prob_draw", "prob_away"), forecasts.probs.T, strict=True))
    columns["anchor_key"] = anchor_keys[forecasts.rows]
    if forecasts.rates is not None:
        columns |= _sides("pick_{}_goals", forecasts.picks()) | {"confidence": forecasts.confidence}
    return columns


def _sides(pattern: str, pairs: Floats | Ints) -> Columns:
    return {pattern.format("home"): pairs[:, 0], pattern.format("away"): pairs[:, 1]}
