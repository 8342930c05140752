"""Match identity and settlement."""

import math
import os
import subprocess
import sys

import pytest

from spring import live_through


@pytest.fixture(scope="module")
def spring(new_warehouse):
    return live_through(new_warehouse())


def record(warehouse, club, forecaster="ann"):
    query = """
        select status, basis from forecast_record where (home_team, forecaster) = (?, ?)
        order by load_id, line
    """
    return [" ".join(row) for row in warehouse.query(query, club, forecaster)]


def matches(warehouse, club):
    query = "select status, home_goals, away_goals from matches where home_team = ? order by match_date"
    return warehouse.query(query, club)


def settled(warehouse, club, columns):
    return warehouse.query(
        f"select {columns} from settled_forecasts where home_team = ? order by match_date", club
    )


@pytest.mark.parametrize(
    ("club", "forecaster", "expected"),
    [
        pytest.param(
            "Live", "ann", ["superseded live", "settled live", "late imported"], id="last in time counts"
        ),
        pytest.param("London", "ann", ["late imported"], id="15:00 in London is 14:00 UTC in August"),
        pytest.param("Claims", "ann", ["late imported"], id="its own row cannot claim a later kickoff"),
        pytest.param("Ownfile", "ann", ["late imported"], id="nor can a forecaster's file with results"),
        pytest.param("Edited", "ann", ["late imported"], id="a kickoff edited afterwards"),
        pytest.param("Hidden", "ann", ["late imported"], id="a kickoff retracted afterwards"),
        pytest.param("Putback", "ann", ["settled live"], id="a kickoff put back in time"),
        pytest.param("Daylate", "ann", ["settled live"], id="moved by a day"),
        pytest.param("Weekslate", "ann", ["void live"], id="moved by five weeks"),
        pytest.param("Never", "ann", ["void live"], id="never played"),
        pytest.param("Dayonly", "ann", ["settled live"], id="before the day began anywhere"),
        pytest.param("Dayonly", "bob", ["settled imported"], id="after the day began somewhere"),
        pytest.param("Ahead", "ann", ["pending live"], id="no result yet"),
        pytest.param("Unlisted", "ann", ["pending live"], id="no fixture yet"),
        pytest.param("Off", "ann", ["void imported"], id="postponed, shown as 0-0"),
        pytest.param("Fog", "ann", ["void imported"], id="abandoned"),
        pytest.param("Forfeit", "ann", ["void imported"], id="awarded"),
        pytest.param("Tie", "ann", ["unmatched imported"], id="two matches fit equally"),
        pytest.param("Nobody", "ann", ["unmatched imported"], id="no such match"),
        pytest.param("Sure", "ann", ["settled imported", "late imported"], id="edited and loaded again"),
        pytest.param("Kept", "cy", ["settled live"], id="retracted after kickoff"),
        pytest.param("Ahead", "cy", ["retracted live"], id="retracted before kickoff"),
        pytest.param("Knockout", "spi", ["void imported"], id="a two-way forecast"),
        pytest.param(
            "Logged", "log", ["settled imported", "superseded imported", "unmatched imported"], id="a log"
        ),
    ],
)
def test_status_and_basis(spring, club, forecaster, expected):
    assert record(spring, club, forecaster) == expected


def test_statuses_add_up_to_the_rows_stored(spring):
    assert spring.query("select count(status) from forecast_record") == spring.query(
        "select count(*) from ledger.forecasts"
    )


def test_scores_of_known_forecasts(spring):
    assert settled(spring, "Live", "brier, rps") == [pytest.approx((0.98, 0.445))]
    assert settled(spring, "Sure", "brier, log_loss") == [pytest.approx((2, -math.log(1e-15)))]
    assert settled(spring, "Level", "pick_outcome") == [("home",)]
    assert settled(spring, "Logged", "is_outcome_hit, is_exact_hit, brier") == [(True, False, None)]


def test_a_moved_fixture_is_one_match_and_an_old_list_leaves_the_result(spring):
    assert matches(spring, "Daylate") == matches(spring, "Weekslate") == [("finished", 1, 0)]
    assert matches(spring, "Live") == [("finished", 0, 1)]


def test_matches_without_a_score_that_counts(spring):
    found = [matches(spring, club) for club in ("Never", "Off", "Fog", "Forfeit")]
    assert found == [[(status, None, None)] for status in ("postponed", "postponed", "abandoned", "awarded")]


def test_a_pairing_twice_in_one_file_is_two_matches(spring):
    assert settled(spring, "Twice", "competition, prob_home, outcome") == [
        ("Cup", pytest.approx(0.6), "home"),
        ("League", pytest.approx(0.1), "away"),
    ]


def test_a_growing_file_keeps_its_two_matches_apart(spring):
    assert matches(spring, "Tiebreak") == [("finished", 1, 1), ("finished", 4, 0)]


def test_a_result_said_twice_in_other_letters_is_one_match(spring):
    assert record(spring, "Köln") == ["settled imported"]


def test_a_reversed_pairing_is_flipped(spring):
    assert settled(spring, "Neutral", "prob_home, prob_away, is_outcome_hit") == [(0.5, 0.2, True)]


def test_corrections_are_listed_and_the_last_counts(spring):
    assert matches(spring, "Wobble") == [("finished", 2, 1)]
    query = "select old_value, new_value from corrections where home_team = 'Wobble' order by load_id"
    assert spring.query(query) == [("2-1", "1-1"), ("1-1", "2-1")]
    assert spring.query("select rows_corrected from loads where file_name = 'fix.csv' order by load_id") == [
        (0,), (1,), (1,)
    ]  # fmt: skip


def test_the_ninety_minute_score_wins_and_the_conflict_is_listed(spring):
    assert settled(spring, "Extra", "home_goals, away_goals, is_score_uncertain") == [(2, 2, False)]
    assert settled(spring, "Unsure", "is_score_uncertain") == [(True,)]
    assert spring.query("select home_team, kept_value, overruled_value from conflicts") == [
        ("Extra", "2-2", "3-3")
    ]


def test_the_sample_has_left(spring):
    assert spring.query("select count(*) from matches where competition like 'Synthetic%'") == [(0,)]


def test_the_hosts_time_zone_changes_nothing(spring):
    before = (
        spring.query("from forecast_record order by load_id, line"),
        spring.query("from matches order by all"),
    )
    environment = os.environ | {"TZ": "Pacific/Kiritimati", "FULLTIME_DB": str(spring.path)}
    subprocess.run([sys.executable, "-m", "fulltime", "build"], env=environment, check=True)
    after = (
        spring.query("from forecast_record order by load_id, line"),
        spring.query("from matches order by all"),
    )
    assert after == before
