"""The layouts of football-data.co.uk, FiveThirtyEight and openfootball, on invented rows."""

import json
from collections import Counter
from datetime import datetime

import pytest

from fulltime.checks.suites import Checker, find_suites
from fulltime.errors import UserError
from fulltime.project import find_project
from fulltime.readers import Input, ReadOptions, find_files
from fulltime.readers.intake import read_checked

ODDS = ("odds_home", "odds_draw", "odds_away")


def test_dates_are_day_first_and_times_are_londons_whatever_the_option_says(read):
    found = read(
        """
        Div,Date,Time,HomeTeam,AwayTeam,FTHG,FTAG
        E0,01/09/2022,15:00,Ashby,Brook,2,1
        E0,02/01/2023,15:00,Brook,Ashby,0,0
        E0,14/08/10,,Corby,Ashby,1,1
        E0,03/04/95,,Corby,Brook,1,1
        """,
        timezone="Asia/Tokyo",
    )
    assert found.result("kickoff_date", "kickoff_at", "season") == [
        ("2022-09-01", "2022-09-01 14:00:00", "2022/23"),
        ("2023-01-02", "2023-01-02 15:00:00", "2022/23"),
        ("2010-08-14", None, "2010/11"),
        ("1995-04-03", None, "1994/95"),
    ]
    assert found.info.source == "football-data"


def test_a_copy_saved_month_first_is_not_misread(read):
    found = read("Div,Date,HomeTeam,AwayTeam\nE0,9/1/2022,Ashby,Brook\nE0,9/17/2022,Brook,Ashby")
    assert found.result("kickoff_date") == ["2022-09-01", "2022-09-17"]


def test_the_seasons_of_2020_overlap(read):
    found = read("""
        Div,Date,HomeTeam,AwayTeam,FTHG,FTAG
        SP2,07/08/2020,Alba,Burgo,2,1
        SC0,01/08/2020,Ayton,Banff,0,1
        B1,08/08/2020,Aalst,Bree,0,1
        F2,26/07/2019,Agen,Blois,0,1
    """)
    assert found.result("season") == ["2019/20", "2020/21", "2020/21", "2019/20"]


def test_every_match_is_read_from_an_untidy_file(read):
    found = read("""
        Div,Date,HT,AT,FTHG,FTAG,HS,LB,LB,,
        E0,14/08/93,Ashby,Brook,2,1
        ,,,,,,,,,,

        E0,15/08/93,Corby ,Derry  Town,0,0,7,1,2,,,,,spare,cells
        ,,,,,,,#REF!,,,
        Div,Date,HT,AT,FTHG,FTAG,HS,LB,LB,,
        E0,16/08/93,Brook,Corby,1,3,-4
    """)
    assert found.result("line", "home_team", "away_team", "away_goals", "home_shots") == [
        (2, "Ashby", "Brook", 1, None),
        (5, "Corby", "Derry Town", 0, 7),
        (8, "Brook", "Corby", 3, None),
    ]
    assert found.info.notes == {"empty rows": 2, "rows without a match": 2, "invalid statistics": 1}


def test_the_rows_name_the_division_not_the_file(read):
    found = read("Div,Date,HomeTeam,AwayTeam,FTHG,FTAG\nSP1,14/08/93,Alba,Burgo,2,1", name="P1.csv")
    assert found.result("competition") == ["SP1"]


def test_a_match_loads_without_its_invalid_prices_and_they_are_counted(read):
    found = read("""
        Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,AvgH,AvgD,AvgA
        E0,14/08/21,A,B,2,1,0,3.4,3.6
        E0,14/08/21,C,D,2,1,2.1,3.4,
        E0,14/08/21,E,F,2,1,1.01,1.01,1.01
        E0,14/08/21,G,H,2,1,,,
        E0,14/08/21,I,J,2,1,2.1,3.4,3.6
    """)
    assert found.result(*ODDS) == [(None, None, None)] * 4 + [(2.1, 3.4, 3.6)]
    assert found.info.notes == {"invalid prices": 3}


def test_the_average_is_the_sites_else_betbrains_else_the_bookmakers_and_never_a_closing_price(read):
    found = read("""
        Div,Date,HomeTeam,AwayTeam,AvgH,AvgD,AvgA,BbAvH,BbAvD,BbAvA,B365H,B365D,B365A,VCH,VCD,VCA,PSCH,PSCD,PSCA
        E0,14/08/21,A,B,2.1,3.4,3.6,2.2,3.3,3.5,2,3,4,2.2,3.2,3.4,,,
        E0,14/08/21,C,D,,,,2.2,3.3,3.5,2,3,4,2.2,3.2,3.4,,,
        E0,14/08/21,E,F,,,,,,,2,3,4,2.2,3.2,3.4,1.5,4.5,7
        E0,14/08/21,G,H,,,,,,,,,,,,,1.5,4.5,7
    """)
    assert found.result("odds_home", "retail_odds_home", "closing_odds_home") == [
        (2.1, 2, None),
        (2.2, 2, None),
        (2.1, 2, 1.5),
        (None, None, 1.5),
    ]


def test_one_bookmakers_slip_is_left_out_of_the_average(read):
    found = read("""
        Div,Date,HomeTeam,AwayTeam,B365H,B365D,B365A,BWH,BWD,BWA,WHH,WHD,WHA
        E2,14/08/21,A,B,2.4,3.2,3,2.6,3.4,2.8,1.02,19,41
        E2,14/08/21,C,D,1.4,4.4,7,1.5,4,7,7,4,1.5
        E2,14/08/21,E,F,2.4,3.2,3,,,,1.02,19,41
        E2,14/08/21,G,H,2.4,3.2,3,2.6,3.4,2.8,1.9,3.3,4.1
    """)
    assert found.result(*ODDS) == [(2.5, 3.3, 2.9), (1.45, 4.2, 7), (None, None, None), (2.3, 3.3, 3.3)]
    assert found.info.notes == {"prices far from the other bookmakers'": 3}


def test_the_exchange_is_sharp_once_pinnacles_prices_are_out_of_date(read):
    found = read("""
        Div,Date,HomeTeam,AwayTeam,PSH,PSD,PSA,BFEH,BFED,BFEA,PSCH,PSCD,PSCA,BFECH,BFECD,BFECA
        B1,22/07/2025,A,B,2,3.5,4,2.1,3.6,3.9,1.9,3.6,4.4,1.95,3.7,4.5
        B1,23/07/2025,C,D,2,3.5,4,2.1,3.6,3.9,1.9,3.6,4.4,1.95,3.7,4.5
        B1,23/07/2025,E,F,2,3.5,4,,,,1.9,3.6,4.4,,,
    """)
    assert found.result("sharp_odds_home", "sharp_closing_odds_home") == [(2, 1.9), (2.1, 1.95), (None, None)]


def test_goal_and_handicap_markets(read):
    found = read("""
        Div,Date,HomeTeam,AwayTeam,Avg>2.5,Avg<2.5,AHh,AvgAHH,AvgAHA,MaxH,MaxD,MaxA
        E0,14/08/21,A,B,1.8,2.0,-0.25,1.9,1.95,2.4,3.4,3.5
        E0,14/08/21,C,D,1.2,1.2,,1.9,1.95,2.4,3.8,4.1
    """)
    assert found.result("odds_over", "handicap", "handicap_odds_away", "best_odds_home") == [
        (1.8, -0.25, 1.95, 2.4),
        (None, None, None, None),
    ]


def test_forecasts_added_to_the_sites_file_are_read_too(read):
    found = read(
        """
        Div,Date,Time,HomeTeam,AwayTeam,FTHG,FTAG,pH,pD,pA
        E0,14/08/21,15:00,A,B,2,1,0.5,0.3,0.2
        E0,14/08/21,15:00,C,D,0,0,,,
        """,
        forecaster="me",
    )
    assert found.forecast("forecaster", "kickoff_at", "prob_home") == [("me", "2021-08-14 14:00:00", 0.5)]
    assert found.result("sharp_odds_home") == [None, None]
    assert not found.info.notes


def test_a_users_table_that_only_borrows_the_sites_headers_is_plain(read):
    forecasts = read("Div,Date,HomeTeam,AwayTeam,pH,pD,pA\nE0,14/08/21,A,B,0.5,0.3,0.2")
    assert (forecasts.info.source, forecasts.results.num_rows) == ("user", 0)
    assert read("Div,Date,HomeTeam,AwayTeam,Score\nE0,14/08/21,A,B,2-1").result("home_goals") == [2]


@pytest.mark.parametrize("prices", ["PH,PD,PA,AvgH,AvgD,AvgA", "PSCH,PSCD,PSCA,AvgCH,AvgCD,AvgCA"])
def test_an_extra_leagues_odds_are_closing_whatever_the_header_says(read, prices):
    found = read(f"""
        Country,League,Season,Date,Time,Home,Away,HG,AG,Res,{prices}
        Austria,Bundesliga ,2012/2013,01/08/2012,15:00,Alm,Berg,0,2,A,3.3,3.4,2.4,3,3.2,2.3
    """)
    assert found.result("competition", "country", "season", "kickoff_at") == [
        ("Austria Bundesliga", "Austria", "2012/13", "2012-08-01 14:00:00")
    ]
    columns = ("odds_home", "sharp_odds_home", "closing_odds_home", "sharp_closing_odds_home")
    assert found.result(*columns) == [(None, None, 3, 3.3)]
    assert found.forecasts.num_rows == 0


def test_the_extra_fixture_lists_odds_come_before_the_close(read):
    found = read("""
        Country,League,Date,Time,Home,Away,PH,PD,PA,AvgH,AvgD,AvgA
        Mexico,Liga MX,30/01/2025,02:00,Sol,Luna,3.3,3.4,2.4,3,3.2,2.3
    """)
    assert found.result("odds_home", "sharp_odds_home", "closing_odds_home") == [(3, 3.3, None)]


SPI = """
    season,date,league,team1,team2,spi1,prob1,prob2,probtie,score1,score2,xg1,xg2
    2018,2018-09-01,Test League,Ashby,Brook,50,0.5,0.2,0.3,2,1,1.5,0.4
    2018,2019-05-27,Test League,Brook,Corby,50,0.6,0.4,0.0,2,1,,
    2018,2019-03-05,UEFA Champions League,Corby,Alba,50,0.5,0.2,0.3,1,1,,
    2018,2019-03-09,Test League,Corby,Ashby,50,0.5,0.2,0.3,,,,
"""


def test_spi_gives_forecasts_and_results(read):
    found = read(SPI)
    assert found.forecast("forecaster", "prob_home", "prob_draw", "prob_away")[0] == ("spi", 0.5, 0.3, 0.2)
    assert found.forecast("is_two_way") == [False, True, False, False]
    assert found.result("home_goals", "score_period", "home_xg") == [
        (2, None, 1.5),
        (2, "uncertain", None),
        (1, "uncertain", None),
        (None, None, None),
    ]
    assert read(SPI, forecaster="538").forecast("forecaster") == ["538"] * 4


def test_only_spis_tournaments_may_include_extra_time(read):
    finals = ["European Championships", "Copa America", "African Cup of Nations", "UEFA Europa League"]
    others = [
        "FIFA World Cup UEFA Qualifying",
        "European Championship Qualifying",
        "English League Championship",
    ]
    rows = (f"2021,2021-07-07,{league},A,B,50,0.5,0.2,0.3,2,1" for league in finals + others)
    found = read("\n".join([SPI.split()[0], *rows]))
    assert found.result("score_period") == ["uncertain"] * 4 + [None] * 3


def test_spis_world_cup_file_has_statuses_and_times_made(read):
    found = read("""
        league_id,team1_id,date,status,team1,team2,prob1,prob2,probtie,score1,score2,timestamp
        1,1,2018-06-14,post,A,B,0.5,0.2,0.3,2,0,2018-06-10 17:00:00 UTC
        1,1,2018-06-15,post,C,D,0.5,0.2,0.3,0,0,2018-06-10 17:00:00 UTC
        1,1,2018-06-16,live,E,F,0.5,0.2,0.3,1,0,2018-06-10 17:00:00 UTC
        1,1,2018-06-17,pre,G,H,0.5,0.2,0.3,,,2018-06-10 17:00:00 UTC
    """)
    assert found.result("status", "home_goals") == [
        ("finished", 2),
        ("finished", 0),
        *[("scheduled", None)] * 2,
    ]
    assert found.forecast("forecaster", "made_at")[3] == ("spi", "2018-06-10 17:00:00")


def test_at_a_world_cup_only_the_host_is_at_home(read):
    match = {"date": "2018-06-25", "score": {"ft": [3, 1]}}
    matches = [
        match | {"team1": "Russia", "team2": "Corvania", "time": "18:00 UTC+3"},
        match | {"team1": "Deltia", "team2": "Russia", "time": "18:00 UTC+4"},
        match | {"team1": "Estria", "team2": "Deltia", "time": "18:00"},
    ]
    found = read({"name": "World Cup 2018", "matches": matches})
    assert found.result("kickoff_at", "home_team", "home_goals", "is_neutral") == [
        ("2018-06-25 15:00:00", "Russia", 3, False),
        ("2018-06-25 14:00:00", "Russia", 1, False),
        (None, "Estria", 3, True),
    ]


def test_a_draw_probability_of_zero_is_three_way_in_any_other_file(read):
    found = read("date,home,away,prob_home,prob_draw,prob_away\n2024-08-17,A,B,0.6,0,0.4")
    assert found.forecast("is_two_way") == [False]


def test_openfootball(read):
    match = {"date": "2015-03-11", "time": "20:45", "team1": "Ashby FC (ENG)", "team2": "Bonn (GER)"}
    endings = [
        {"score": {"ht": [0, 0], "ft": [2, 2], "et": [3, 3], "p": [4, 2]}},
        {"score": {"ft": [1, 0]}},
        {"score": {"et": [2, 1]}},
        {"score": [4, 1], "goals1": [{"name": "Ash", "minute": 119}]},
        {"score": {"ft": [0, 3]}, "status": "awarded"},
        {"score": {}, "status": "cancelled"},
        {"status": "postponed"},
    ]
    document = {"name": "Test Cup 2014/15", "matches": [match | ending for ending in endings]}
    found = read(json.dumps(document, indent=1), name="cup.json")
    assert found.result("home_goals", "away_goals", "score_period", "status") == [
        (2, 2, "regular", None),
        (1, 0, None, None),
        (2, 1, "extra", None),
        (4, 1, "uncertain", None),
        (0, 3, None, "awarded"),
        (None, None, None, "cancelled"),
        (None, None, None, "postponed"),
    ]
    columns = ("line", "competition", "season", "home_team", "kickoff_date", "kickoff_at")
    assert found.result(*columns)[0] == (4, "Test Cup", "2014/15", "Ashby FC", "2015-03-11", None)


def test_files_read_together_keep_their_own_rows_notes_and_lines(tmp_path, check):
    texts = {
        "a.csv": "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG\nE0,14/08/21,A,B,2,1\n",
        "b.csv": "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG\n",
        "c/c.CSV": "Div,Date,HT,AT,HG,AG,AvgH,AvgD,AvgA\nD1,14/08/21,C,D,2,1,0,0,0\nD1,14/08/21,E,F,x,1\n",
        "d.csv": "date,home,away,score\n2021-08-14,G,H,1-0\n2021-08-14,I,I,1-0\n",
        **dict.fromkeys(["notes.txt", "README.md", "LICENSE", ".a.csv", "~$a.xlsx", ".git/a.json"], "no"),
    }
    for name, text in texts.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)

    [batch] = read_checked([*map(Input, find_files(tmp_path))], ReadOptions(), check)

    assert batch.results.select(["file", "home_team"]).to_pydict() == {
        "file": [0, 2, 3],
        "home_team": ["A", "C", "G"],
    }
    assert batch.rejected.select(["file", "line", "content"]).to_pylist() == [
        {"file": 2, "line": 3, "content": "D1,14/08/21,E,F,x,1"},
        {"file": 3, "line": 3, "content": "2021-08-14,I,I,1-0"},
    ]
    assert [dict(info.notes) for info in batch.infos.values()] == [{}, {}, {"invalid prices": 1}, {}]


def test_a_missing_path_or_a_folder_without_data_is_named(tmp_path):
    with pytest.raises(UserError, match="does not exist"):
        find_files(tmp_path / "gone.csv")
    with pytest.raises(UserError, match="holds no data files"):
        find_files(tmp_path)


def test_every_real_file_reads_and_each_season_is_its_folders(real_data):
    check = Checker(find_suites(find_project()), datetime(2027, 1, 1)).failures
    files, scores = find_files(real_data), Counter()
    for batch in read_checked([*map(Input, files)], ReadOptions(), check):
        assert batch.rejected.num_rows == 0
        for row in (
            batch.results.group_by(["file", "season"]).aggregate([("home_goals", "count")]).to_pylist()
        ):
            folder = files[row["file"]].parent
            if folder.parent.name == "football-data":
                scores["football-data"] += row["home_goals_count"]
                assert row["season"][2:].replace("/", "") == folder.name
    assert scores["football-data"] == 225_737
