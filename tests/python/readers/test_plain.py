"""Users' own tables: their headers, and what their cells may hold."""

import re

import pytest

from fulltime.errors import UserError
from fulltime.readers.headers import usual_meaning
from support import ROOT

CHANCES = ("prob_home", "prob_draw", "prob_away")
FORECASTS = "kickoff,home_team,away_team,prob_home,prob_draw,prob_away\n"


def rows(header, cells, start="2024-08-17,Ashby,Brook"):
    return header + "\n" + "\n".join(f"{start},{cell}" for cell in cells)


@pytest.mark.parametrize(
    "text",
    [
        "Date,Time,Home Team,Away Team,pH,pD,pA\n2024-08-17,15:00,Ashby,Brook,.5,.3,.2",
        "away_win_prob,draw_prob,home_win_prob,AWAY,HOME,KICK-OFF\n.2,.3,.5,Brook,Ashby,2024-08-17T15:00Z",
        "Date,Kickoff,Match,Home %,Draw %,Away %\n17 Aug 2024,3pm,Ashby vs Brook,50,30,20",
        "Time,Fixture,1,X,2\n17/08/2024 15:00,Ashby - Brook,50%,30%,20%",
        "Kickoff (CEST),Home,Away,Home,Draw,Away\n2024-08-17 17:00,Ashby,Brook,.5,.3,.2",
        "date;time;tz;game;P(H);P(D);P(A)\n17.08.2024;16.00;Europe/London;Brook @ Ashby;0,5;0,3;0,2",
    ],
)
def test_usual_headers(read, text):
    found = read(text)
    assert found.forecast("kickoff_at", "home_team", "away_team", *CHANCES) == [
        ("2024-08-17 15:00:00", "Ashby", "Brook", 0.5, 0.3, 0.2)
    ]
    assert found.results.num_rows == 0


def test_other_headers_are_named_with_an_option_and_unread_ones_are_listed(read):
    text = "Wann,Wir,Sie,status,Notiz\n2024-08-17,Ashby,Brook,won,hm"
    with pytest.raises(UserError, match=r"file\.csv: no column holds the clubs.*Wann, Wir.*--column"):
        read(text)
    found = read(
        text, columns={"wann": "kickoff", "Wir": "home_team", "Sie": "away_team", "status": "ignore"}
    )
    assert found.info.columns == {"Wann": "kickoff", "Wir": "home_team", "Sie": "away_team"}
    assert found.info.unread == ["status", "Notiz"]


@pytest.mark.parametrize(
    ("header", "cells", "message"),
    [
        ("prob_home,prob_away", ".5,.5", "no column holds prob_draw"),
        ("q1,q2,q3", ".5,.3,.2", "look like probabilities.*--column 'THEIRS=prob_home'"),
        ("tipster,score", "ann,2-1", "no column holds the forecasts"),
        ("HG,AG,FTHG,FTAG", "1,0,2,1", "'HG' and 'FTHG' could both be home_goals"),
        ("score,score", "1-0,2-1", "Rename one"),
    ],
)
def test_a_header_that_leaves_doubt_is_refused(read, header, cells, message):
    with pytest.raises(UserError, match=message):
        read(rows(f"date,home,away,{header}", [cells]))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"timezone": "London"}, "Europe/London"),
        ({"timezone": "localtime"}, "not a time zone"),
        ({"columns": {"x": "home_prob"}}, "no column 'home_prob'"),
        ({"date_order": "dym"}, "dmy, mdy"),
    ],
)
def test_a_mistaken_option_is_refused(read, options, message):
    with pytest.raises(UserError, match=message):
        read(FORECASTS, **options)


def test_of_two_headers_alike_the_clubs_are_the_one_without_gaps(read):
    text = "Date,Home Team,Away Team,home_team,away_team\n2024-08-17,A,B,,\n2024-08-18,C,D,C Town,D"
    assert read(text).result("home_team") == ["A", "C"]
    twins = rows("date,home,away,Score,score", ["1-0,2-1"])
    assert read(twins, columns={"score": "score"}).result("home_goals") == [2]
    assert read(twins, columns={"Score": "score"}).result("home_goals") == [1]


def test_clubs_a_and_b_and_a_zone_in_the_header(read):
    found = read("date_et,time,team_a,team_b,score_a,score_b,pick\n2024-08-17,9:00 PM,Ashby,Brook,2,1,A")
    assert found.result("kickoff_at", "home_team", "home_goals") == [("2024-08-18 01:00:00", "Ashby", 2)]
    assert found.forecast("pick_outcome") == ["home"]
    assert read("date,team_a,team_h,score_a,score_h\n2024-08-17,A,B,2,1").result(
        "home_team", "home_goals"
    ) == [("B", 1)]


def test_columns_that_only_repeat_the_result_are_no_forecast(read):
    header = "date,home,away,score,home_win,away_win,draw,1X2"
    found = read(rows(header, ["2-0,1,0,0,1", "1-1,0,0,1,X", "0-3,0,1,0,2"]))
    assert (found.results.num_rows, found.forecasts.num_rows) == (3, 0)
    assert read(rows("date,home,away,home_win,away_win,draw", ["1,0,0"])).forecasts.num_rows == 0
    by_shootout = read(rows("date,home,away,score,home_win,away_win,draw", ["1-1,1,0,0", "0-0,0,1,0"]))
    assert by_shootout.forecasts.num_rows == 0
    wrong = read(rows(header, ["2-0,1,0,0,1", "1-1,1,0,0,1"]), forecaster="me")
    assert wrong.forecast("prob_home", "pick_outcome") == [(1, "home")] * 2


def test_a_forecasts_own_status_is_not_the_matchs(read):
    match = {"home": "A", "away": "B", "kickoff_utc": "2024-08-17T15:00Z", "status": "published"}
    found = read({"matches": [match | {"model": {"probabilities": {"home": 0.5, "draw": 0.3, "away": 0.2}}}]})
    assert (found.forecast(*CHANCES), found.results.num_rows) == ([(0.5, 0.3, 0.2)], 0)


def test_american_odds_and_a_list_of_bookmakers(read):
    cells = ["-200,+300,+500", "150,220,190", "EVEN,+240,+280", "1.01,34,101", "2,3.5,390"]
    found = read(rows("date,home,away,home_ml,draw_ml,away_ml", cells))
    expected = [(1.5, 6), (2.5, 2.9), (2, 3.8), (1.01, 101), (None, None)]
    assert found.result("odds_home", "odds_away") == expected
    books = [{"1": "2.0", "X": "3.4", "2": "3.8", "name": "Tide"}, {"1": "2.2", "X": "3.4", "2": "3.4"}]
    listed = read([{"date": "2024-08-17", "home": "A", "away": "B", "1x2_market": books}])
    assert listed.result("odds_home", "odds_draw", "odds_away") == [(2.1, 3.4, 3.6)]


def test_a_repeated_column_that_agrees_is_harmless(read):
    assert read(rows("date,home,away,score,home", ["2-1,Ashby"])).result("home_goals") == [2]


def test_probabilities_as_fractions_or_percentages(read):
    found = read(rows(FORECASTS.strip(), [".33,.33,.33", "45,30,25", "45%,30 %,25%", "1,0,0", ".49,.3,.19"]))
    assert found.forecast("prob_home") == [0.33, 0.45, 0.45, 1, 0.49]


def test_bad_forecasts_are_refused_by_line(read):
    cells = [".5,.3,.3", "1.1,.1,-.2", ".5,.5,", ",,", "high,.3,.2", "2,3,5", "inf,0,0"] + [".5,.3,.2"] * 2
    found = read(rows(FORECASTS.strip(), cells), bad_rows=True)
    assert found.reasons == {
        2: "the probabilities sum to 1.1, more than 2% from 1",
        3: "a probability is negative (-0.2)",
        4: "only 2 of the three probabilities are given",
        5: "it has no probabilities, score pick or outcome pick",
        6: "prob_home 'high' is not a probability such as 0.45 or 45%",
        7: "the probabilities sum to 0.1, more than 2% from 1",
        8: "prob_home 'inf' is not a probability such as 0.45 or 45%",
    }
    assert found.forecast("line") == [9, 10]


def test_odds_stand_for_probabilities_only_when_they_are_someones_forecast(read):
    text = rows("date,home,away,odds_home,odds_draw,odds_away", ["1.9,3.8,3.8", "1/1,3/1,3/1"])
    assert read(text, forecaster="book").forecast(*CHANCES) == [pytest.approx((0.5, 0.25, 0.25))] * 2
    assert read(text.replace("odds", "prob")).forecast("prob_home") == [0.5, 0.5]
    assert read(text).result("odds_home") == [1.9, 2]
    with_score = read(rows("date,home,away,score,1,X,2", ["1-0,1.9,3.8,3.8"]), forecaster="me")
    assert (with_score.result("odds_home"), with_score.forecasts.num_rows) == ([1.9], 0)


def test_picks(read):
    tips = {"1": "home", "X": "draw", "2": "away", "h": "home", "D": "draw", "A": "away", "Home Win": "home"}
    tips |= {"brook": "away", "Ashby to win": "home", "2-1": None}
    found = read(rows("date,home,away,Tip", [*tips, "1X", "Corby"]), bad_rows=True)
    assert found.forecast("pick_outcome") == list(tips.values())
    assert found.forecast("pick_home_goals", "pick_away_goals")[-1] == (2, 1)
    assert list(found.reasons) == [12, 13]


def test_a_models_expected_goals_are_not_a_pick(read):
    found = read(rows("date,home,away,pick,pred_home_goals,pred_away_goals", ["H,1.43,1.0"]))
    assert found.forecast("pick_outcome", "pick_home_goals") == [("home", None)]


def test_confidence_is_out_of_100(read):
    header = "date,home,away,pick,confidence"
    assert read(rows(header, ["1,70", "1,1", "1,High"])).forecast("confidence") == [70, 1, None]
    assert read(rows(header, ["1,0.7", "1,55%"])).forecast("confidence") == [70, 55]
    assert "between 0 and 100" in read(rows(header, ["1,101"]), bad_rows=True).reasons[2]


def test_the_forecaster_is_the_column_else_the_option_else_the_files_name(read):
    text = rows("date,home,away,pick,forecaster", ["1,ann", "1,"])
    assert read(text, forecaster="me").forecast("forecaster") == ["ann", "me"]
    assert "set --forecaster" in read(text, bad_rows=True).reasons[3]
    assert read(rows("date,home,away,pick", "1"), name="my tips.csv").forecast("forecaster") == ["my tips"]


def test_built_in_forecasters_names_are_refused(read):
    names = ["meta", "ELO", " Market_Closing", "meta+spi", "metal"]
    found = read(rows("date,home,away,pick,forecaster", [f"1,{name}" for name in names]), bad_rows=True)
    assert found.forecast("forecaster") == ["metal"]
    assert all("reserved" in reason for reason in found.reasons.values())


def test_a_log_needs_no_match_date(read):
    found = read("timestamp,match,predicted_score\n2024-08-16 09:30,Ashby v Brook,2:1", timezone="+02:00")
    assert found.forecast("kickoff_date", "made_at", "pick_home_goals") == [(None, "2024-08-16 07:30:00", 2)]


def test_a_file_may_carry_both_layouts_and_a_bad_row_is_refused_whole(read):
    found = read(rows("date,home,away,pick,score", ["1,2-1", ",0-0", "X,", "1,77-0"]), bad_rows=True)
    assert found.result("line", "home_goals") == [(2, 2), (3, 0), (4, None)]
    assert found.forecast("line") == [2, 4]
    assert list(found.reasons) == [5]


SCORES = {
    "2-1": (2, 1, None, None),
    "02:01:00": (2, 1, None, None),
    "2 : 1": (2, 1, None, None),
    "2\u20131 (1-0)": (2, 1, None, None),
    "2-1 FT": (2, 1, None, None),
    "2-2 (3-3 aet, 4-2 pens)": (2, 2, None, "regular"),
    "2-2 (aet 3-2)": (2, 2, None, "regular"),
    "3-2 aet (2-2 FT)": (2, 2, None, "regular"),
    "3-2 a.e.t. (1-0)": (3, 2, None, "extra"),
    "3-2 (aet)": (3, 2, None, "extra"),
    "1-1 (4-2 pens)": (1, 1, None, "shootout"),
    "(4) 1-1 (2)": (1, 1, None, "shootout"),
    "0-0 aet": (0, 0, None, "regular"),
    "P-P": (None, None, "postponed", None),
    "1-0 (abandoned)": (1, 0, "abandoned", None),
    "3-0 awarded": (3, 0, "awarded", None),
    "Canceled": (None, None, "cancelled", None),
    "1-0 HT": (None, None, "scheduled", None),
    "-:-": (None, None, None, None),
}
ENDING = ("home_goals", "away_goals", "status", "score_period")


def test_a_score_in_one_cell(read):
    unreadable = ["02-Jan", "4-2 pens", "2-1 maybe", "2", "2024-02-01", "15:00"]
    found = read(
        rows("date,home,away,score", [f'"{cell}"' for cell in (*SCORES, *unreadable)]), bad_rows=True
    )
    assert dict(zip(SCORES, found.result(*ENDING), strict=True)) == SCORES
    assert len(found.reasons) == len(unreadable)


def test_statuses_and_extra_time_in_columns(read):
    cases = {
        "2,1,FT,,,": (2, 1, "finished", None),
        "0,0,Postponed,,,": (0, 0, "postponed", None),
        "P,P,,,,": (None, None, "postponed", None),
        "0,0,Not started,,,": (None, None, "scheduled", None),
        "1,0,live,,,": (None, None, "scheduled", None),
        "3,2,AET,,,": (3, 2, "finished", "extra"),
        "2,2,,3,3,4-2": (2, 2, None, "regular"),
        "3,2,,1,0,": (3, 2, None, "extra"),
        "1,1,,,,4-2": (1, 1, None, "shootout"),
        "NA,NA,NA,NA,NA,NA": (None, None, None, None),
    }
    found = read(rows("date,home,away,home_goals,away_goals,status,home_et,away_et,penalties", cases))
    assert dict(zip(cases, found.result(*ENDING), strict=True)) == cases
    stated = read(rows("date,home,away,score,home_goals_90,away_goals_90", ["3-2,2,2", "1-0,1,0"]))
    assert stated.result(*ENDING) == [(2, 2, None, "regular"), (1, 0, None, None)]


def test_bad_results_are_refused_by_line(read):
    found = read(
        """
        kickoff,home_team,away_team,home_goals,away_goals,status,neutral
        2025-06-01 12:01Z,A,B,2,1
        2025-06-03,A,B,2,1
        2024-08-17,A,B,2,
        2024-08-17,A,B,1.5,1
        2024-08-17,A,B,-1,1
        2024-08-17,A,a,1,1
        2024-08-17,A,,1,1
        2024-08-17,A,#REF!,1,1
        ,A,B,1,1
        2024-02-30,A,B,1,1
        2024-08-17,A,B,,,finished
        2024-08-17,A,B,1,1,won
        2024-08-17,A,B,1,1,,perhaps
        2025-06-01 11:59,A,B,2,1,,yes
        2025-06-02,A,B,2,1
        2025-06-09,A,B,0,0,postponed
        """,
        bad_rows=True,
    )
    causes = ["future", "future", "one side's", "whole number", "between 0 and 50", "the same", "missing"]
    causes += ["spreadsheet error", "missing", "not a date", "contradicts", "not scheduled", "true or false"]
    for line, cause in enumerate(causes, 2):
        assert cause in found.reasons[line]
    assert found.result("line", "is_neutral") == [(15, True), (16, None), (17, None)]


def test_a_result_column_of_letters_is_not_taken_for_a_score(read):
    found = read(rows("date,home,away,home_score,away_score,result", ["2,1,H", "0,1,A"]))
    assert (found.result("home_goals"), found.info.unread) == ([2, 0], ["result"])


def test_the_host_country_is_not_the_competitions(read):
    assert read(rows("date,home,away,city,country", ["Doha,Qatar"])).result("country") == [None]
    assert read(rows("date,home,away,country", ["Qatar"])).result("country") == ["Qatar"]


def test_only_rows_that_cannot_be_a_match_are_skipped(read):
    text = (
        "match,date\nMatchday 1\n# A v B is off\n---,---\nA v B\nA v B;2024-08-17\nA v B,2024-08-17\nTotal,1"
    )
    found = read(text, bad_rows=True)
    assert (list(found.reasons), found.info.notes) == ([5, 6], {"rows without a match": 4})


def test_any_name_stays_text(read):
    names = ["NA", "null", "=1+1", "<b>x</b>'; --", "1860", "007", "None", "-", 'Man, "City"']
    quoted = (name.replace('"', '""') for name in names)
    found = read("date,away,home\n" + "\n".join(f'2024-08-17,Brook,"{name}"' for name in quoted))
    assert found.result("home_team") == names


def test_every_header_in_the_manual_means_what_it_says():
    manual = (ROOT / "docs" / "files.md").read_text(encoding="utf-8")
    table = manual.partition("| Ours | Also |")[2].partition("\n\n")[0]
    listed = re.findall(r"^\| `(\w+)` \|(.*)\|$", table, re.MULTILINE)
    assert len(listed) > 25
    for ours, spellings in listed:
        for spelling in (ours, *re.findall("`(.+?)`", spellings)):
            assert (spelling, usual_meaning(spelling)[0]) == (spelling, ours)
