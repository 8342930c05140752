"""A season replayed on a stopped clock: the live record holds what was said before each kickoff."""

from datetime import date, timedelta
from random import Random

import pytest

pytestmark = pytest.mark.endurance

HEADER = "kickoff,competition,home_team,away_team,home_goals,away_goals\n"
CLUBS = ["Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel"]
SAID = """
    select home_team, away_team, prob_home, prob_draw, prob_away from upcoming_forecasts
    where forecaster = 'meta' and match_date = ?
"""


def history():
    random, day = Random(3), date(2039, 8, 6)
    for week in range(50):
        random.shuffle(clubs := CLUBS[:])
        for home, away in zip(clubs[:3], clubs[3:], strict=True):
            score = f"{random.randrange(4)},{random.randrange(3)}"
            yield f"{day + timedelta(weeks=week)} 15:00Z,League,{home},{away},{score}"


@pytest.fixture(scope="module")
def season(new_warehouse):
    warehouse, said = new_warehouse(), {}

    def load(at, name, *rows):
        warehouse.run("load", warehouse.write(name, HEADER + "\n".join(rows) + "\n"), "--no-build", at=at)

    def note(day):
        said.update({(home, away): chances for home, away, *chances in warehouse.query(SAID, day)})

    load("2040-08-01T09:00", "history.csv", *history())
    first = ["2040-08-04 15:00Z,League,Ash,Birch", "2040-08-04 15:00Z,League,Cedar,Elm"]
    second = ["2040-08-11 15:00Z,League,Birch,Cedar", "2040-08-11 15:00Z,League,Elm,Ash"]
    load("2040-08-02T09:00", "fixtures.csv", *(f"{row},," for row in first + second))
    warehouse.run("retrain", at="2040-08-03T09:00")
    note("2040-08-04")
    # Cedar v Elm is called off, and Ash's score is first reported wrongly.
    load("2040-08-05T09:00", "results.csv", f"{first[0]},0,5")
    load("2040-08-06T09:00", "results.csv", f"{first[0]},5,0")
    warehouse.run("predict", at="2040-08-10T09:00")
    note("2040-08-11")
    load(
        "2040-09-09T09:00",
        "results.csv",
        f"{second[0]},1,1",
        f"{second[1]},0,2",
        "2040-09-08 15:00Z,League,Cedar,Elm,1,0",
    )
    warehouse.run("retrain", at="2040-09-10T09:00")
    return warehouse, said


def test_the_live_record_is_the_last_thing_said_before_each_kickoff(season):
    warehouse, said = season
    live = warehouse.query("""
        select home_team, away_team, prob_home, prob_draw, prob_away from settled_forecasts
        where forecaster = 'meta' and basis = 'live'
    """)
    expected = {
        pair: pytest.approx(chances, abs=2e-6) for pair, chances in said.items() if pair != ("Cedar", "Elm")
    }
    assert {(home, away): chances for home, away, *chances in live} == expected
    assert len(expected) == 3


def test_the_postponed_match_is_void_and_the_corrected_score_counts(season):
    warehouse, _ = season
    query = """
        select home_team, status from forecast_record where (forecaster, basis) = ('meta', 'live')
        order by all
    """
    assert warehouse.query(query) == [
        ("Ash", "settled"), ("Birch", "settled"), ("Birch", "superseded"), ("Cedar", "void"),
        ("Elm", "settled"), ("Elm", "superseded"),
    ]  # fmt: skip
    query = "select distinct outcome from settled_forecasts where basis = 'live' and home_team = 'Ash'"
    assert warehouse.query(query) == [("home",)]


def test_no_rebuild_or_retrain_touches_a_stored_forecast(season):
    warehouse, _ = season
    stored = "from forecast_record where load_id is not null order by all"
    before = warehouse.run("verify").stdout, warehouse.query(stored)
    warehouse.run("retrain", at="2040-09-11T09:00")
    warehouse.dbt("build", "--full-refresh")
    warehouse.dbt("seed")
    assert (warehouse.run("verify").stdout, warehouse.query(stored)) == before
