"""What the models make of feeds, rounds and forecasts with no date, and what a refusal advises."""

import json
import shlex
import zipfile

import pytest

NOW = "2026-12-20T12:00"
SEASONS = """
    date,competition,round,home,away,score
    2025-09-06,Shore League,1,Ashby,Brook,1-0
    2025-09-06,Shore League,1,Corby,Derry,0-2
    2025-09-13,Shore League,2,Elmstead United,Foxley Rovers,1-1
    2026-02-07,Shore League,20,Corby,Derry,2-2
    2026-09-05,Shore League,1,Ashby,Brook,0-0
    2026-09-05,Shore League,1,Derry,Ashby,0-1
    2027-02-06,Shore League,20,Ashby,Brook,
    2027-05-01,Shore League,30,Corby,Derry,
    2027-09-04,Shore League,1,Derry,Ashby,
"""
JAPAN = """
    Country,League,Date,Time,Home,Away,AvgH,AvgD,AvgA
    Japan,J1 League,06/12/2025,05:00,Aki,Biei,2.1,3.4,3.6
    Japan,J1 League,07/02/2026,05:00,Biei,Aki,2.1,3.4,3.6
    Japan,J1 League,19/12/2026,05:00,Aki,Biei,2.1,3.4,3.6
    Japan,J1 League,13/02/2027,05:00,Biei,Aki,2.1,3.4,3.6
"""


def feed(country):
    return {
        "fixture": {"date": "2026-09-19T15:00:00+00:00", "status": {"short": "FT"}},
        "league": {"name": "Premier League", "country": country, "season": 2026},
        "teams": {"home": {"name": f"{country} North"}, "away": {"name": f"{country} South"}},
        "goals": {"home": 2, "away": 1},
    }


@pytest.fixture(scope="module")
def loaded(new_warehouse):
    warehouse = new_warehouse()
    with zipfile.ZipFile(warehouse.folder / "all.zip", "w") as archive:
        archive.write(warehouse.write("seasons.csv", SEASONS), "seasons.csv")
        archive.write(warehouse.write("japan.csv", JAPAN), "more/japan.csv")
        archive.writestr("feed.json", json.dumps({"response": [*map(feed, ("Egypt", "Ukraine", "England"))]}))
    warehouse.write(
        "next.csv", "home,away,pick\nAshby,Brook,1\nCorby,Derry,1\nDerry,Ashby,1\nBrook,Corby,1\n"
    )
    warehouse.write("past.csv", "home,away,pick\nAshby,Brook,1\nCorby,Derry,1\nElmstead,Foxley,X\n")
    warehouse.write("rounds.csv", "gw,home,away,pick\n20,Corby,Derry,1\n1,Corby,Derry,2\n")
    warehouse.write(
        "sheet.csv", "Date,Match,Ann,Bob\n2027-02-06,Ashby v Brook,2-1,1:1\n2027-05-01,Corby v Derry,0-1,?!\n"
    )
    warehouse.write(
        "local.csv", "date,home,away,score,made_at,pick\n2026-08-15 15:00,G,H,2-1,2026-08-15T14:40Z,1\n"
    )
    warehouse.write(
        "zoned.csv", "date,home,away,score,made_at,pick\n2026-08-15 15:00,I,J,2-1,2026-08-15T14:40Z,1\n"
    )
    warehouse.run("load", "all.zip", "next.csv", "local.csv", "--no-build", at=NOW)
    warehouse.run("load", "zoned.csv", "--timezone", "Europe/London", "--no-build", at=NOW)
    warehouse.said = warehouse.run(
        "load", "past.csv", "rounds.csv", "sheet.csv", "--season", "2025-26", at=NOW
    )
    return warehouse


def record(warehouse, forecaster):
    query = """
        select if(match_id is null, null, match_date::text), basis, status from forecast_record
        where forecaster = ? order by line
    """
    return warehouse.query(query, forecaster)


def test_with_no_date_a_forecast_means_the_next_match_but_not_next_seasons(loaded):
    assert record(loaded, "next") == [
        ("2027-02-06", "live", "pending"),
        ("2027-05-01", "live", "pending"),
        (None, "imported", "pending"),
        (None, "imported", "pending"),
    ]
    assert (
        "--season"
        in loaded.query("select max(reason) from forecast_record where match_id is null and line = 5")[0][0]
    )


def test_in_a_season_it_means_the_only_match_or_goes_by_its_round(loaded):
    assert record(loaded, "past") == [
        ("2025-09-06", "imported", "settled"),
        (None, "imported", "unmatched"),
        ("2025-09-13", "imported", "settled"),
    ]
    assert record(loaded, "rounds") == [
        ("2026-02-07", "imported", "settled"),
        ("2025-09-06", "imported", "settled"),
    ]


def test_a_sheets_tips_take_their_matchs_round_and_a_bad_one_is_named(loaded):
    query = "select forecaster, round, basis from forecast_record where pick_home_goals >= 0 order by all"
    assert loaded.query(query) == [("Ann", "20", "live"), ("Ann", "30", "live"), ("Bob", "20", "live")]
    assert "sheet.csv line 3: the tip '?!' of Bob" in loaded.said.stderr
    assert loaded.query("select file_name, line, content from rejected_rows") == [("sheet.csv", 3, "?!")]


def test_a_tip_after_a_kickoff_of_unknown_zone_is_late_once_the_zone_is_given(loaded):
    query = "select status, reason from forecast_record where made_at is not null order by forecaster"
    assert loaded.query(query) == [
        ("settled", "its timing is unknown, since a time has no zone"),
        ("late", "made at or after the deadline"),
    ]


def test_leagues_of_one_name_stay_apart_by_country(loaded):
    assert loaded.query(
        "select competition, season from matches where sources = 'api-football' order by all"
    ) == [
        ("E0", "2026/27"),
        ("Premier League (Egypt)", "2026/27"),
        ("Premier League (Ukraine)", "2026/27"),
    ]


def test_japans_seasons_run_from_autumn_to_spring_since_2026(loaded):
    seasons = loaded.query("select season from matches where competition = 'JPN' order by match_date")
    assert seasons == [("2025",), ("2026",), ("2026/27",), ("2026/27",)]


def test_an_archives_files_keep_their_names_and_are_not_loaded_twice(loaded):
    assert ("all.zip/more/japan.csv",) in loaded.query("select file_name from loads")
    assert "3 files: already loaded" in loaded.run("load", "all.zip", at=NOW).stderr


def test_a_refusal_advises_only_what_works(loaded):
    def refusal(rows, *options):
        path = loaded.write("bad.csv", "date,home,away,Home Score,Away Score\n" + rows)
        return loaded.run("load", path, "--dry-run", *options, at=NOW, check=False).stderr

    assert "--skip-bad-rows" in refusal("2026-08-15,A,B,x,1\n2026-08-15,C,D,1,1\n")
    assert "Fix them, and load again" in refusal("2026-08-15,A,B,x,1\n")
    advice = refusal("2026-08-15,A,B,2,1\n", "--forecaster", "me").split("predictions, add ")[1]
    assert "dry run" in refusal(
        "2026-08-15,A,B,2,1\n", "--forecaster", "me", *shlex.split(advice.strip(".\n"))
    )
