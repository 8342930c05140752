"""The keys of matches and clubs last through later loads and retractions."""

import random

import pytest

from fulltime import Warehouse

OWN = "kickoff,competition,home_team,away_team,home_goals,away_goals\n"
PUBLISHED = "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG\n"
KEYS = "select home_goals, match_id, home_team_id, away_team_id from matches order by home_goals"


def keys(w):
    return [tuple(row[1:]) for row in w.sql(KEYS).itertuples(index=False)]


def test_keys_outlast_a_steadier_source_a_moved_date_and_the_first_load(warehouse):
    w = Warehouse(warehouse.path)
    fixtures = """
2024-08-17,Top Flight,Ashby United,Brook Town,,
2024-08-17,Top Flight,Corby City,Derry Rovers,,
2024-08-24,Top Flight,Brook Town,Corby City,,
2024-08-24,Top Flight,Ashby United,Derry Rovers,,
2024-08-31,Top Flight,Derry Rovers,Ashby United,,
"""
    w.load(warehouse.write("fixtures.csv", OWN + fixtures))
    first = keys(w)
    # Other spellings, another name for the competition, one match a day late and one five weeks late.
    results = "E0,17/08/2024,Ashby,Brook,1,0\nE0,18/08/2024,Corby,Derry,2,0\nE0,24/08/2024,Brook,Corby,3,0\n"
    w.load(
        warehouse.write(
            "E0.csv", PUBLISHED + results + "E0,24/08/2024,Ashby,Derry,5,0\nE0,05/10/2024,Derry,Ashby,4,0\n"
        )
    )
    assert sorted(keys(w)) == sorted(first)
    joined = keys(w)
    w.retract(1, "It was a draft")
    assert w.sql("select distinct sources from matches").sources.tolist() == ["football-data"]
    assert keys(w) == joined

    w.export(warehouse.folder / "backup")
    (warehouse.folder / "copy").mkdir()
    restored = Warehouse(warehouse.folder / "copy" / "fulltime.duckdb")
    restored.restore(warehouse.folder / "backup")
    assert keys(restored) == joined


@pytest.mark.parametrize(
    ("seed", "steps"), [(1, 4), *(pytest.param(n, 10, marks=pytest.mark.endurance) for n in (2, 3))]
)
def test_whatever_is_loaded_or_retracted_what_stays_keeps_its_keys(warehouse, seed, steps):
    """Each match is known by its home goals, and each file spells its clubs and dates differently."""
    draw, w = random.Random(seed), Warehouse(warehouse.path)
    clubs = ["Köln", "Brook", "Corby", "Derry"]
    season = [(1 + 5 * n, *draw.sample(clubs, 2), n) for n in range(6)]
    standing, before = [], {}
    for step in range(steps):
        if len(standing) > 1 and (step == 2 or draw.random() < 0.5):
            w.retract(standing.pop(draw.randrange(len(standing) - 1)), "A mistake")
        else:
            spell, late = (
                draw.choice([str, str.upper, lambda name: name.replace("ö", "o")]),
                draw.randrange(2),
            )
            is_published = draw.random() < 0.5
            row = "E0,{}/03/2024,{},{},{},0\n" if is_published else "2024-03-{},E0,{},{},{},0\n"
            rows = (row.format(day + late, spell(h), spell(a), n) for day, h, a, n in draw.sample(season, 4))
            path = warehouse.write(f"{step}.csv", (PUBLISHED if is_published else OWN) + "".join(rows))
            standing += [load.load_id for load in w.load(path).loads]
        now = {}
        for goals, match_id, *team_ids in w.sql(KEYS).itertuples(index=False):
            now |= {goals: match_id} | dict(zip(season[goals][1:3], team_ids, strict=True))
        assert len(set(now.values())) == len(now)
        assert {name: now[name] for name in now.keys() & before} == {
            name: before[name] for name in now.keys() & before
        }
        before = now
