"""A retrain: read the features, walk the models forward, store the run, and forecast."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import version as package_version
from typing import Any

import numpy as np
from duckdb import DuckDBPyConnection as Connection

from fulltime import clock
from fulltime.database import scalar, transaction
from fulltime.errors import UserError
from fulltime.forecasting.backtest import MIN_MATCHES, MODEL_FORMAT, SETTINGS, Backtest, ablate, backtest
from fulltime.forecasting.history import Floats
from fulltime.forecasting.trees import load_lightgbm
from fulltime.names.forecasters import current_name
from fulltime.progress import step, track
from fulltime.scores.queries import is_sample
from fulltime.training import storage
from fulltime.training.dataset import Dataset, read_dataset, read_stored
from fulltime.training.predict import Predicted, forecast_upcoming


@dataclass(frozen=True)
class Retrained:
    run_id: int
    matches: int
    has_lightgbm: bool
    predicted: Predicted


def retrain(
    con: Connection, use: list[str], seed: int, ablation: bool, settings: Mapping[str, Any]
) -> Retrained:
    with step("Reading the features"):
        dataset = read_dataset(con)
        results = dataset.results()
    stored = {name: _usable(con, results, name) for name in sorted({current_name(con, n) for n in use})}
    has_lightgbm = load_lightgbm() is not None
    tested = backtest(results.matches, stored, seed, track)
    added = ablate(results.matches.take(tested.rows), tested.signals, track) if ablation else []

    model = json.dumps({name: walk.current.to_json() for name, walk in tested.walks.items()})
    recipe = {
        "format": MODEL_FORMAT,
        "fulltime": package_version("fulltime"),
        "seed": seed,
        "use": list(stored),
    }
    run_id = scalar(con, "select coalesce(max(run_id), 0) + 1 from model.runs")
    version = hashlib.sha256(model.encode()).hexdigest()[:12]
    with step("Storing the backtest"), transaction(con):
        storage.insert(
            con,
            "runs",
            {"run_id": [run_id], "training_cutoff_date": results.matches.day[-1:].astype("datetime64[D]")},
            trained_at=clock.now(),
            model_version=version,
            matches=len(results.matches),
            input_hash=results.digest(*stored.values()),
            is_sample=is_sample(con),
            has_lightgbm=has_lightgbm,
            settings=json.dumps(recipe | SETTINGS),
            model=model,
        )
        _store_calibration(con, run_id, tested)
        if added:
            names = ("forecaster", "family", "matches", "brier_added")
            storage.insert(
                con, "ablations", dict(zip(names, zip(*added, strict=True), strict=True)), run_id=run_id
            )
        storage.replace_backtest(con, results.anchor_keys[tested.rows], tested, version)

    current = storage.latest_model(con)
    assert current is not None
    predicted = forecast_upcoming(con, current, settings, dataset)
    return Retrained(run_id, len(tested.rows), has_lightgbm, predicted)


def _usable(con: Connection, results: Dataset, name: str) -> Floats:
    probs = read_stored(con, results, name)
    count = np.count_nonzero(~np.isnan(probs[:, 0]))
    if count < MIN_MATCHES:
        query = "select forecaster from internal.usable_forecasts group by all order by -count(*), 1 limit 20"
        others = ", ".join(other for (other,) in con.execute(query).fetchall())
        raise UserError(
            f"--use needs a forecaster that you loaded, not a built-in one, with at least {MIN_MATCHES} "
            f"settled forecasts; {name} has {count}. Loaded forecasters: {others or 'none'}."
        )
    return probs


def _store_calibration(con: Connection, run_id: int, tested: Backtest) -> None:
    for name, walk in tested.walks.items():
        contest = walk.contest
        if contest.briers:
            columns = {"method": list(contest.briers), "brier": list(contest.briers.values())}
            columns["is_chosen"] = [method == contest.winner.method for method in contest.briers]
            storage.insert(
                con, "calibrations", columns, run_id=run_id, forecaster=name, matches=contest.matches
            )
