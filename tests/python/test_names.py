"""Names resolved from evidence, through the commands."""

import json

import pytest

SEASON = "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG\n"
FORECASTS = "kickoff,forecaster,home_team,away_team,pick\n"
RESULTS = "kickoff,competition,home_team,away_team,home_goals,away_goals\n"

FILES = {
    # The forecasts come first: a round without scores, in which no name is spelled as the results spell it.
    "round.csv": FORECASTS + """
        2023-09-02,round,Marlington United,Wolverby Wanderers,1
        2023-09-02,round,Marlington City,Hotshots,X
        2023-09-02,round,AFC Wimbourne,Quarry Park Rovers,2
        2023-09-02,round,Ardenal Women,Brightside Women,1
    """,
    "season.csv": SEASON + """
        E0,02/09/2023,Marl United,Wolves,1,0
        E0,02/09/2023,Marl City,Totterham,2,2
        E0,02/09/2023,Wimbourne,QPR,0,1
        E0,02/09/2023,Ardenal,Lutten,3,0
        E0,09/09/2023,Wolves,Marl City,1,1
        E0,09/09/2023,Totterham,Marl United,0,2
        E0,09/09/2023,Reddling,Ardenal,0,2
        I2,02/09/2023,Roggiana,Pisano,1,0
        I2,02/09/2023,Roggina,Parmeso,0,1
        I2,09/09/2023,Pisano,Roggina,0,0
        G1,02/09/2023,Heracleon,Aristo,1,0
        N1,03/09/2023,Heracleon,Ajaxo,0,4
        N1,05/09/2009,Roda JC,Ajaxo,1,1
        N1,04/09/2010,Roda,Ajaxo,2,1
        D1,03/09/1994,Lipsig,Bremmen,0,1
        D1,02/09/2023,RB Lipsig,Bremmen,2,0
        D1,09/09/2023,Mainzer,RB Lipsig,1,3
    """,
    "mine.csv": RESULTS + """
        2023-09-03,Top Flight,Marlington United FC,Wolverby Wanderers FC,1,1
        2023-09-09,Top Flight,Wolverby Wanderers FC,Marlington City FC,1,1
        2023-09-09,Top Flight,Totterham Hotshots FC,Marlington United FC,0,2
        2023-09-09,Women's League,Reddling,Ardenal,5,5
        2023-09-02,Erste Liga,Lipsig,Bremmen,2,0
        2023-09-09,Erste Liga,Mainzer,Lipsig,1,3
    """,
    "loose.csv": FORECASTS + """
        2023-09-09,loose,Pisano,Roggiana,1
        2023-09-09,loose,The Reds,Ardenal,1
    """,
}  # fmt: skip


@pytest.fixture(scope="module")
def named(new_warehouse):
    warehouse = new_warehouse()
    for name, text in FILES.items():
        warehouse.write(name, "\n".join(line.strip() for line in text.splitlines() if line.strip()) + "\n")
        warehouse.run("load", name, "--no-build")
    warehouse.run("build")
    return warehouse


def statuses(warehouse, forecaster):
    query = "select status from forecast_record where forecaster = ? order by line"
    return [status for (status,) in warehouse.query(query, forecaster)]


def clubs(warehouse, pattern):
    query = """
        select count(distinct id) from (
            select unnest([home_team, away_team]) as name, unnest([home_team_id, away_team_id]) as id
            from matches
        ) where name like ?
    """
    return warehouse.query(query, pattern)[0][0]


def teams(warehouse):
    return {row["name"]: row for row in json.loads(warehouse.run("teams", "--format", "json").stdout)}


def test_one_round_without_scores_is_paired_but_a_womens_side_is_not(named):
    assert statuses(named, "round") == ["settled", "settled", "settled", "unmatched"]


def test_two_sources_give_one_match_one_competition_and_a_listed_conflict(named):
    query = "select competition, count(*) from matches group by all order by all"
    assert named.query(query) == [
        ("D1", 3), ("E0", 7), ("G1", 1), ("I2", 3), ("N1", 3), ("Women's League", 1)
    ]  # fmt: skip
    assert named.query("select kept_value, overruled_source, overruled_value from conflicts") == [
        ("1-0", "user", "1-1")
    ]
    assert teams(named)["Top Flight"]["partner"] == "E0"


@pytest.mark.parametrize(
    ("pattern", "count"),
    [("Marl%", 2), ("Rogg%", 2), ("Heracleon", 2), ("Reddling", 2), ("Roda%", 1), ("%Lipsig", 2)],
)
def test_clubs_are_neither_merged_nor_split(named, pattern, count):
    assert clubs(named, pattern) == count


def test_a_club_that_is_playing_elsewhere_does_not_stand_in_for_its_lookalike(named):
    assert statuses(named, "loose")[0] == "unmatched"


def test_teams_shows_evidence_and_likely_partners(named):
    listed = teams(named)
    assert listed["Hotshots"]["partner"] == "Totterham"
    assert "shared fixture" in listed["Hotshots"]["why"]
    assert listed["The Reds"]["status"] == "unmatched"
    assert "Reddling" in listed["The Reds"]["partner"]


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (("Roggiana", "Roggina"), "two clubs"),
        (("Hercules", "Heracleon"), "--in COMPETITION"),
        (("Nobody", "Nowhere"), "No results name"),
    ],
)
def test_a_typed_pair_that_cannot_be_right_is_refused(named, names, cause):
    result = named.run("teams", "--pair", *names, check=False)
    assert result.exit_code == 1
    assert cause in result.stderr


def test_a_pair_can_be_typed_and_an_inferred_one_stays_undone(named):
    named.run("teams", "--pair", "The Reds", "Reddling", "--in", "E0")
    assert statuses(named, "loose")[1] == "settled"
    named.run("teams", "--undo", "Hotshots", "Totterham")
    assert statuses(named, "round")[1] == "unmatched"
    assert named.query("select action from aliases where origin = 'typed' order by load_id") == [
        ("add",),
        ("undo",),
    ]
