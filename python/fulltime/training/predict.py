"""Forecasting upcoming fixtures with the stored model."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib import import_module

import numpy as np
from duckdb import DuckDBPyConnection as Connection

from fulltime import clock
from fulltime.database import transaction
from fulltime.errors import UserError
from fulltime.forecasting.backtest import MODEL_FORMAT, forecast
from fulltime.forecasting.trees import load_lightgbm
from fulltime.ledger.append import append_forecasts
from fulltime.progress import step
from fulltime.scores.queries import is_sample
from fulltime.training import storage
from fulltime.training.dataset import Dataset, read_dataset, read_stored

# The sample's fixtures have fixed dates, and stay upcoming for good.
_UPCOMING = """
    select anchor_key from matches
    where status = 'scheduled' and (deadline_at > ? or is_sample)
"""
_IN_TIME = """
    select
        forecaster, round(columns('^prob_(home|draw|away)$'), 6), pick_home_goals, pick_away_goals,
        confidence, model_version, made_at,
        competition, match_date as kickoff_date, kickoff_at, home_team, away_team,
        -- A season's fixtures would otherwise all be recorded again every week.
        match_date <= min(match_date) over (partition by competition) + $days::integer
        or (forecaster, match_id) not in (
            select (forecaster, match_id) from forecast_record
            where basis = 'live' and status = 'pending' and match_id is not null
        ) as is_due
    from model.upcoming
    inner join matches using (anchor_key)
    where live_before_at > made_at and not is_sample
    order by match_date, match_id, forecaster
"""


@dataclass(frozen=True)
class Predicted:
    fixtures: int
    too_late: int  # fixtures whose day has begun somewhere, with no kickoff time to go by
    recorded: int
    is_sample: bool


def predict(con: Connection, revision_days: int) -> Predicted:
    model = storage.latest_model(con)
    if model is None:
        raise UserError("There is no model yet. Run `fulltime retrain` first.")
    if model.settings.get("format") != MODEL_FORMAT:
        raise UserError("The stored model is from another version of Fulltime. Run `fulltime retrain`.")
    if is_sample(con) != model.is_sample:
        trained_on = "the synthetic sample" if model.is_sample else "data that has since been retracted"
        raise UserError(f"The stored model was trained on {trained_on}. Run `fulltime retrain`.")
    return forecast_upcoming(con, model, revision_days)


def forecast_upcoming(
    con: Connection, model: storage.StoredModel, revision_days: int, dataset: Dataset | None = None
) -> Predicted:
    """Replaces the upcoming forecasts, and records in the ledger those that are new and in time."""
    keys = con.execute(_UPCOMING, [clock.now()]).fetchnumpy()["anchor_key"]
    forecasts = {}
    if len(keys):
        with step("Forecasting upcoming fixtures"):
            dataset = dataset or _read_while_importing(con)
            wanted = np.isin(dataset.anchor_keys, keys)
            stored = {name: read_stored(con, dataset, name) for name in model.settings["use"]}
            forecasts, keys = (
                forecast(dataset.matches, wanted, stored, model.learners),
                dataset.anchor_keys[wanted],
            )

    now = clock.now()
    with transaction(con):
        con.execute("delete from model.upcoming")
        for name, made in forecasts.items():
            storage.add_upcoming(con, keys, made, forecaster=name, model_version=model.version, made_at=now)
    if model.is_sample:
        return Predicted(len(keys), 0, 0, is_sample=True)
    in_time = con.sql(_IN_TIME, params={"days": revision_days}).to_arrow_table()
    too_late = len(keys) - in_time["forecaster"].to_pylist().count("meta")
    due = in_time.filter(in_time["is_due"]).drop_columns("is_due")
    return Predicted(len(keys), too_late, append_forecasts(con, due) if len(due) else 0, is_sample=False)


def _read_while_importing(con: Connection) -> Dataset:
    """DuckDB needs no Python while it works, so the slow imports that follow cost nothing if made now."""
    with ThreadPoolExecutor(1) as thread:
        reading = thread.submit(read_dataset, con)
        import_module("dbt.cli.main")
        load_lightgbm()
        return reading.result()
