"""Seeded properties of the record. A build takes seconds, so many leagues share each one."""

import csv
from collections import Counter
from datetime import datetime, timedelta
from random import Random

import duckdb
import pytest

from fulltime import Warehouse
from owner import START, League

MOVES = {"picks": 6, "own": 4, "published": 3, "overrule": 1, "retract": 3, "pair": 1, "undo": 1, "merge": 1}
# What the warehouse says of each forecast, with home and away as the forecast names them.
SAID = """
    select
        record.row_id, record.forecaster, record.model_version, stored.load_id, record.match_id is not null,
        record.match_date,
        stored.home_team, stored.away_team, record.basis, record.status,
        case when record.status = 'settled' then
            if(is_flipped, [away_goals, home_goals], [home_goals, away_goals])
        end,
        case when record.status = 'settled' then round(if(is_flipped, market_away, market_home), 6) end
    from forecast_record as record
    inner join ledger.forecasts as stored using (row_id)
    left join (select match_id, home_goals, away_goals from matches) using (match_id)
    left join (
        select match_id, prob_home as market_home, prob_away as market_away from settled_forecasts
        where forecaster = 'market'
    ) using (match_id)
"""
FIRST_SETTLED = """
    select row_id, if(is_flipped, [away_goals, home_goals], [home_goals, away_goals])
    from first_settled_forecasts inner join forecast_record using (row_id)
"""


class Witness:
    """Remembers what the warehouse said, and holds it to the promises."""

    def __init__(self, leagues):
        self.leagues = leagues
        self.once_live, self.once_settled, self.first_score = set(), set(), {}
        self.last_said, self.restated = {}, Counter()

    def check(self, warehouse):
        restated = Counter(dict(warehouse.query("select row_id, count(*) from restatements group by all")))
        assert not self.restated - restated, "a restatement has gone"
        first_settled, live_counts = dict(warehouse.query(FIRST_SETTLED)), Counter()
        for row, forecaster, version, load, has_match, day, home, away, *said in warehouse.query(SAID):
            basis, status, score, _ = said
            # With no match, time alone turns one into the other.
            said[1] = "pending" if status == "unmatched" and not has_match else status
            was_live_and_settled = row in self.first_score
            if basis == "live":
                self.once_live.add(row)
                league, match = map(int, version.split())
                league = self.leagues[league]
                if has_match or league.nickname not in (home, away):
                    seen = (
                        n for m, played, n in league.results if m == match and abs((played - day).days) <= 1
                    )
                    assert load < min(seen, default=load + 1), f"forecast {row} is hindsight"
            if said != self.last_said.get(row) and (
                was_live_and_settled or (row in self.once_settled and basis == "live")
            ):
                assert restated[row] > self.restated[row], (
                    f"forecast {row}: {self.last_said[row]} became {said}"
                )
            if (basis, status) == ("live", "settled") and not restated[row]:
                self.first_score.setdefault(row, score)
            if status == "settled":
                self.once_settled.add(row)
            assert first_settled.get(row) == self.first_score.get(row, first_settled.get(row)), (
                f"forecast {row}"
            )
            live_counts[forecaster] += row in self.once_live
            self.last_said[row] = said
        covered = warehouse.query("select forecaster, stored_n from forecast_coverage where basis = 'live'")
        assert dict(covered) == +live_counts
        self.restated = restated


def play_round(warehouse, leagues, now, draw):
    """One step in each league."""
    w, files, decisions = Warehouse(warehouse.path), {"I know better": {}, None: {}}, []
    for league in leagues:
        [move] = draw.choices(list(MOVES), list(MOVES.values()))
        if move in ("pair", "undo", "merge") or (move == "retract" and league.loads):
            decisions.append((league, move))
            continue
        is_picks = move in ("picks", "retract")
        name, text = league.picks_file(now) if is_picks else league.results_file(now, move == "published")
        warehouse.write(name, text)
        files["I know better" if move == "overrule" else None][name] = league
    with warehouse.active(now.isoformat()):
        for reason, named in files.items():
            for load in w.load(list(named), overrule=reason, build=False).loads if named else []:
                league = named[load.file_name]
                league.loads.append(load.load_id)
                league.results += [(*scored, load.load_id) for scored in league.scored]
        with duckdb.connect(warehouse.path) as con:
            for league, move in decisions:
                league.decide(move, con)
        w.sql("from warehouse_status")


@pytest.mark.parametrize(
    ("seed", "league_count", "rounds", "infers_pairs"),
    [
        (1, 50, 5, True),
        pytest.param(2, 60, 20, True, marks=pytest.mark.endurance),
        # Searching hundreds of leagues for each other's names would take most of the time.
        pytest.param(3, 450, 20, False, marks=pytest.mark.endurance),
    ],
)
def test_whatever_the_owner_does_it_shows(warehouse, monkeypatch, seed, league_count, rounds, infers_pairs):
    if not infers_pairs:
        monkeypatch.setattr("fulltime.names.inference.infer_aliases", lambda *_: [])
    draw, now = Random(seed), START - timedelta(days=1)
    leagues = [League(number, draw) for number in range(league_count)]
    witness = Witness(leagues)
    for _ in range(rounds):
        now += timedelta(hours=draw.choice([2, 7, 20, 45]), minutes=1)
        play_round(warehouse, leagues, now, draw)
        witness.check(warehouse)
    warehouse.run("verify")
    assert 0 < len(witness.first_score.keys() & witness.restated.keys()) < len(witness.first_score)


def test_retracting_one_load_leaves_what_the_other_gives_alone(new_warehouse):
    draw, now, both, alone = Random(3), START + timedelta(days=9), new_warehouse(), new_warehouse()
    # A pair of names is a load of its own, which would stay.
    leagues, files = [League(number, draw, has_nickname=False) for number in range(150)], {"a": [], "b": []}
    for league in leagues:
        is_published = draw.random() < 0.5
        for side, listed in files.items():
            # B often repeats A's rows, since a league's files grow.
            made = league.results_file(now, is_published ^ (draw.random() < 0.2)), league.picks_file(now)
            listed += [both.write(f"{side}/{name}", text) for name, text in made]
    later = "2024-06-01T09:00"
    both.run("load", *files["a"], "--no-build", at=later)
    both.run("load", *files["b"], at=later)
    assert both.query("select count(distinct table_name) from ledger.repeats") == [(2,)]
    with both.active(later), duckdb.connect(both.path) as con:
        for load in range(1, len(files["a"]) + 1):
            leagues[0].loads = [load]
            leagues[0].decide("retract", con)
    both.run("score")
    alone.run("load", *files["b"], at=later)
    for query in (
        "select * exclude (match_id, home_team_id, away_team_id, anchor_key, live_before_at) from matches",
        "select lower(forecaster), * exclude (forecaster, match_id, load_id) from settled_forecasts",
    ):
        assert Counter(both.query(query)) == Counter(alone.query(query))


@pytest.mark.endurance
def test_an_honest_season_has_no_restatement(real_data, warehouse):
    """Each Friday: the season files as they then stood, and the coming week's fixtures with a pick each."""

    def read(path, dated):
        with path.open(encoding="utf-8-sig", newline="") as file:
            return [(dated(row), row) for row in csv.DictReader(file)]

    def write(name, rows, columns):
        with (warehouse.folder / name).open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, columns, extrasaction="ignore")
            writer.writeheader()
            writer.writerows(rows)
        return [name] * bool(rows)

    seasons = {
        f"{code}.csv": read(
            real_data / "football-data" / "2223" / f"{code}.csv",
            lambda row: datetime.strptime(row["Date"], "%d/%m/%Y"),
        )
        for code in ("E0", "E1", "SC0", "SP1")
    }
    spi = read(
        next((real_data / "fivethirtyeight").glob("*.csv")), lambda row: datetime.fromisoformat(row["date"])
    )
    spi = [
        (day, row)
        for day, row in spi
        if (row["season"], row["league"]) == ("2022", "Barclays Premier League")
    ]
    for week in range(47):
        now, names = datetime(2022, 7, 29, 8) + timedelta(weeks=week), []
        for name, rows in (seasons | {"spi.csv": spi}).items():
            names += write(name, [row for day, row in rows if day.date() < now.date()], list(rows[0][1]))
        coming = [
            row for rows in seasons.values() for day, row in rows if 0 <= (day.date() - now.date()).days < 7
        ]
        names += write(
            "fixtures.csv", coming, ["Div", "Date", "Time", "HomeTeam", "AwayTeam", "AvgH", "AvgD", "AvgA"]
        )
        tips = [
            {"date": row["Date"], "home": row["HomeTeam"], "away": row["AwayTeam"], "pick": 1}
            for row in coming
        ]
        names += write("me.csv", tips, ["date", "home", "away", "pick"])
        warehouse.run("load", *names, "--date-order", "dmy", at=now.isoformat())
    played = sum(map(len, seasons.values()))
    coverage = "select basis, stored_n, settled_n from forecast_coverage where forecaster = 'me'"
    assert warehouse.query(coverage) == [("live", played, played)]
    assert warehouse.query("from restatements") == []
    # Each match is stored once as a fixture and once as a result, however often its file came back.
    assert warehouse.query("select count(*) from ledger.results") == [(2 * played + len(spi),)]
