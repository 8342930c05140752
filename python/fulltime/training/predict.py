"""Forecasting upcoming fixtures with the stored model."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
from duckdb import DuckDBPyConnection as Connection
from threadpoolctl import threadpool_limits

from fulltime import clock
from fulltime.database import first_column, transaction
from fulltime.dbt_runner import import_dbt
from fulltime.errors import UserError
from fulltime.forecasting.backtest import MODEL_FORMAT, forecast
from fulltime.forecasting.trees import load_lightgbm
from fulltime.ledger.append import append_forecasts
from fulltime.progress import step
from fulltime.scores.queries import is_sample
from fulltime.training import storage
from fulltime.training.dataset import Dataset, read_dataset, read_stored
from fulltime.training.outlook import Outlook

# The sample's fixtures have fixed dates, and stay upcoming for good.
_UPCOMING = """
    select anchor_key from matches
    where status = 'scheduled' and (deadline_at > ? or is_sample)
"""
_NAMED = """
    select home_team || ' v ' || away_team from matches
    where list_contains(?::bigint[], anchor_key) order by match_date, 1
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
    unlinked: list[str]  # fixtures with no forecast, since no chain of loaded matches joins their sides


def predict(con: Connection, settings: Mapping[str, Any]) -> Predicted:
    return forecast_upcoming(con, usable_model(con), settings)


def usable_model(con: Connection) -> storage.StoredModel:
    model = storage.latest_model(con)
    if model is None:
        raise UserError("There is no model yet. Run `fulltime retrain` first.")
    if model.settings.get("format") != MODEL_FORMAT:
        raise UserError("The stored model is from another version of Fulltime. Run `fulltime retrain`.")
    if is_sample(con) != model.is_sample:
        trained_on = "the synthetic sample" if model.is_sample else "data that has since been retracted"
        raise UserError(f"The stored model was trained on {trained_on}. Run `fulltime retrain`.")
    return model


def forecast_upcoming(
    con: Connection, model: storage.StoredModel, settings: Mapping[str, Any], dataset: Dataset | None = None
) -> Predicted:
    """Replaces the upcoming forecasts, rankings and seasons, and records what is new and in time."""
    dataset = dataset or _read_while_importing(con)
    dataset.results()
    with step("Forecasting upcoming fixtures"), threadpool_limits(1):
        outlook = Outlook(con, dataset)
        is_due = np.isin(
            dataset.anchor_keys, con.execute(_UPCOMING, [clock.now()]).fetchnumpy()["anchor_key"]
        )
        is_linked = outlook.rater.places.is_linked[: len(is_due)]
        rows = np.flatnonzero(is_due & is_linked)
        known = outlook.signals(rows)
        stored = {name: read_stored(con, dataset, name)[rows] for name in model.settings["use"]}
        forecasts = forecast(dataset.matches.take(rows), known, stored, model.learners) if known else {}
    with step("Playing out the seasons"), threadpool_limits(1):
        tables = outlook.rankings() | outlook.seasons(settings["season_runs"], model.settings["seed"])

    now, keys = clock.now(), dataset.anchor_keys[rows]
    with transaction(con):
        con.execute("delete from model.upcoming")
        for name, made in forecasts.items():
            storage.add_upcoming(con, keys, made, forecaster=name, model_version=model.version, made_at=now)
        storage.replace_outlook(con, tables, now)
    unlinked = first_column(con, _NAMED, [dataset.anchor_keys[is_due & ~is_linked].tolist()])
    if model.is_sample:
        return Predicted(len(keys), 0, 0, True, unlinked)
    in_time = con.sql(_IN_TIME, params={"days": settings["revision_window_days"]}).to_arrow_table()
    too_late = len(keys) - in_time["forecaster"].to_pylist().count("meta")
    due = in_time.filter(in_time["is_due"]).drop_columns("is_due")
    return Predicted(len(keys), too_late, append_forecasts(con, due) if len(due) else 0, False, unlinked)


def _read_while_importing(con: Connection) -> Dataset:
    """DuckDB needs no Python while it works, so the slow imports that follow cost nothing if made now."""
    with ThreadPoolExecutor(1) as thread:
        reading = thread.submit(read_dataset, con)
        import_dbt()
        load_lightgbm()
        return reading.result()
