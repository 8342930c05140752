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
    ("name", "limit"), [("meta", 0.5985), ("meta_blind", 0.6006), ("dixon_coles", 0.61), ("elo", 0.6095)]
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


def test_every_finished_match_has_a_forecast_strictly_between_0_and_1(real_backtest):
    [(finished,)] = real_backtest.query("select count(*) from matches where status = 'finished'")
    counts = real_backtest.query("""
        select count(*) from settled_forecasts
        where basis = 'backtest' and least(prob_home, prob_draw, prob_away) > 0 group by forecaster
    """)
    assert counts == [(finished,)] * 5
