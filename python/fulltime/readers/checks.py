"""Runs the Great Expectations suites in expectations/ over a batch of rows."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from fulltime.readers import validator
from fulltime.readers.headers import PROBABILITIES
from fulltime.readers.values.text import as_arrow, as_mask, as_text, distinct, is_given

_EARLIEST_ZONE = timedelta(hours=14)


def failures(suite_name: str, rows: pa.Table, now: datetime) -> Iterator[pa.Table]:
    """For each expectation that is not met, the `row` and `reason` of the rows that fail it."""
    if not rows.num_rows:
        return
    measures = _shared_measures(rows)
    measures |= _result_measures(rows, now) if suite_name == "results" else _forecast_measures(rows)
    # Every expectation is about one column, so it need only see that column's distinct values.
    measures = {name: as_arrow(column) for name, column in measures.items()}
    values = {name: pc.unique(column) for name, column in measures.items()}
    frame = pd.DataFrame({name: _series(column) for name, column in values.items()})
    for name, description, indices in validator.unmet(suite_name, frame):
        is_failing = pc.is_in(measures[name], values[name].take(indices))
        before, has_value, after = description.partition("{value}")
        shown = as_text(measures[name].filter(is_failing))
        reasons = pc.binary_join_element_wise(before, shown, after, "")
        reasons = reasons if has_value else pa.repeat(before, len(shown))
        yield pa.table({"row": rows["row"].filter(is_failing), "reason": reasons})


def _series(values: pa.Array) -> pd.Series:
    # Great Expectations compares floats in bulk, but integers one by one.
    return (values.cast(pa.float64()) if pa.types.is_integer(values.type) else values).to_pandas()


def _floats(rows: pa.Table, *names: str) -> Any:
    return np.array([rows[name].to_numpy() for name in names], dtype=np.float64)


def _shared_measures(rows: pa.Table) -> dict[str, Any]:
    home, away = rows["home_team"], rows["away_team"]
    texts = [pc.binary_length(column) for column in rows.columns if pa.types.is_string(column.type)]
    return {
        "clubs_named": is_given(home.combine_chunks()).astype(np.int8) + is_given(away.combine_chunks()),
        "has_one_club_twice": as_mask(pc.equal(_lower(home), _lower(away))),
        "longest_text": pc.max_element_wise(*texts).fill_null(0).to_numpy(),
    }


def _lower(column: pa.ChunkedArray) -> pa.Array:
    values, indices = distinct(column.combine_chunks())
    return pc.utf8_lower(values).take(indices)


def _result_measures(rows: pa.Table, now: datetime) -> dict[str, Any]:
    goals = _floats(rows, "home_goals", "away_goals")
    goals_given = (~np.isnan(goals)).sum(axis=0)
    status = rows["status"].combine_chunks()
    is_played = (goals_given == 2) & as_mask(pc.equal(status.fill_null("finished"), "finished"))
    day, at = rows["kickoff_date"].to_numpy(), rows["kickoff_at"].to_numpy()
    earliest_start = np.where(np.isnat(at), day - np.timedelta64(_EARLIEST_ZONE), at)
    contradicts = np.where(goals_given == 0, "finished", "scheduled")
    return {
        "is_dated": ~np.isnat(day),
        "home_goals": goals[0],
        "away_goals": goals[1],
        "goals_given": goals_given,
        "is_scored_before_kickoff": is_played & (earliest_start > np.datetime64(now)),
        "status_contradicts_score": as_mask(pc.equal(status, pa.array(contradicts))),
        "score_period": rows["score_period"],
    }


def _forecast_measures(rows: pa.Table) -> dict[str, Any]:
    chances, score = _floats(rows, *PROBABILITIES), _floats(rows, "pick_home_goals", "pick_away_goals")
    chances_given, goals_given = (~np.isnan(chances)).sum(axis=0), (~np.isnan(score)).sum(axis=0)
    has_outcome = rows["pick_outcome"].is_valid().to_numpy()
    forecaster = pc.ascii_lower(rows["forecaster"])
    return {
        "is_dated": pc.or_(rows["kickoff_date"].is_valid(), rows["made_at"].is_valid()).to_numpy(),
        "has_forecaster": forecaster.is_valid(),
        "forecaster": pc.if_else(pc.starts_with(forecaster, "meta+"), "meta+", forecaster),
        "has_forecast": has_outcome | (chances_given + goals_given > 0),
        "probabilities_given": chances_given,
        "lowest_probability": chances.min(axis=0),
        "probability_sum": chances.sum(axis=0).round(6),
        "pick_goals_given": goals_given,
        "pick_goals": np.where(score.min(axis=0) < 0, score.min(axis=0), score.max(axis=0)),
        "confidence": rows["confidence"].to_numpy(),
    }
