"""Weekly Dixon-Coles refits against penaltyblog's: speed, likelihood and accuracy.

    pip install ".[bench]"
    FULLTIME_DB=real.duckdb python benchmarks/dixon_coles.py

The warehouse must hold football-data.co.uk's seasons up to 2023/24. Both libraries fit the same four-year
windows with the same weights, one for each week of 2023/24, on one thread.
"""

import time
from contextlib import suppress

import numpy as np
from penaltyblog.models import DixonColesGoalModel
from scipy.stats import poisson
from threadpoolctl import threadpool_limits

from fulltime import Warehouse
from fulltime.cli.output import print_rows
from fulltime.forecasting.calibration import squared_errors
from fulltime.forecasting.dixon_coles import CLUBS, TUESDAY, Fitter, Settings
from fulltime.forecasting.history import renumber
from fulltime.forecasting.signals import Rater
from fulltime.training.dataset import read_dataset

TOP_FIVE = ["E0", "SP1", "D1", "I1", "F1"]
GROUPS = {name: [name] for name in TOP_FIVE} | {"England": ["E0", "E1", "E2", "E3", "EC"]}
FIRST_DAY, LAST_DAY = np.array(["2023-07-01", "2024-06-30"], "datetime64[D]").astype(int)


def log_likelihood(parameters, clubs, goals, weights):
    size = len(parameters) // 2 - 1
    rates = np.exp(parameters[clubs] + parameters[size + clubs[:, ::-1]] + [parameters[-2], 0])
    sign = np.where(goals[:, 0] == goals[:, 1], -1, 1) * (goals <= 1).all(axis=1)
    low_scores = 1 + parameters[-1] * sign * np.where(goals == 0, rates, 1).prod(axis=1)
    return weights @ (poisson.logpmf(goals, rates).sum(axis=1) + np.log(low_scores))


def refit_both(matches):
    """Seconds for each library, our log-likelihood less theirs each week, and their forecasts."""
    clubs, size = renumber(matches.clubs)
    tuesday = matches.cutoff - (matches.cutoff - TUESDAY) % 7
    weeks = np.unique(tuesday[matches.day >= FIRST_DAY])

    started = time.process_time()
    fitter = Fitter(matches.day, clubs, size, matches.goals, matches.is_neutral, Settings(shrinkage=0))
    fits = [fitter.fit(week).copy() for week in weeks]
    ours = time.process_time() - started

    theirs, gaps, forecasts = 0.0, [], np.full((len(matches), 3), np.nan)
    for week, parameters in zip(weeks, fits, strict=True):
        window = (matches.day >= week - CLUBS.window_days) & (matches.day < week)
        goals, weights = matches.goals[window], np.exp(CLUBS.decay_per_day * (matches.day[window] - week))
        columns = [*goals.T.astype(int, order="C"), *clubs[window].T.astype(str, order="C")]
        started = time.process_time()
        model = DixonColesGoalModel(*columns, weights)
        model.fit()
        theirs += time.process_time() - started
        gaps.append(log_likelihood(parameters, clubs[window], goals, weights) - model.loglikelihood)
        for row in np.flatnonzero(tuesday == week):
            # It refuses a club that it has not seen. Those matches are left out of both scores.
            with suppress(ValueError):
                forecasts[row] = model.predict(*map(str, clubs[row])).home_draw_away
    return ours, theirs, gaps, forecasts


def main():
    with Warehouse().connect() as con:
        dataset = read_dataset(con)
        names = dict(con.execute("select anchor_key, competition from matches").fetchall())
    matches, competition = dataset.matches, np.array([names[key] for key in dataset.anchor_keys])
    recent = matches.is_played & (matches.day >= FIRST_DAY - CLUBS.window_days) & (matches.day <= LAST_DAY)

    speeds, their_forecasts = [], np.full((len(matches), 3), np.nan)
    for name, competitions in GROUPS.items():
        rows = recent & np.isin(competition, competitions)
        ours, theirs, gaps, forecasts = refit_both(matches.take(rows))
        each = (round(1000 * seconds / len(gaps), 2) for seconds in (ours, theirs))
        speeds.append([name, len(gaps), *each, round(theirs / ours), min(gaps), max(gaps)])
        if name in TOP_FIVE:
            their_forecasts[rows] = forecasts
    columns = ["window", "fits", "fulltime ms", "penaltyblog ms", "times faster"]
    print_rows([*columns, "log-likelihood gain: least", "most"], speeds)

    shared = ~np.isnan(their_forecasts[:, 0])
    ours = Rater(matches).signals(shared).dixon_coles
    print(f"\nBrier score with default settings, on {shared.sum():,} top-five matches of 2023/24")
    for name, probs in {"fulltime": ours, "penaltyblog": their_forecasts[shared]}.items():
        print(f"  {name:12} {squared_errors(probs, matches.outcomes[shared]).mean():.4f}")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
