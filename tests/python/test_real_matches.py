"""Loading and joining the real files."""

import random

import pytest

from fulltime.readers import find_files

REFERENCE = """
    select forecaster, count(*), round(avg(brier), 6) from settled_forecasts
    where forecaster like 'market%' and match_date between '2019-07-01' and '2024-06-30'
        and match_id in (select match_id from internal.market_probabilities group by all having count(*) = 2)
    group by all order by all
"""


def test_every_played_match_is_there_once(real_warehouse):
    query = (
        "select count(*) from internal.source_outcomes where (source, status) = ('football-data', 'finished')"
    )
    assert real_warehouse.query(query) == [(225_737,)]
    assert real_warehouse.query("select count(*) from matches where is_sample") == [(0,)]


def test_the_markets_give_the_known_answers(real_warehouse):
    assert real_warehouse.query(REFERENCE) == [
        ("market", 37_868, 0.599208),
        ("market_closing", 37_868, 0.596797),
    ]


def test_spi_alone_gives_the_known_answer(real_data, warehouse):
    warehouse.run("load", real_data / "fivethirtyeight")
    assert warehouse.query("""
        select brier_n, round(brier, 6), round(outcome_accuracy, 6)
        from brier_scores inner join accuracy_rates using (forecaster, scope) where scope = 'overall'
    """) == [(66_609, 0.603424, 0.499602)]


def test_spi_settles_beside_the_market_with_no_alias_typed(real_warehouse):
    [(shared,)] = real_warehouse.query("""
        select count(*) from settled_forecasts
        where forecaster = 'spi'
            and match_id in (select match_id from settled_forecasts where forecaster = 'market')
    """)
    assert shared >= 39_600


def test_no_two_clubs_of_one_source_are_merged(real_warehouse):
    merged = real_warehouse.query("""
        select list(distinct name) from internal.team_identities
        where name_key not in (select name_key from internal.stg_known_renames)
        group by team_id, source having count(distinct name_key) > 1
    """)
    assert merged == []


@pytest.mark.endurance
def test_every_file_in_any_order_gives_the_same_matches_and_scores(real_data, new_warehouse):
    others = [[file] for file in find_files(real_data) if "football-data" not in file.parts]
    parts = [[real_data / "football-data"], *others]
    orders = [parts, parts[::-1], random.Random(1).sample(parts, len(parts))]
    results = []
    for order in orders:
        warehouse = new_warehouse()
        for place, part in enumerate(order):
            # Building now and then makes names pair with whatever happens to be there first.
            warehouse.run("load", *part, *(() if place % 6 == 5 else ("--no-build",)))
        warehouse.run("build")
        matches = warehouse.query(
            "select * exclude (anchor_key, match_id, home_team_id, away_team_id) from matches order by all"
        )
        scores = warehouse.query(
            "select forecaster, competition, season, brier_n, round(brier, 9) from brier_scores order by all"
        )
        results.append((matches, scores))
        assert (
            warehouse.query("""
            select count(*) from (select unnest([home_team_id, away_team_id]) as id, * from matches)
            where competition != 'NWSL Challenge Cup'  -- which SPI also lists as the league
            group by id, match_date having count(*) > 1
        """)
            == []
        )
        assert warehouse.query(
            "select count(*) from matches where (competition, season) = ('E0', '2023/24')"
        ) == [(380,)]
    assert results[0] == results[1] == results[2]
