"""A column for each player, a column for each match, and forecasts with no date."""

import random

import pytest

from fulltime.errors import UserError

TIP = ("forecaster", "home_team", "pick_home_goals", "pick_away_goals", "pick_outcome")


def named(found):
    return list(zip(found.set_aside["line"].to_pylist(), found.set_aside["reason"].to_pylist(), strict=True))


def test_a_column_for_each_player(read):
    found = read("""
        Spieltag;Datum;Spiel;Ergebnis;Halbzeit;Ann;Ann Punkte;Tipp Bob;Cy
        1;17.08.2024;Ashby - Brook;2:1;1:0;2:1;3;02:00:00;X
        1;18.08.2024;Corby - Derry;0:0;0:0;two all;0;;Derry
        2;24.08.2024;Brook - Corby;;;;;;
        Summe;;;;;;3;;
    """)
    assert found.forecast(*TIP) == [
        ("Ann", "Ashby", 2, 1, None),
        ("Bob", "Ashby", 2, 0, None),
        ("Cy", "Ashby", None, None, "draw"),
        ("Cy", "Corby", None, None, "away"),
    ]
    assert named(found) == [
        (3, "the tip 'two all' of Ann is not 1/X/2, H/D/A, a score or one of the two clubs"),
        (3, "the tip of Bob is blank"),
    ]
    assert found.result("round", "home_goals") == [("1", 2), ("1", 0), ("2", None)]
    assert found.info.unread == ["Halbzeit", "Ann Punkte"]


def test_other_columns_of_scores_or_letters_are_nobodys_tips(read):
    rng, lines = random.Random(1), ["date,home,away,score,FTR,Leg,Corners,Utfall,Pauseresultat,Tauko"]
    for number in range(12):
        home, away = rng.randrange(4), rng.randrange(4)
        result, half = "X12"[(home > away) - (home < away)], f"{rng.randint(0, home)}-{rng.randint(0, away)}"
        lines.append(
            f"2024-08-17,A{number},B,{home}-{away},{result},{number % 2 + 1},5-3,{result},{half},{half}"
        )
    assert read("\n".join(lines)).forecasts.num_rows == 0


def test_a_lone_player_is_named_with_an_option(read):
    text = "date,home,away,Ann\n2024-08-17,A,B,2-1"
    assert read(text).info.unread == ["Ann"]
    assert read(text, columns={"Ann": "tips"}).forecast(*TIP) == [("Ann", "A", 2, 1, None)]


FORM = """
    Timestamp,Your name,Round,Tips [Ashby vs Brook],2) Corby v Derry (Sun),Comments
    2024/08/16 9:15:00 PM GMT+1,Ann,1,2-1,1-1 Derry,
    2024/08/16 9:20:00 PM GMT+1,Bob,1,Brook,,good luck
    2024/08/16 9:30:00 PM GMT+1,Cy,1,77-0,Draw,
    2024/08/19 9:30:00 AM GMT+1,Results,1,2-1,0-0,
"""


def test_a_column_for_each_match(read):
    found = read(FORM)
    assert found.forecast(*TIP) == [
        ("Ann", "Ashby", 2, 1, None),
        ("Bob", "Ashby", None, None, "away"),
        ("Ann", "Corby", 1, 1, None),
        ("Cy", "Corby", None, None, "draw"),
    ]
    assert found.forecast("away_team", "made_at", "round")[2] == ("Derry", "2024-08-16 20:15:00", "1")
    assert [line for line, _ in named(found)] == [3, 4]
    assert named(found)[0][1] == "the tip of Bob for 2) Corby v Derry (Sun) is blank"


def test_a_forms_players_must_be_named(read):
    with pytest.raises(UserError, match=r"the players' names.*THEIRS=forecaster"):
        read(FORM.replace("Your name", "Who"))
    assert read(FORM.replace("Your name", "Who"), columns={"Who": "forecaster"}).forecasts.num_rows == 4


def test_in_a_league_with_a_row_for_each_tip_a_bad_one_costs_only_itself(read):
    found = read("""
        date,home,away,player,pred_home,pred_away,score
        2024-08-17,A,B,Ann,2,1,1-0
        2024-08-17,A,B,Bob,,,1-0
        2024-08-18,C,D,Ann,2,,0-0
        2024-08-18,C,D,Bob,one,1,0-0
    """)
    assert (found.forecast("line"), [line for line, _ in named(found)]) == ([2], [3, 4, 5])
    assert found.results.num_rows == 4


def test_forecasts_need_no_date_unless_one_goes_unread(read):
    text = "gw,home,away,pick\n3,A,B,1"
    assert read(text, season="2024-2025").forecast("is_dateless", "round", "season") == [
        (True, "3", "2024/25")
    ]
    with pytest.raises(UserError, match="'Seen' holds dates"):
        read("Seen,home,away,pick\n17/08/2024,A,B,1")
    with pytest.raises(UserError, match="no column holds the date"):
        read("gw,home,away,score\n3,A,B,1-0")
    assert "neither" in read("date,home,away,pick\n,A,B,1", bad_rows=True).reasons[2]
