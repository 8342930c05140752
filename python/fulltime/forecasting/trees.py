"""LightGBM, boosting from the stack's output. Trees grown from nothing lose to the odds they are given."""

from types import ModuleType

import numpy as np

from fulltime.forecasting.history import Floats
from fulltime.forecasting.stack import lead_curvature, tilt

MIN_ROWS, MAX_ROWS = 1500, 30_000
MAX_TREES, PATIENCE = 150, 10
PARAMETERS = {
    "objective": "l2",
    "boost_from_average": False,
    "learning_rate": 0.06,
    "num_leaves": 8,
    "min_data_in_leaf": 200,
    "lambda_l2": 50,
    "feature_fraction": 0.4,
    "max_bin": 31,
    "bin_construct_sample_cnt": 5000,
    # One thread a model: refits run side by side, and the result never depends on the machine.
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}


def load_lightgbm() -> ModuleType | None:
    """LightGBM, or None where it or the system's OpenMP library is missing."""
    try:
        import lightgbm
    except ImportError, OSError:
        return None
    return lightgbm


def fit_trees(names: list[str], inputs: Floats, stacked: Floats, labels: Floats, seed: int) -> str | None:
    """Trees for the stack's error in the lead, as text. None if the latest fifth of rows gains nothing."""
    if len(inputs) < MIN_ROWS or (lightgbm := load_lightgbm()) is None:
        return None
    inputs, stacked, labels = inputs[-MAX_ROWS:], stacked[-MAX_ROWS:], labels[-MAX_ROWS:]
    # Least squares on the Newton step is the log loss to second order, with one tree a round and not three.
    curvature = lead_curvature(stacked)
    target = (labels - stacked) @ [1, 0, -1] / curvature
    split = len(inputs) * 4 // 5
    earlier = lightgbm.Dataset(inputs[:split], target[:split], weight=curvature[:split], feature_name=names)
    later = earlier.create_valid(inputs[split:], target[split:], weight=curvature[split:])
    stopping = lightgbm.early_stopping(PATIENCE, verbose=False)
    booster = lightgbm.train(PARAMETERS | {"seed": seed}, earlier, MAX_TREES, [later], callbacks=[stopping])
    without = np.average(target[split:] ** 2, weights=curvature[split:])
    return booster.model_to_string() if booster.best_score["valid_0"]["l2"] < without * (1 - 1e-6) else None


def apply_trees(trees: str | None, inputs: Floats, stacked: Floats) -> Floats:
    if trees is None or not len(inputs) or (lightgbm := load_lightgbm()) is None:
        return stacked
    return tilt(stacked, lightgbm.Booster(model_str=trees).predict(inputs, num_threads=1))
