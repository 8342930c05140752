"""The feeds of API-Football, football-data.org, The Odds API, FBref, Understat, StatsBomb and FPL."""

import json

import pandas as pd
import pytest

from fulltime.errors import UserError

ENDING = ("status", "home_goals", "away_goals", "score_period")
ODDS = ("odds_home", "odds_draw", "odds_away")
NONE = (None, None)


def sides(goals, suffix=""):
    return {f"home{suffix}": goals[0], f"away{suffix}": goals[1]}


def api_football(status, goals=NONE, regular=NONE, extra=NONE, kicks=NONE):
    return {
        "fixture": {"date": "2024-08-17T16:00:00+02:00", "status": {"long": "Anything", "short": status}},
        "league": {"name": "Shore Cup", "country": "South-Mark", "season": 2024, "round": "Final"},
        "teams": {"home": {"name": "Ashby"}, "away": {"name": "Brook"}},
        "goals": sides(goals),
        "score": {"fulltime": sides(regular), "extratime": sides(extra), "penalty": sides(kicks)},
    }


API_FOOTBALL = {
    ("FT", (2, 1), (2, 1)): ("finished", 2, 1, None),
    ("AET", (3, 2), (2, 2), (1, 0)): ("finished", 2, 2, "regular"),
    ("AET", (3, 2), (2, 2), (3, 2)): ("finished", 2, 2, "regular"),
    ("AET", (3, 2), (3, 2), (1, 0)): ("finished", 3, 2, "extra"),
    ("AET", (3, 2)): ("finished", 3, 2, "extra"),
    ("PEN", (1, 1), (1, 1), NONE, (7, 6)): ("finished", 1, 1, "regular"),
    **{(code, (1, 0)): ("scheduled", None, None, None) for code in "1H HT 2H ET BT P SUSP INT LIVE".split()},  # noqa: SIM905
    ("NS",): ("scheduled", None, None, None),
    ("PST",): ("postponed", None, None, None),
    ("CANC",): ("cancelled", None, None, None),
    ("ABD", (1, 0)): ("abandoned", 1, 0, None),
    ("AWD", (3, 0)): ("awarded", 3, 0, None),
    ("WO",): ("awarded", None, None, None),
    ("TBD",): ("scheduled", None, None, None),
}


@pytest.mark.parametrize("form", ["json", "csv", "parquet"])
def test_api_football(read, tmp_path, form):
    matches = [api_football(*case) for case in API_FOOTBALL]
    frame = pd.json_normalize(matches)
    found = read(
        {
            "json": lambda: {"errors": [], "response": matches},
            "csv": frame.to_csv,
            "parquet": frame.to_parquet,
        }[form]()
    )
    assert dict(zip(API_FOOTBALL, found.result(*ENDING), strict=True)) == API_FOOTBALL
    assert found.result("kickoff_at") == ["2024-08-17 14:00:00"] * (len(matches) - 1) + [None]
    assert found.result("competition", "country", "round")[0] == ("Shore Cup", "South Mark", "Final")
    assert found.info.source == "api-football"


def football_data_org(suffix, status, duration, final, extra=NONE, kicks=NONE, regular=None):
    score = {
        "fullTime": sides(final, suffix),
        "extraTime": sides(extra, suffix),
        "penalties": sides(kicks, suffix),
    }
    return {
        "utcDate": "2024-08-17T19:00:00Z",
        "status": status,
        "homeTeam": {"name": "Ashby"},
        "awayTeam": {"name": "Brook"},
        "score": {"duration": duration, **score, **({"regularTime": sides(regular)} if regular else {})},
    }


FOOTBALL_DATA_ORG = {
    ("FINISHED", "REGULAR", (2, 1)): ("finished", 2, 1, None),
    ("FINISHED", "PENALTY_SHOOTOUT", (6, 7), (1, 1), (4, 5)): ("finished", 1, 1, "regular"),
    ("FINISHED", "PENALTY_SHOOTOUT", (1, 1), (0, 0), (4, 5)): ("finished", 1, 1, "regular"),
    ("FINISHED", "PENALTY_SHOOTOUT", (6, 7)): ("finished", 6, 7, "shootout"),
    ("FINISHED", "EXTRA_TIME", (2, 1), (1, 0)): ("finished", 1, 1, "regular"),
    ("FINISHED", "EXTRA_TIME", (2, 1)): ("finished", 2, 1, "extra"),
    ("FINISHED", "PENALTY_SHOOTOUT", (5, 2), (0, 0), (4, 2), (1, 0)): ("finished", 1, 0, "regular"),
    ("PAUSED", "REGULAR", (1, 0)): ("scheduled", None, None, None),
    ("EXTRA_TIME", "EXTRA_TIME", (2, 1)): ("scheduled", None, None, None),
    ("AWARDED", "REGULAR", (3, 0)): ("awarded", 3, 0, None),
}


@pytest.mark.parametrize("suffix", ["Team", ""], ids=["v2", "v4"])
def test_football_data_org(read, suffix):
    matches = [football_data_org(suffix, *case) for case in FOOTBALL_DATA_ORG]
    undrawn = football_data_org(suffix, "TIMED", "REGULAR", NONE) | {"awayTeam": {"name": None}}
    competition = {"name": "Shore Cup", "area": {"name": "Europe"}}
    found = read({"competition": competition, "matches": [*matches, undrawn]})
    assert dict(zip(FOOTBALL_DATA_ORG, found.result(*ENDING), strict=True)) == FOOTBALL_DATA_ORG
    assert found.result("competition", "country", "kickoff_at")[0] == (
        "Shore Cup",
        None,
        "2024-08-17 19:00:00",
    )
    assert found.info.notes["fixtures without their clubs or date"] == 1


EVENT = {
    "sport_title": "Shore League",
    "commence_time": "2024-08-17T14:00:00Z",
    "home_team": "A",
    "away_team": "B",
}


def bookmaker(name, home, draw, away, at="2024-08-17T09:00:00Z"):
    def market(kind, prices, **more):
        outcomes = [{"name": outcome, "price": price, **more} for outcome, price in prices.items()]
        return {"key": kind, "last_update": at, "outcomes": outcomes}

    markets = [
        market("h2h_lay", {"A": 3, "B": 3, "Draw": 3}),
        market("h2h", {"B": away, "A": home, "Draw": draw}),
    ]
    totals = [
        market("totals", {"Over": over, "Under": 1.9}, point=line) for line, over in ((2.5, 2), (3, 1.8))
    ]
    return {"key": name, "markets": markets + totals}


def test_the_odds_api_odds(read):
    books = [
        [bookmaker("tide", 2, 3.4, 3.8), bookmaker("pinnacle", 2.1, 3.4, 3.8), bookmaker("slip", 9, 5, 1.3)],
        [bookmaker("tide", -200, 300, 500)],
        [bookmaker("tide", 1.1, 9, 26, at="2024-08-17T14:50:00Z")],
        [],
    ]
    found = read({"timestamp": "2024-08-17T09:00:00Z", "data": [EVENT | {"bookmakers": b} for b in books]})
    assert found.result(*ODDS) == [(2.05, 3.4, 3.8), (1.5, 4, 6), (None, None, None), (None, None, None)]
    assert found.result("sharp_odds_home", "odds_over", "competition")[0] == (2.1, 2, "Shore League")
    assert found.info.notes["prices taken after kickoff"] == 1
    assert read(EVENT | {"bookmakers": books[1]}).result("odds_home") == [1.5]


def test_the_odds_api_scores(read):
    scores = [{"name": "B", "score": "1"}, {"name": "A", "score": "2"}]
    events = [
        EVENT | {"completed": True, "scores": scores},
        EVENT | {"completed": True, "scores": scores, "sport_title": "Shore Cup"},
        EVENT | {"completed": False, "scores": scores},
        EVENT | {"completed": False, "scores": None},
        EVENT | {"completed": True, "scores": scores, "sport_key": "icehockey_nhl"},
    ]
    found = read(events, bad_rows=True)
    assert found.result(*ENDING) == [
        (None, 2, 1, None),
        (None, 2, 1, "uncertain"),
        *[("scheduled", None, None, None)] * 2,
    ]
    assert list(found.reasons.values()) == ["sport_key 'icehockey_nhl' is not football"]


FBREF = """
    Round,Wk,Day,Date,Time,Home,xG,Score,xG,Away,Venue,Match Report,Notes
    Group stage,1,Sat,2024-08-17,15:00 (22:00),Ashby eng,1.4,2\u20131,0.8,de Bonn,,Match Report,
    ,,,,,,,,,,,,
    Round,Wk,Day,Date,Time,Home,xG,Score,xG,Away,Venue,Match Report,Notes
    Final,,Sun,2024-08-18,20:00,Ashby,,3\u20132,,Brook,Bowl (Neutral Site),,Required Extra Time
    Final,,Sun,2024-08-18,20:00,Ashby,,(7) 1\u20131 (6),,Brook,,,Won on penalty kicks following extra time
    Final,,Sun,2024-08-18,20:00,Ashby,,(7) 1\u20131 (6),,Brook,,,Won on penalty kicks following normal time
    Final,,Sun,2024-08-18,20:00,Ashby,,3\u20130,,Brook,,,Match awarded to Ashby
    Final,,Sun,2024-08-18,,Ashby,,,,Brook,,,Match Postponed
    Final,,Sun,2025-08-17,20:00,Ashby,,,,Brook,,Head-to-Head,
"""


def test_fbref(read):
    found = read(FBREF)
    assert found.result(*ENDING) == [
        (None, 2, 1, None),
        (None, 3, 2, "extra"),
        (None, 1, 1, "shootout"),
        (None, 1, 1, "regular"),
        ("awarded", 3, 0, None),
        ("postponed", None, None, None),
        (None, None, None, None),
    ]
    columns = ("home_team", "away_team", "away_xg", "kickoff_at", "is_kickoff_local")
    assert found.result(*columns)[0] == ("Ashby", "Bonn", 0.8, "2024-08-17 15:00:00", True)
    assert (found.result("is_neutral")[1], found.result("kickoff_at")[-1]) == (True, None)
    assert read(FBREF, timezone="Europe/London").result("kickoff_at")[-1] == "2025-08-17 19:00:00"


def test_understats_forecast_is_no_forecast(read):
    match = {"h": {"title": "Ashby"}, "a": {"title": "Brook"}, "datetime": "2024-08-17 14:00:00"}
    played = match | {"isResult": True, "goals": {"h": "2", "a": "1"}, "xG": {"h": "1.5", "a": "0.4"}}
    played["forecast"] = {"w": "0.7", "d": "0.2", "l": "0.1"}
    matches = [played, match | {"isResult": False}, played | {"datetime": "2018-08-10 22:00:00"}]
    for content in (matches, pd.json_normalize(matches, sep="_").to_csv()):
        found = read(content)
        assert found.result("home_goals", "home_xg", "is_kickoff_local") == [
            (2, 1.5, None),
            (None, None, None),
            (2, 1.5, True),
        ]
        assert found.forecasts.num_rows == 0


def test_statsbombs_knockout_scores_are_uncertain(read):
    match = {"match_date": "2024-07-05", "kick_off": "19:00:00.000", "home_score": 2, "away_score": 1}
    match |= {"home_team": {"home_team_name": "Corvania"}, "away_team": {"away_team_name": "Deltia"}}
    match |= {"match_status": "available", "match_status_360": "scheduled"}
    found = read(
        [match | {"competition_stage": {"name": name}} for name in ("Group Stage", "Quarter-finals")]
    )
    assert found.result(*ENDING) == [(None, 2, 1, None), (None, 2, 1, "uncertain")]
    assert found.result("home_team", "is_kickoff_local")[0] == ("Corvania", True)


def test_fpl_needs_its_list_of_teams(read, tmp_path):
    match = {"event": 1, "kickoff_time": "2024-08-17T14:00:00Z", "team_a": 1, "team_h": 2, "finished": False}
    score = {"team_a_score": 0, "team_h_score": 3}
    fixtures = [
        match | score | {"finished_provisional": True},
        match | score | {"finished_provisional": False},
        match | {"event": None, "kickoff_time": None},
    ]
    teams = [{"id": 1, "name": "Ashby", "short_name": "ASH"}, {"id": 2, "name": "Brook", "short_name": "BRO"}]
    expected = [("Brook", 3, "1"), ("Brook", None, "1")]
    with pytest.raises(UserError, match=r"bootstrap-static\.json or teams\.csv"):
        read(fixtures, name="fixtures.json")
    (tmp_path / "bootstrap-static.json").write_text(json.dumps({"events": [{"id": 1}], "teams": teams}))
    assert read(tmp_path).result("home_team", "home_goals", "round") == expected
    (tmp_path / "bootstrap-static.json").unlink()
    assert read({"teams": teams, "fixtures": fixtures}).result("home_team", "home_goals", "round") == expected
