"""Match identity and settlement. One warehouse lives through a spring, and each case has clubs of its own."""

import math
import os
import subprocess
import sys

import pytest

RESULTS = "kickoff,competition,home_team,away_team,home_goals,away_goals,status\n"
FORECASTS = "kickoff,forecaster,home_team,away_team,made_at,prob_home,prob_draw,prob_away\n"
SPI = "season,date,league_id,league,team1,team2,spi1,spi2,prob1,prob2,probtie,score1,score2\n"

# (the ledger's clock, file name, header, rows, options), or (the clock, "retract", file name)
HISTORY = [
    ("2024-03-01T09:00", "fixtures.csv", RESULTS, """
        2024-03-09 15:00,League,Live,Ash,,,
        2024-03-09 15:00,League,Claims,Ash2,,,
        2024-03-09 15:00,League,Daylate,Ash3,,,
        2024-03-09 15:00,League,Weekslate,Ash4,,,
        2024-03-09 15:00,League,Edited,Ash5,,,
        2024-03-09 15:00,League,Putback,Ash6,,,
        2024-03-09 15:00,League,Never,Ash7,,,
        2024-03-09 15:00,League,Kept,Ash8,,,
        2024-03-09,League,Dayonly,Ash9,,,
        2024-03-09 15:00,League,Ownfile,Ash10,,,
        2099-03-09 15:00,Future,Ahead,Ash11,,,
    """),
    ("2024-03-01T10:00", "withdrawn-fixture.csv", RESULTS, "2024-03-09 15:00,League,Hidden,Ash12,,,"),
    ("2024-03-08T09:00", "early.csv", FORECASTS, """
        2024-03-09,ann,Live,Ash,,.2,.3,.5
        2024-03-09,ann,Daylate,Ash3,,.5,.3,.2
        2024-03-09,ann,Weekslate,Ash4,,.5,.3,.2
        2024-03-09,ann,Never,Ash7,,.5,.3,.2
        2024-03-09,ann,Dayonly,Ash9,,.5,.3,.2
        2099-03-09,ann,Ahead,Ash11,,.5,.3,.2
        2099-03-09,ann,Unlisted,Ash13,,.5,.3,.2
    """),
    ("2024-03-08T09:30", "regretted.csv", FORECASTS, """
        2024-03-09,cy,Kept,Ash8,,.1,.1,.8
        2099-03-09,cy,Ahead,Ash11,,.1,.1,.8
    """),
    ("2024-03-08T11:00", "eve.csv", FORECASTS, "2024-03-09,bob,Dayonly,Ash9,,.5,.3,.2"),
    ("2024-03-09T12:00", "moved.csv", RESULTS, "2024-03-09 20:00,League,Putback,Ash6,,,"),
    ("2024-03-09T12:30", "own.csv", "kickoff,forecaster,home_team,away_team,home_goals,away_goals,pick\n",
        "2024-03-09 20:00,dee,Ownfile,Ash10,,,1"),
    ("2024-03-09T14:00", "revised.csv", FORECASTS, "2024-03-09,ann,Live,Ash,,.5,.3,.2"),
    ("2024-03-09T16:00", "during.csv", FORECASTS, """
        2024-03-09,ann,Live,Ash,2024-03-09 14:30,0,0,1
        2024-03-09 20:00,ann,Claims,Ash2,2024-03-09 16:00,.5,.3,.2
        2024-03-09,ann,Edited,Ash5,2024-03-09 16:00,.5,.3,.2
        2024-03-09,ann,Putback,Ash6,2024-03-09 16:00,.5,.3,.2
        2024-03-09,ann,Ownfile,Ash10,2024-03-09 16:00,.5,.3,.2
        2024-03-09,ann,Hidden,Ash12,2024-03-09 16:00,.5,.3,.2
    """),
    ("2024-03-09T17:00", "retract", "withdrawn-fixture.csv"),
    ("2024-04-20T09:00", "results.csv", RESULTS, """
        2024-03-09 15:00,League,Live,Ash,0,1,
        2024-03-09 15:00,League,Claims,Ash2,1,0,
        2024-03-10 15:00,League,Daylate,Ash3,1,0,
        2024-04-13 15:00,League,Weekslate,Ash4,1,0,
        2024-03-09 20:00,League,Edited,Ash5,1,0,
        2024-03-09 20:00,League,Putback,Ash6,1,0,
        2024-03-09 15:00,League,Kept,Ash8,1,0,
        2024-03-09,League,Dayonly,Ash9,1,0,
        2024-03-09,League,Ownfile,Ash10,1,0,
        2024-03-09 20:00,League,Hidden,Ash12,1,0,
        2024-03-09,League,Off,Elm,0,0,postponed
        2024-03-09,League,Fog,Elm2,0,0,abandoned
        2024-03-09,League,Forfeit,Elm3,3,0,awarded
        2024-03-09,Cup,Twice,Elm4,2,0,
        2024-03-12,League,Twice,Elm4,0,2,
        2024-03-09,League,Tie,Elm5,2,0,
        2024-03-11,League,Tie,Elm5,0,2,
        2024-03-09,League,Neutral,Elm6,2,1,
        2024-03-09,League,Sure,Elm7,0,1,
        2024-03-09,League,Level,Elm8,1,0,
        2024-03-09,League,Logged,Elm9,1,0,
        2024-03-09,League,Köln,Elm10,1,0,
        2024-03-09,League,KÖLN,Elm10,1,0,
    """),
    ("2024-04-20T09:10", "london.csv", RESULTS, "2023-08-19 15:00,League,London,Oak,1,0,", "--timezone", "Europe/London"),
    ("2024-04-20T09:20", "old.csv", FORECASTS, """
        2023-08-19,ann,London,Oak,2023-08-19T14:30Z,.5,.3,.2
        2024-03-09,ann,Off,Elm,,.5,.3,.2
        2024-03-09,ann,Fog,Elm2,,.5,.3,.2
        2024-03-09,ann,Forfeit,Elm3,,.5,.3,.2
        2024-03-09,ann,Twice,Elm4,,.6,.3,.1
        2024-03-12,ann,Twice,Elm4,,.1,.2,.7
        2024-03-10,ann,Tie,Elm5,,.5,.3,.2
        2024-03-09,ann,Elm6,Neutral,,.2,.3,.5
        2024-03-09,ann,Sure,Elm7,,1,0,0
        2024-03-09,ann,Level,Elm8,,.4,.2,.4
        2024-03-09,ann,Nobody,Nowhere,,.5,.3,.2
        2024-03-09,ann,koln,Elm10,,.5,.3,.2
    """),
    ("2024-04-20T09:30", "log.csv", "made_at,forecaster,home_team,away_team,pick_home_goals,pick_away_goals\n", """
        2024-03-02 10:00,log,Logged,Elm9,2,1
        2024-03-01 10:00,log,Logged,Elm9,0,1
        2024-02-01 10:00,log,Logged,Elm9,0,1
    """),
    ("2024-04-21T09:00", "old.csv", FORECASTS, "2024-03-09,ann,Sure,Elm7,,0,0,1"),
    ("2024-04-21T09:10", "fixtures-again.csv", RESULTS, "2024-03-09 15:00,League,Live,Ash,,,"),
    ("2024-04-21T09:20", "retract", "regretted.csv"),
    ("2024-04-22T09:00", "fix.csv", RESULTS, "2024-03-16,League,Wobble,Yew,2,1,"),
    ("2024-04-22T09:10", "fix.csv", RESULTS, "2024-03-16,League,Wobble,Yew,1,1,"),
    ("2024-04-22T09:20", "fix.csv", RESULTS, "2024-03-16,League,Wobble,Yew,2,1,"),
    ("2024-04-22T09:30", "cup.csv", RESULTS, "2024-03-20,Cup,Tiebreak,Fir,1,1,"),
    ("2024-04-22T09:40", "cup.csv", RESULTS, "2024-03-20,Cup,Tiebreak,Fir,1,1,\n2024-03-23,League,Tiebreak,Fir,4,0,"),
    ("2024-04-23T09:00", "spi_matches.csv", SPI, """
        2023,2024-03-05,1818,UEFA Champions League,Extra,Pine,50,50,0.4,0.3,0.3,3,3
        2023,2024-03-05,1818,UEFA Champions League,Unsure,Pine2,50,50,0.4,0.3,0.3,2,1
        2023,2024-03-05,1818,UEFA Champions League,Knockout,Pine3,50,50,0.6,0.4,0,2,1
    """),
    ("2024-04-23T09:10", "cl.json", "", """
        {"name": "UEFA Champions League 2023/24", "matches": [{"date": "2024-03-06", "team1": "Extra",
        "team2": "Pine", "score": {"ft": [2, 2], "et": [3, 3], "p": [4, 2]}}]}
    """),
]  # fmt: skip


@pytest.fixture(scope="module")
def spring(new_warehouse):
    from fulltime.ledger.append import append_retraction
    from fulltime.warehouse import connect, scalar

    warehouse = new_warehouse()
    for at, name, *rest in HISTORY:
        if name == "retract":
            with warehouse.active(at), connect() as con:
                append_retraction(con, scalar(con, "select load_id from ledger.loads where file_name = ?", rest), "x")
        else:
            header, rows, *options = rest
            warehouse.write(name, header + "\n".join(row.strip() for row in rows.strip().splitlines()) + "\n")
            warehouse.run("load", name, "--no-build", *options, at=at)
    warehouse.run("build")
    return warehouse


def record(warehouse, club, forecaster="ann"):
    query = "select status, basis from forecast_record where home_team = ? and forecaster = ? order by load_id, line"
    return [" ".join(row) for row in warehouse.query(query, club, forecaster)]


def matches(warehouse, club):
    query = "select status, home_goals, away_goals from matches where home_team = ? order by match_date"
    return warehouse.query(query, club)


def settled(warehouse, club, columns):
    return warehouse.query(f"select {columns} from settled_forecasts where home_team = ? order by match_date", club)


@pytest.mark.parametrize(
    ("club", "forecaster", "expected"),
    [
        pytest.param("Live", "ann", ["superseded live", "settled live", "late imported"], id="last in time counts"),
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
    assert spring.query("select home_team, kept_value, overruled_value from conflicts") == [("Extra", "2-2", "3-3")]


def test_the_sample_has_left(spring):
    assert spring.query("select count(*) from matches where competition like 'Synthetic%'") == [(0,)]


def test_the_hosts_time_zone_changes_nothing(spring):
    before = spring.query("from forecast_record order by load_id, line"), spring.query("from matches order by all")
    environment = os.environ | {"TZ": "Pacific/Kiritimati", "FULLTIME_DB": str(spring.path)}
    subprocess.run([sys.executable, "-m", "fulltime", "build"], env=environment, check=True)
    after = spring.query("from forecast_record order by load_id, line"), spring.query("from matches order by all")
    assert after == before
