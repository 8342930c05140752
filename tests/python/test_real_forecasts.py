"""The figures of docs/method.md, on 2019/20 to 2023/24."""

import pytest

REFERENCE = """
    with reference as (
        select match_id, market.brier as market_brier
        from settled_forecasts as market join settled_forecasts as closing using (match_id)
        where market.forecaster = 'market' and closing.forecaster = 'market_closing'
            and market.match_date between '2019-07-01' and '2024-06-30'
    )
"""


@pytest.fixture(scope="module")
def scores(real_backtest):
    rows = real_backtest.query(f"""
        {REFERENCE}
        select
            forecaster, count(*), avg(brier), avg(is_exact_hit::int),
            avg(brier - market_brier) + 1.96 * stddev(brier - market_brier) / sqrt(count(*))
        from settled_forecasts join reference using (match_id) group by 1
    """)
    return {name: dict(zip(("n", "brier", "exact", "gap_high"), row, strict=True)) for name, *row in rows}


@pytest.mark.parametrize(
    ("name", "limit"), [("meta", 0.5985), ("meta_blind", 0.5996), ("dixon_coles", 0.61), ("elo", 0.6095)]
)
def test_brier_scores(scores, name, limit):
    assert scores[name]["n"] == 37_868
    # Beating the closing odds over this many matches would mean a leak.
    assert scores["market_closing"]["brier"] < scores[name]["brier"] <= limit


def test_meta_beats_the_market_and_picks_scores(scores):
    assert scores["meta"]["gap_high"] < 0
    assert scores["meta"]["exact"] >= 0.132


@pytest.mark.parametrize("outcome", ["home", "draw", "away"])
def test_meta_is_calibrated(real_backtest, outcome):
    [(error,)] = real_backtest.query(f"""
        {REFERENCE}
        select sum(abs(excess)) / sum(n) from (
            select count(*) as n, sum(prob_{outcome} - (outcome = '{outcome}')::int) as excess
            from settled_forecasts join reference using (match_id)
            where forecaster = 'meta' group by floor(10 * prob_{outcome})
        )
    """)
    assert error < 0.01


GAP_TO_SPI = """
    select count(*), avg(ours.brier - spi.brier)
    from settled_forecasts as ours join settled_forecasts as spi using (match_id)
    join matches using (match_id)
    where ours.forecaster = 'meta_blind' and spi.forecaster = 'spi' and {}
"""


def test_between_leagues_it_is_level_with_spi(real_backtest):
    cups = "matches.competition like 'UEFA %' and matches.match_date >= '2019-07-01'"
    [(n, gap)] = real_backtest.query(GAP_TO_SPI.format(cups))
    assert (n > 1400, gap < 0) == (True, True)


@pytest.mark.endurance
def test_on_internationals_it_beats_spi(real_data, warehouse):
    folder = real_data.parent / "internationals"
    warehouse.run("load", folder / "results.csv", folder / "spi_matches_intl.csv")
    warehouse.run("retrain")
    [(n, gap)] = warehouse.query(GAP_TO_SPI.format("sources = 'user, fivethirtyeight'"))
    assert (n > 3200, gap < -0.01) == (True, True)


def test_every_league_match_has_a_forecast_strictly_between_0_and_1(real_backtest):
    leagues = "competition in (select competition from competitions where not is_cup)"
    [(finished,)] = real_backtest.query(
        f"select count(*) from matches where status = 'finished' and {leagues}"
    )
    counts = real_backtest.query(f"""
        select count(*) from settled_forecasts
        where basis = 'backtest' and least(prob_home, prob_draw, prob_away) > 0 and {leagues}
        group by forecaster
    """)
    assert counts == [(finished,)] * 5
