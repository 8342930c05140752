"""Which rows are one match, and what times and extra time mean. Each case has clubs of its own."""

import pytest

from support import SHARED_DATA

RESULTS = "date,competition,home,away,score\n"
PICKS = "date,forecaster,home,away,made_at,pick\n"
PUBLISHED = "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,AvgH,AvgD,AvgA\n"
STEADY = "2024-03-02,Moor,Steady,Still,0-0\n"

# (the ledger's clock, {file name: text}): one command each.
HISTORY = [
    ("2024-03-01T09:00", {
        "a.csv": PICKS + """
            2024-03-09,ann,Köln,Dale,,2-1
            2024-03-09,ann,Ahead,Ahoy,2024-03-10T09:00Z,1
        """,
        "b.csv": PICKS + "2024-03-09,ann,Koln,Dale,,1-1",
        "c.csv": PICKS + "2024-03-09,ann,Köln,Dale,,2-1",
    }),
    ("2024-03-09T17:00", {"early.csv": RESULTS + "2024-03-09,Moor,Seen,Known,2-0"}),
    ("2024-03-09T18:00", {"evening.csv": PICKS + "2024-03-09,ann,Seen,Known,,1"}),
    ("2024-03-09T19:00", {"night.csv": "Div,Date,Time,HomeTeam,AwayTeam\nMoor,09/03/2024,23:00,Seen,Known"}),
    ("2024-06-01T09:00", {
        "d.csv": RESULTS + """
            2024-03-09,Moor,Köln,Dale,2-1
            2024-03-09,Moor,Ahead,Ahoy,1-0
        """,
        "e.csv": RESULTS + "2024-03-09,Moor,Koln,Dale,1-1",
        "f.csv": RESULTS + "2024-03-09,Moor,Köln,Dale,2-1",
        "weeks/week9.csv": RESULTS + "2024-03-09,Moor,Nine,Ten,9-0",
        "weeks/week10.csv": RESULTS + "2024-03-09,Moor,Nine,Ten,1-0",
        "z.csv": RESULTS + "2024-03-09,Moor,Given,Order,9-0",
        "y.csv": RESULTS + "2024-03-09,Moor,Given,Order,1-0",
        "cup.csv": RESULTS + """
            2024-03-06,Shield,Tie,Rival,4-3
            2024-03-06,,Bare,Naked,4-3
            2024-02-01,Shield,Rival,Tie,0-0
        """,
        "league.csv": RESULTS + """
            2024-03-09,Moor,Tie,Rival,1-0
            2024-03-09,,Bare,Naked,1-0
        """,
        "first.csv": RESULTS + """
            2024-03-09,Fen League,Twin,Peak,1-0
            2024-03-09,Fen League,Pair,Pool,2-0
            2024-03-09,Fen League,Same,Sum,1-1
        """,
        "second.csv": RESULTS + """
            2024-03-10,Fen Combination,Twin,Peak,0-3
            2024-03-09,Fen Combination,Pair,Pool,0-0
            2024-03-10,Fen Combination,Same,Sum,1-1
        """,
        "days.csv": RESULTS + """
            2024-03-09,Moor,Adjacent,Next,1-2
            2024-03-10,Moor,Adjacent,Next,1-2
            2024-03-09,Moor,Clash,Quarrel,1-0
            2024-03-10,Moor,Clash,Quarrel,2-0
        """,
        "way.csv": PUBLISHED + "Moor,09/03/2024,Turned,Round,0,3,,,",
        "round.csv": """
            date,competition,home,away,score,odds_home,odds_draw,odds_away
            2024-03-09,Moor,Round,Turned,3-0,1.5,4.2,6.5
        """,
        "twice.csv": RESULTS + """
            2024-03-16,Wold,Moved,Mound,0-2
            2024-03-16,Wold,Once,Only,1-1
            2024-04-24,Wold,Moved,Mound,0-2
        """,
        "mended.csv": RESULTS + STEADY + """
            2024-03-02,Moor,Stable,Stay,0-0
            2024-04-09,Moor,Month,Out,3-1
            2024-03-09,Moor,Wrong,Sides,3-1
        """,
        "rolling.csv": RESULTS + """
            2023-03-09,Moor,Yearly,Again,1-0
            2023-03-09,Moor,Gone,Away,2-0
        """,
        "suffix.csv": RESULTS + """
            2022-08-13,Dene,Ravenby FC,Salt,1-0
            2023-08-12,Dene,Ravenby,Salt,2-0
        """,
        "extra.csv": RESULTS + """
            2024-03-09,Vase,Extra,Time,3-2 aet
            2024-03-09,Vase,Kicks,Spot,1-1 (4-2 pens)
            2024-03-02,Vase,Leg,Second,1-0
            2024-03-09,Vase,Second,Leg,3-1 aet
            2024-03-02,Vase,Later,Told,1-0
            2024-03-09,Vase,Told,Later,3-1 aet
        """,
        "ninety.csv": RESULTS + "2024-03-09,Vase,Told,Later,1-0 (aet 3-1)",
        "tips.csv": PICKS + """
            2024-03-09,ann,Adjacent,Next,2024-03-01,2
            2024-03-10,ann,Adjacent,Next,2024-03-02,2
            2024-03-09,ann,Turned,Round,,2
            2024-03-09,ann,Round,Turned,,1
            2024-03-09,ann,Extra,Time,,1-1
            2024-03-09,ann,Second,Leg,,1
            2024-03-09,ann,Told,Later,,1
            2024-03-09,ann,Apart,File,2024-03-09 16:00,1
            2024-03-09,ann,Long,After,2024-03-11 16:00,1
        """,
        "zoneless.csv": RESULTS + """
            2024-03-09 15:00,Moor,Apart,File,1-0
            2024-03-09 15:00,Moor,Long,After,1-0
        """,
        "log.csv": """
            date,competition,home,away,score,forecaster,made_at,pick
            2024-03-09 15:00,Moor,Local,Early,1-0,ann,2024-03-09 14:40,1
            2024-03-09 15:00,Moor,Local2,Tardy,1-0,ann,2024-03-09 15:10,1
            2024-03-09 15:00,Moor,Mixed,Zones,1-0,ann,2024-03-09T14:40Z,1
        """,
    }),
    ("2024-06-02T09:00", {
        "mended.csv": RESULTS + STEADY + """
            2024-03-02,Moor,Stable,Stay,0-0
            2024-03-09,Moor,Month,Out,3-1
            2024-03-09,Moor,Sides,Wrong,3-1
        """,
        "rolling.csv": RESULTS + """
            2024-03-09,Moor,Yearly,Again,1-0
            2024-03-09,Moor,New,Come,2-0
        """,
    }),
]  # fmt: skip


@pytest.fixture(scope="module")
def played(new_warehouse):
    warehouse = new_warehouse()
    for at, files in HISTORY:
        for name, text in files.items():
            warehouse.write(name, "\n".join(filter(None, map(str.strip, text.splitlines()))))
        warehouse.run("load", *dict.fromkeys(name.split("/")[0] for name in files), "--no-build", at=at)
    warehouse.run("score")
    return warehouse


@pytest.mark.parametrize(
    ("club", "expected"),
    [
        pytest.param("Dale", ["03-09 2-1"], id="a score given again in other letters"),
        pytest.param("Nine", ["03-09 1-0"], id="week9 comes before week10"),
        pytest.param("Given", ["03-09 1-0"], id="files count in the order given"),
        pytest.param("Tie", ["02-01 0-0", "03-06 4-3", "03-09 1-0"], id="a cup tie and a league match"),
        pytest.param("Bare", ["03-06 4-3", "03-09 1-0"], id="the same with no competition named"),
        pytest.param("Twin", ["03-09 1-0", "03-10 0-3"], id="two leagues on one weekend"),
        pytest.param("Pair", ["03-09 0-0", "03-09 2-0"], id="two leagues on one day"),
        pytest.param("Same", ["03-09 1-1", "03-10 1-1"], id="two leagues, and one score by chance"),
        pytest.param("Adjacent", ["03-10 1-2"], id="listed on adjacent days"),
        pytest.param("Clash", ["03-10 2-0"], id="the same with two scores"),
        pytest.param("Turned", ["03-09 0-3"], id="listed either way round"),
        pytest.param("Month", ["03-09 3-1"], id="a date mended"),
        pytest.param("Wrong", ["03-09 3-1"], id="sides mended"),
        pytest.param("Yearly", ["03-09 1-0", "03-09 1-0"], id="another season under the same file name"),
    ],
)
def test_which_rows_are_one_match(played, club, expected):
    query = """
        select strftime(match_date, '%m-%d ') || home_goals || '-' || away_goals from matches
        where ? in (home_team, away_team) order by all
    """
    assert [found for (found,) in played.query(query, club)] == expected


@pytest.mark.parametrize(
    ("club", "expected"),
    [
        pytest.param("Dale", ["settled live", "superseded live"], id="a pick given again in other letters"),
        pytest.param("Ahead", ["settled live"], id="made_at after the ledger recorded it"),
        pytest.param("Seen", ["settled imported"], id="recorded after its result"),
        pytest.param("Adjacent", ["superseded imported", "settled imported"], id="one match, one tip"),
        pytest.param("Turned", ["superseded imported", "settled imported"], id="either way round"),
        pytest.param("Second", ["void imported"], id="extra time in a second leg"),
        pytest.param("Told", ["settled imported"], id="until the 90-minute score arrives"),
        pytest.param("Early", ["settled imported"], id="two times in one file share a zone"),
        pytest.param("Tardy", ["late imported"], id="and so can prove it late"),
        pytest.param("Mixed", ["settled imported unknown"], id="one time has no zone"),
        pytest.param("Apart", ["settled imported unknown"], id="two files need not share one"),
        pytest.param("Long", ["late imported"], id="late in every zone"),
    ],
)
def test_what_becomes_of_a_forecast(played, club, expected):
    query = """
        select concat_ws(' ', status, basis, if(reason like '%timing is unknown%', 'unknown', null))
        from forecast_record where ? in (home_team, away_team) order by row_id
    """
    assert [found for (found,) in played.query(query, club)] == expected


def test_corrections_and_conflicts_are_listed(played):
    query = """
        select away_team, field, old_value, new_value from corrections
        where ? in (home_team, away_team) order by load_id
    """
    assert played.query(query, "Dale") == [("Dale", "result", "2-1", "1-1"), ("Dale", "result", "1-1", "2-1")]
    assert played.query(query, "Month") == [("Out", "date", "2024-04-09", "2024-03-09")]
    assert ("Wrong", "sides", "reversed", "as shown") in played.query(query, "Wrong")
    assert played.query("select home_team, kind, overruled_value from conflicts order by all") == [
        ("Clash", "result", "1-0"),
        ("Moved", "suspected repeat", "0-2 on 2024-03-16"),
    ]


def test_odds_from_a_reversed_row_are_turned(played):
    [(home, away)] = played.query(
        "select prob_home, prob_away from settled_forecasts where forecaster = 'market'"
    )
    assert (round(home, 1), round(away, 1)) == (0.1, 0.6)


def test_extra_time_follows_a_draw_with_no_exact_score(played):
    query = "select home_team, outcome, home_goals from matches where is_after_extra_time order by all"
    assert played.query(query) == [("Extra", "draw", None), ("Kicks", "draw", None), ("Second", None, None)]
    query = "select is_outcome_hit, is_exact_hit from settled_forecasts where home_team = 'Extra'"
    assert played.query(query) == [(True, None)]


def test_a_club_that_drops_its_fc_is_one_club(played):
    assert played.query("select count(distinct home_team_id) from matches where away_team = 'Salt'") == [(1,)]


def test_a_fixture_still_to_come_needs_a_zone(warehouse):
    path = warehouse.write("tokyo.csv", RESULTS + "2024-03-09 19:00,Moor,Ash,Elm,")
    assert "--timezone" in warehouse.run("load", path, at="2024-03-01T09:00", check=False).stderr
    warehouse.run("load", path, "--timezone", "Asia/Tokyo", "--no-build", at="2024-03-01T09:00")
    late = warehouse.write(
        "late.csv", PICKS + "2024-03-09,ann,Ash,Elm,2024-03-09T13:00Z,1\n2024-01-01,ann,No,One,,1"
    )
    said = warehouse.run("load", late, at="2024-03-09T13:00").stderr
    assert "1 late (imported): made at or after the deadline" in said
    assert "1 unmatched (imported): no such match is known" in said


@pytest.mark.endurance
def test_a_national_team_is_one_team_in_every_competition(real_data, warehouse):
    warehouse.run("load", SHARED_DATA.parent / "internationals" / "results.csv")
    query = "select name_key from internal.team_identities group by all having count(distinct team_id) > 1"
    assert warehouse.query(query) == []
