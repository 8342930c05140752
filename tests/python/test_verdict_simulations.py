"""Error rates of the verdict and of the drift flag. The real views run over a simulated settled_forecasts.

Run with -s to see the measured rates.
"""

from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
from scipy import stats

from fulltime.database import connect
from fulltime.dbt_runner import run_dbt
from fulltime.project import find_project
from fulltime.sample.leagues import blur, simulate_leagues

PROJECT = find_project()
START = date(2020, 8, 1)
MATCHES_A_DAY = 5
SEASON = 380
TRUTHS = simulate_leagues(2400, np.random.RandomState(0)).probabilities
MODELS = "score_sums benchmark_pairs head_to_head gap_history expected_gaps drift"
# Noise that costs 0.005 of Brier score against the truth.
NOISE_FOR_DIFFERENCE = 0.1535

SETTLED = """
    create or replace view settled_forecasts as
    select
        if(is_rival, 'market', 'trial ' || trial) as forecaster,
        if(is_rival, 'imported', if(match >= {live_from}, 'live', '{basis}')) as basis,
        trial * 1000000 + match as match_id,
        'League' as competition,
        '2020' as season,
        -- Two match days a week.
        date '{start}' + (day // 2 * 7 + day % 2)::int as match_date,
        0.5 as prob_home, brier, brier as rps, brier as log_loss, true as is_outcome_hit,
        true as is_exact_hit, false as is_score_uncertain, false as is_own_result, false as is_own_price
    from simulated
"""


@pytest.fixture(scope="module")
def con(new_warehouse):
    with connect(new_warehouse().path, PROJECT.duckdb_options) as con:
        run_models(con, "stg_loads")
        simulate(con, trials=1, matches=10)
        run_models(con, MODELS)
        yield con


def run_models(con, names):
    [(path,)] = con.execute("select path from duckdb_databases() where path is not null").fetchall()
    run_dbt(PROJECT, Path(path), "run", "--select", names)


def simulate(
    con, trials, matches, noise=0.15, rival_noise=0.15, live_from=10**6, basis="imported", seed=0, days=None
):
    """Each trial is one forecaster and a market on matches of their own. `noise` may vary by match."""
    random = np.random.RandomState(seed)
    trial, match = np.indices((trials, matches)).reshape(2, -1)
    day = match // MATCHES_A_DAY if days is None else days[trial, match]
    truth = TRUTHS[random.randint(len(TRUTHS), size=len(match))]
    # A day's matches share part of their luck, which an unclustered interval would miss.
    luck = 0.5 * random.standard_normal((trials, day.max() + 1))[trial, day]
    draw = stats.norm.cdf(luck + np.sqrt(0.75) * random.standard_normal(len(match)))
    happened = np.eye(3)[(draw[:, None] > truth.cumsum(axis=1)[:, :2]).sum(axis=1)]
    sides = []
    for is_rival, spread in ((False, noise), (True, rival_noise)):
        view = blur(truth, np.broadcast_to(spread, matches)[match, None], random)
        brier = ((view - happened) ** 2).sum(axis=1)
        flags = np.full(len(match), is_rival)
        sides.append(
            pa.table({"trial": trial, "match": match, "day": day, "brier": brier, "is_rival": flags})
        )
    con.register("drawn", pa.concat_tables(sides))
    con.execute("create or replace table simulated as from drawn")
    con.execute(SETTLED.format(live_from=live_from, basis=basis, start=START))


def overall(con, expression):
    return con.execute(f"select {expression} from head_to_head where scope = 'overall'").fetchall()[0]


def measured(name, rate):
    print(f"\n{name}: {rate:.1%}")
    return rate


def test_equal_forecasters_are_told_apart_in_one_trial_of_twenty(con):
    simulate(con, trials=1000, matches=SEASON)
    trials, false_verdicts = overall(con, "count(*), avg((verdict != 'undecided')::int)")
    assert trials == 1000
    assert 0.03 <= measured("False verdicts, one look", false_verdicts) <= 0.07


def test_days_of_unequal_size_give_no_more_false_verdicts(con):
    """A week of many divisions, in small: a full Saturday and Sunday, and a match or two on other days."""
    sizes = np.resize([3, 34, 14, 2, 5, 2, 1], 20)
    days = np.tile(np.repeat(np.arange(20), sizes), (4000, 1))
    simulate(con, trials=4000, matches=sizes.sum(), days=days)
    t = stats.t.ppf(0.975, 19)
    ours, plain = overall(
        con, f"avg((verdict != 'undecided')::int), avg((abs(brier_diff) > {t} * std_error)::int)"
    )
    assert 0.03 <= measured("False verdicts, unequal days", ours) <= 0.055
    assert measured("The same on 19 degrees of freedom", plain) > 0.065


def test_checking_a_live_record_every_week_stays_under_five_percent(con):
    simulate(con, trials=1000, matches=SEASON, live_from=0)
    by_verdict, by_t_interval = set(), set()
    query = """
        select forecaster, verdict from compare_many(null, 'market', to_date := ?) where ci_low * ci_high > 0
    """
    # No verdict is given before the twentieth match day, which ends week ten.
    for week in range(10, 39):
        for trial, verdict in con.execute(query, [START + timedelta(weeks=week, days=-1)]).fetchall():
            by_t_interval.add(trial)
            if verdict != "undecided":
                by_verdict.add(trial)
    assert measured("False verdicts, weekly looks", len(by_verdict) / 1000) <= 0.05
    assert measured("The same by the t interval", len(by_t_interval) / 1000) > 0.10


@pytest.mark.parametrize("live_from", [10**6, 0], ids=["imported", "live"])
def test_the_stated_difference_is_found_four_times_in_five_at_matches_needed(con, live_from):
    sides = {"noise": 0.0, "rival_noise": NOISE_FOR_DIFFERENCE, "live_from": live_from}
    simulate(con, trials=200, matches=SEASON, **sides)
    (needed,) = overall(con, "avg(matches_needed)::int")
    simulate(con, trials=300, matches=needed, seed=1, **sides)
    difference, power = overall(con, "avg(brier_diff), avg((verdict = 'better')::int)")
    assert difference == pytest.approx(-0.005, abs=0.0003)
    assert 0.73 <= measured(f"Found at {needed} matches", power) <= 0.87


@pytest.mark.parametrize("days", [2, 3, 11, 12, 19, 20, 200])
def test_the_interval_is_a_t_interval_over_match_days(con, days):
    simulate(con, trials=1, matches=days * MATCHES_A_DAY, noise=3.0, rival_noise=0.0)
    daily = con.execute("select day_gap / day_n as gap from gap_history").fetchnumpy()["gap"]
    low, high, verdict = overall(con, "ci_low, ci_high, verdict")
    assert (low, high) == pytest.approx(tuple(stats.ttest_1samp(daily, 0).confidence_interval()), abs=1e-5)
    assert verdict == ("worse" if days >= 20 else "undecided")


def test_a_copy_of_the_rival_is_undecided(con):
    simulate(con, trials=1, matches=SEASON, noise=0.0, rival_noise=0.0)
    assert overall(con, "brier_diff, ci_low, ci_high, verdict") == (0, 0, 0, "undecided")


def flagged_share(con, noise):
    """Three seasons of backtest, then three live: the share of trials in which drift is ever flagged."""
    simulate(con, 200, 6 * SEASON, noise, rival_noise=0.05, live_from=3 * SEASON, basis="backtest")
    run_models(con, "score_sums")
    [(share,)] = con.execute(
        "select count(distinct forecaster) / 200 from drift where is_drifting"
    ).fetchall()
    return share


def test_drift_stays_quiet_on_a_record_that_steadily_trails_the_market(con):
    assert measured("Steady records ever flagged", flagged_share(con, 0.2)) <= 0.05
    assert con.execute("select bool_and(expected_basis = 'backtest') from drift").fetchall() == [(True,)]


def test_drift_fires_on_a_record_that_declines_after_a_good_live_season(con):
    share = flagged_share(con, np.where(np.arange(6 * SEASON) < 4 * SEASON, 0.2, 0.55))
    [(decline,)] = con.execute(
        "select avg(brier) filter (match >= $turn) - avg(brier) filter (match < $turn) "
        "from simulated where not is_rival",
        {"turn": 4 * SEASON},
    ).fetchall()
    assert measured(f"Declines of {decline:.3f} flagged within two seasons", share) >= 0.7
