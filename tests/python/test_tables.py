"""Standings, season forecasts, rankings and `predict --match`, as a user meets them."""

import csv
import io
import itertools
from datetime import date, timedelta

import numpy as np
import pytest

import fulltime

NOW = "2025-02-01T09:00"
RANDOM = np.random.RandomState(0)


def rounds(prefix, size, count, first=0):
    """A round robin's rounds, over and over, with the sides swapped each time round."""
    for number in range(count):
        ring = [0, *np.roll(np.arange(1, size), number)]
        pairs = [(ring[game], ring[-1 - game]) for game in range(size // 2)]
        turn = -1 if (number // (size - 1) + number % (size - 1)) % 2 else 1
        yield [[f"{prefix}{first + club:02}" for club in pair[::turn]] for pair in pairs]


def season(name, year, weeks, played=None):
    for week, matches in enumerate(weeks):
        day = date(year, 8, 10) + timedelta(7 * week)
        for home, away in matches:
            rates = np.exp(0.08 * (int(away[-2:]) - int(home[-2:])) * np.array([1, -1]) + [0.35, 0.1])
            score = "{}-{}".format(*RANDOM.poisson(rates)) if played is None or week < played else ""
            yield f"{day},{name},{home},{away},{score}"


def conferences(count):
    return [
        east + west for east, west in zip(rounds("Conf", 4, count), rounds("Conf", 4, count, 4), strict=True)
    ]


ROWS = [
    *season("North", 2023, rounds("North", 8, 14)),
    *season("North", 2024, rounds("North", 8, 7)),
    *season("South", 2023, rounds("South", 8, 14)),
    *season("South", 2024, rounds("South", 8, 14)),
    "2024-11-30,South,South02,South03,5-0",
    *season("Island", 2023, rounds("Island", 4, 12)),
    *season("Island", 2024, rounds("Island", 4, 8)),
    *season("Single", 2024, rounds("Single", 6, 5), played=2),
    *season("Split", 2023, [*rounds("Split", 6, 10), *rounds("Split", 4, 3)]),
    *season("Split", 2024, rounds("Split", 6, 4)),
    *season("Extra", 2024, [*rounds("Extra", 4, 6), *rounds("Extra", 2, 1)]),
    *season("Groups", 2024, conferences(5)),
    *season("Zones", 2024, rounds("Zones", 12, 16), played=3),
    *season("Early", 2024, rounds("Early", 8, 1)),
    *(f"2024-09-{4 + 7 * (n // 3):02},Sea Cup,North0{n % 3},South0{n % 4 + 1},3-0" for n in range(12)),
    "2025-02-05,Sea Cup,North01,South01,",
    "2025-02-05,Sea Cup,North02,Island01,",
    "2025-02-06,Summer Series,North03,Island02,",
    "2024-08-10,Tiny,Ash,Birch,2-1",
    "2024-08-10,Tiny,Cedar,Dale,3-0 awarded",
    "2024-08-17,Tiny,Birch,Cedar,3-2 aet",
    "2024-08-17,Tiny,Dale,Ash,1-0 abandoned",
    "2024-08-24,Tiny,Ash,Cedar,cancelled",
    "2024-08-24,Tiny,Birch,Dale,P-P",
]


@pytest.fixture(scope="module")
def leagues(new_warehouse):
    warehouse = new_warehouse()
    warehouse.write("results.csv", "\n".join(["date,competition,home,away,score", *ROWS]))
    nations = itertools.chain(
        season("Friendly", 2022, rounds("Land", 6, 10)), season("World Cup", 2023, rounds("Land", 6, 5))
    )
    warehouse.write("nations.csv", "\n".join(["date,competition,home,away,score", *nations]))
    warehouse.run("load", "results.csv", "nations.csv", "--no-build", at=NOW)
    warehouse.retrained = warehouse.run("retrain", at=NOW)
    return warehouse


def printed(warehouse, *command):
    return list(csv.DictReader(io.StringIO(warehouse.run(*command, "--format", "csv", at=NOW).stdout)))


def test_standings_count_awarded_matches_and_extra_time_but_not_play_offs(leagues):
    query = """
        select team, played, points, goal_difference from standings
        where competition = 'Tiny' order by position
    """
    assert leagues.query(query) == [
        ("Cedar", 2, 4, 3),
        ("Ash", 1, 3, 1),
        ("Birch", 2, 1, -1),
        ("Dale", 1, 0, -3),
    ]
    assert leagues.query("select distinct played from standings where competition = 'South'") == [(14,)]


@pytest.mark.parametrize(
    ("competition", "remaining", "reason"),
    [
        ("North", 28, None),
        ("South", 0, None),
        ("Island", 8, None),
        ("Single", 9, None),
        ("Tiny", 8, None),
        ("Split", None, "last season had a split"),
        ("Extra", None, "more often than a round robin"),
        ("Groups", None, "groups or conferences"),
        ("Zones", None, "more often than others"),
        ("Early", None, "too few"),
        ("Sea Cup", None, "a cup"),
    ],
)
def test_which_matches_remain_or_why_that_cannot_be_told(leagues, competition, remaining, reason):
    [found] = leagues.query(
        "select remaining, reason from seasons where is_current and competition = ?", competition
    )
    assert found[0] == remaining
    assert reason in found[1] if reason else found[1] is None
    [(forecast,)] = leagues.query(
        "select count(*) > 0 from season_forecasts where competition = ?", competition
    )
    assert forecast == bool(remaining)


def test_a_seasons_chances_add_up(leagues):
    for key in ("team_id", "position"):
        totals = leagues.query(f"select sum(prob) from position_forecasts group by competition, {key}")
        assert totals == [(pytest.approx(1),)] * 22
    [totals] = leagues.query("""
        select
            sum(prob_first), sum(prob_top_four), sum(prob_last_three),
            (sum(expected_points) - sum(points)) / 28,
            bool_and(points <= points_low and expected_points between points_low and points_high)
        from season_forecasts join standings using (competition, season, team_id) where competition = 'North'
    """)
    assert totals == (
        pytest.approx(1),
        pytest.approx(4),
        pytest.approx(3),
        pytest.approx(2.75, abs=0.1),
        True,
    )


def test_the_table_command(leagues):
    rows = printed(leagues, "table", "north")
    assert ([row["position"] for row in rows], rows[0]["played"]) == (list("12345678"), "7")
    assert float(rows[0]["prob_first"]) > float(rows[-1]["prob_first"])
    assert "prob_first" not in printed(leagues, "table", "North", "--season", "2023-24")[0]
    said = leagues.run("table", "Groups", at=NOW).stderr
    assert "no forecast, since its clubs play in groups" in said
    assert "deductions and head-to-head rules are not applied" in said
    assert "The nearest are: North" in leagues.run("table", "Nrth", at=NOW, check=False).stderr


def test_a_fixture_that_nothing_links_gets_no_forecast(leagues):
    assert "North02 v Island01, North03 v Island02. Nothing links the two sides" in leagues.retrained.stderr
    assert leagues.query("select distinct away_team from forecast_record where basis = 'live'") == [
        ("South01",)
    ]
    assert (
        "Nothing links" in leagues.run("predict", "--match", "North02 v Split01", at=NOW, check=False).stderr
    )


def test_rankings_have_a_scale_for_clubs_and_one_for_national_teams(leagues):
    rows = leagues.query("""
        select scale, left(team, 4), min(linked_group), avg(rating), min(rank), min(uncertainty) > 0
        from team_rankings where left(team, 4) in ('Nort', 'Sout', 'Land') group by all order by all
    """)
    assert [row[:3] for row in rows] == [("club", "Nort", 1), ("club", "Sout", 1), ("national", "Land", 1)]
    assert rows[0][3] > rows[1][3] + 0.5
    assert rows[2][3:] == (pytest.approx(0), 1, True)


@pytest.mark.parametrize(
    "match", ["North03 v North00", "South00 vs North07", "Land01 v Land04", "North01 v South01"]
)
def test_any_match_is_explained_by_steps_that_add_up_and_is_not_recorded(leagues, match):
    head = leagues.query("from ledger.head")
    with leagues.active(NOW):
        made, steps = (fulltime.Warehouse().predict_match(match, explain=flag) for flag in (False, True))
    final = made.set_index("forecaster").loc["meta", "prob_home":"prob_away"].to_numpy(float)
    assert steps.filter(like="change").sum().to_numpy() == pytest.approx(final)
    assert steps.filter(like="prob").iloc[-1].to_numpy() == pytest.approx(final)
    assert steps["step"][:3].tolist() == ["equal sides, neutral ground", "home advantage", "ratings"]
    assert leagues.query("from ledger.head") == head


def test_a_scheduled_match_gets_its_fixtures_forecast_and_neutral_ground_favours_nobody(leagues):
    def meta(*arguments):
        [row] = [
            row for row in printed(leagues, "predict", "--match", *arguments) if row["forecaster"] == "meta"
        ]
        return float(row["prob_home"]), float(row["prob_away"])

    upcoming = "select prob_home, prob_away from upcoming_forecasts where forecaster = 'meta'"
    assert [pytest.approx(meta("North01 v South01"))] == leagues.query(upcoming)
    for one, other in (("North03", "North05"), ("Land01", "Land02")):
        there, back = meta(f"{one} v {other}", "--neutral"), meta(f"{other} v {one}", "--neutral")
        assert there == pytest.approx(back[::-1])
        assert meta(f"{one} v {other}")[0] > there[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--match", "Norht03 v Ash"], "No team is called Norht03. The nearest names are: North03"),
        (["--match", "Ash"], "does not name two teams"),
        (["--match", "Ash v ash"], "are one team"),
        (["--explain"], "Add --match"),
    ],
)
def test_a_mistaken_match_is_refused(leagues, arguments, message):
    assert message in leagues.run("predict", *arguments, at=NOW, check=False).stderr


def test_the_site_has_a_page_for_each_league(leagues):
    leagues.run("report", at=NOW)
    pages = {path.name.split("-")[1]: path.read_text() for path in (leagues.folder / "site").glob("table-*")}
    assert " ".join(sorted(pages)) == "early extra groups island north single south split summer tiny zones"
    assert pages["north"].count("--chance") == 64
    assert "There is no forecast, since" in pages["split"]
