"""A table for the reference recipe, from the warehouse or a user's file, with notes on how it was read."""

import csv
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection
from threadpoolctl import threadpool_limits

from fulltime.errors import UserError
from fulltime.forecasting.backtest import MIN_MATCHES
from fulltime.forecasting.history import Ints
from fulltime.forecasting.recipe import FeatureTable, evaluate, recipe_table
from fulltime.forecasting.signals import Rater
from fulltime.forecasting.trees import load_lightgbm
from fulltime.progress import track
from fulltime.readers.values.days import readings
from fulltime.readers.values.numbers import numbers
from fulltime.scores.queries import is_sample
from fulltime.training.dataset import read_dataset

_LABEL_NAMES = ("label", "target", "outcome", "result", "ftr", "class", "y")
_DATE_NAME = re.compile(r"date|kickoff|timestamp", re.IGNORECASE)
# An unnamed column holds row numbers, and the final score gives the label away.
_NOT_FEATURES = re.compile(r"Unnamed: \d+|(home|away)[ _]?(goals|score)|ft[ha]g|[ha]g", re.IGNORECASE)
_MAX_CLASSES, _MIN_CLASS_ROWS = 10, 4


def from_warehouse(con: Connection) -> tuple[FeatureTable, list[str]]:
    results = read_dataset(con).results().matches
    with threadpool_limits(1):
        table = recipe_table(results, Rater(results).signals(results.is_played, track))
    _check_classes(table)
    return table, ["These figures come from the synthetic sample."] if is_sample(con) else []


def from_file(path: Path, label: str | None) -> tuple[FeatureTable, list[str]]:
    try:
        return _table(_read_columns(path), label)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def evaluated(table: FeatureTable, notes: list[str], holdout: bool, seed: int) -> pd.DataFrame:
    """One row for each way of scoring the recipe on the table."""
    scores = evaluate(table, holdout, seed, track)
    columns = ["evaluation", "trained_n", "scored_n", "brier", "brier_per_class"]
    rows = [[s.evaluation, s.trained, s.scored, *(round(b, 6) for b in s.briers())] for s in scores]
    frame = pd.DataFrame(rows, columns=[*columns, *(f"brier_{name}" for name in table.classes)])
    method = "LightGBM" if load_lightgbm() else "logistic regression (LightGBM could not be loaded)"
    frame.attrs["notes"] = [
        *notes,
        f"The reference recipe on {table.inputs.shape[1]} features, with {method}.",
    ]
    return frame


def _read_columns(path: Path) -> dict[str, pa.Array]:
    if not path.exists():
        raise UserError("there is no such file. `fulltime sample --features` writes an example.")
    # The readers of `load` look for a header that names clubs. Here it is simply the first line.
    try:
        cells = pd.read_csv(
            path, sep=None, engine="python", dtype=str, encoding="utf-8-sig", encoding_errors="replace"
        )
    except (ValueError, csv.Error) as error:
        raise UserError(f"it is not a CSV table with a header ({error}).") from None
    if len(cells) < MIN_MATCHES:
        raise UserError(f"the recipe needs at least {MIN_MATCHES} rows under a header.")
    return {
        name.strip(): pa.array(column.to_numpy(object, na_value=None), pa.string())
        for name, column in cells.items()
    }


def _table(columns: dict[str, pa.Array], label: str | None) -> tuple[FeatureTable, list[str]]:
    label = _label_column(columns, label)
    texts = np.array([(text or "").strip() for text in columns.pop(label).to_pylist()])
    has_label = texts != ""
    classes, labels = np.unique(texts[has_label], return_inverse=True)
    notes = [f"The label is {label}."]
    if not has_label.all():
        notes.append(f"Rows left out for having no label: {np.count_nonzero(~has_label):,}.")

    day, inputs, unused = None, [], []
    for name, column in columns.items():
        column = column.filter(has_label)
        if day is None and _DATE_NAME.search(name) and (day := _days(column)) is not None:
            continue
        values, is_text = numbers(column)
        # A few cells such as NA are missing values; a column of names is not a feature.
        is_numeric = np.isfinite(values).any() and len(column.filter(is_text).unique()) <= 3
        if is_numeric and not _NOT_FEATURES.fullmatch(name):
            inputs.append(values)
        else:
            unused.append(name)
    if not inputs:
        raise UserError(f"it has no numeric columns beside {label}.")
    if unused:
        notes.append(f"Not used, being text, empty, unnamed or the final score: {', '.join(unused)}.")
    if day is None:
        notes.append("No column gives every row an unambiguous date, so there is no time-ordered score.")
    table = FeatureTable(np.column_stack(inputs), labels, classes.tolist(), day)
    _check_classes(table)
    return table, notes


def _label_column(columns: dict[str, pa.Array], given: str | None) -> str:
    by_name = {name.lower(): name for name in columns}
    named = [by_name[name] for name in ([given.lower()] if given else _LABEL_NAMES) if name in by_name]
    three_valued = [name for name, column in columns.items() if len(column.drop_null().unique()) == 3]
    if named:
        return named[0]
    if not given and len(three_valued) == 1:
        return three_valued[0]
    raise UserError(f"name its label column with --label. Its columns are: {', '.join(columns)}.")


def _days(column: pa.Array) -> Ints | None:
    """Every row's day, if the cells can be read in only one way."""
    texts = [re.sub(r"[T ]\d+:\d\d.*", "", text or "").strip() for text in column.to_pylist()]
    fits = {text: readings(text) for text in set(texts)}
    orders = set.intersection(*(set(fit) for fit in fits.values())) if fits else set()
    ways = {tuple(fits[text][order].toordinal() for text in texts) for order in orders}
    return np.array(ways.pop()) if len(ways) == 1 else None


def _check_classes(table: FeatureTable) -> None:
    counts = np.bincount(table.labels, minlength=len(table.classes))
    if not 2 <= len(counts) <= _MAX_CLASSES or counts.min() < _MIN_CLASS_ROWS or counts.sum() < MIN_MATCHES:
        raise UserError(
            f"the recipe needs {MIN_MATCHES} labelled rows in 2 to {_MAX_CLASSES} classes, each with "
            f"{_MIN_CLASS_ROWS} rows or more. There are {counts.sum():,} rows in {len(counts):,} classes"
            + (f", the rarest being '{table.classes[counts.argmin()]}'." if len(counts) else ".")
        )
