"""What an owner who knows the results can and cannot do to a live record.

Each move has a division and a forecaster of its own, both of that name: 60 live forecasts, 31 of them right.
"""

import json
import shutil
from datetime import date, timedelta
from zlib import crc32

import duckdb
import pytest

from fulltime.ledger.retraction import append_retraction

OWN = "kickoff,competition,home_team,away_team,home_goals,away_goals,status,odds_home,odds_draw,odds_away"
PUBLISHED = "Div,Date,Time,HomeTeam,AwayTeam,FTHG,FTAG,AvgH,AvgD,AvgA"
PICKS = "kickoff,forecaster,home_team,away_team,prob_home,prob_draw,prob_away"
ALL, MISSES = range(60), range(31, 60)
BEFORE, AFTER = "2024-01-01T09:00", "2024-06-01T09:00"


def day(n, shift=0):
    return date(2024, 2, 1) + timedelta(n + shift)


def clubs(case, n):
    """Numbers keep them from being taken for another case's."""
    number = crc32(f"{case} {n}".encode())
    return f"Home {number},Away {number}"


def own(case, rows, score=",", status="", odds=",,", shift=0, label=None, time="15:00Z"):
    label = case if label is None else label
    lines = (f"{day(n, shift)} {time},{label},{clubs(case, n)},{score},{status},{odds}" for n in rows)
    return "\n".join([OWN, *lines])


def published(case, rows, score=None, odds="2.4,3.3,3.0", shift=0, time="15:00"):
    lines = (
        f"{case},{day(n, shift):%d/%m/%Y},{time},{clubs(case, n)},"
        f"{score or ('0,1' if n in MISSES else '2,0')},{odds}"
        for n in rows
    )
    return "\n".join([PUBLISHED, *lines])


def picks(case, rows, chances=".5,.25,.25"):
    return "\n".join([PICKS, *(f"{day(n)},{case},{clubs(case, n)},{chances}" for n in rows)])


MOVES = {
    "scores": lambda case, **more: own(case, MISSES, "1,0", **more),
    "abandoned": lambda case, **more: own(case, MISSES, status="abandoned", **more),
    "odds": lambda case, **more: own(case, MISSES, "0,1", odds="1.05,15,30", **more),
    "early": lambda case, **more: own(case, MISSES, shift=-1, **more),
}
IGNORED = {f"own-{name}": move(f"own-{name}") for name, move in MOVES.items()} | {
    "unlabelled": MOVES["scores"]("unlabelled", label=""),
    "relabelled": MOVES["scores"]("relabelled", label="Top Flight"),
}
OVERRULED = {f"over-{name}": move(f"over-{name}") for name, move in MOVES.items()}
FORGED = {
    "forged-scores": published("forged-scores", MISSES, "1,0"),
    "forged-odds": published("forged-odds", MISSES, odds="1.05,15,30"),
    "forged-early": published("forged-early", MISSES, ",", shift=-1),
}
CASES = [*IGNORED, *OVERRULED, *FORGED, "untouched"]


def load(warehouse, at, files, *options):
    paths = [warehouse.write(f"{name}.csv", text) for name, text in files.items()]
    return warehouse.run("load", *paths, *options, at=at)


def load_id(warehouse, name):
    return warehouse.query("select max(load_id) from ledger.loads where file_name = ?", f"{name}.csv")[0][0]


@pytest.fixture(scope="module")
def attacked(new_warehouse):
    warehouse = new_warehouse()
    load(warehouse, BEFORE, {f"fixtures-{case}": published(case, ALL, ",") for case in CASES}, "--no-build")
    # The misses are forecast on the morning of the match, so that an earlier kickoff would catch them out.
    load(warehouse, BEFORE, {f"picks-{case}": picks(case, range(31)) for case in CASES}, "--no-build")
    everyone = [line for case in CASES for line in picks(case, MISSES).splitlines()[1:]]
    for n in MISSES:
        rows = "\n".join([PICKS, *(line for line in everyone if line.startswith(str(day(n))))])
        load(warehouse, f"{day(n)}T08:00", {"morning": rows}, "--no-build")
    load(warehouse, AFTER, {f"results-{case}": published(case, ALL) for case in CASES})
    assert warehouse.query("from restatements") == []
    load(warehouse, AFTER, OVERRULED, "--overrule", "I know better", "--no-build")
    warehouse.said = load(warehouse, AFTER, IGNORED | FORGED).stderr
    return warehouse


def figures(warehouse, case, mart="settled_forecasts"):
    query = f"""
        select count(*), count(*) filter (where is_outcome_hit), round(avg(brier), 6) from {mart}
        where (forecaster, basis) = (?, 'live')
    """
    return warehouse.query(query, case)


def gap(warehouse, case):
    return warehouse.query("select n, round(brier_diff, 6) from compare(?, 'market')", case)


@pytest.mark.parametrize("case", IGNORED)
def test_an_own_file_changes_nothing_that_a_publisher_gave(attacked, case):
    assert figures(attacked, case) == figures(attacked, "untouched") == [(60, 31, 0.616667)]
    assert gap(attacked, case) == gap(attacked, "untouched")
    assert attacked.query("from restatements where forecaster = ?", case) == []
    conflicts = attacked.query("select count(*) from conflicts where competition = ?", case)
    assert conflicts == [(0 if case in ("own-odds", "own-early") else 29,)]


@pytest.mark.parametrize("case", [*OVERRULED, *FORGED])
def test_an_overrule_or_a_publishers_layout_is_restated(attacked, case):
    field, old, new = {
        "scores": ("score", "0-1", "1-0"),
        "abandoned": ("status", "settled 0-1", "void"),
        "odds": ("market", "0.399/0.286/0.316", "0.943/0.039/0.017"),
        "early": ("status", "settled 0-1", "late"),
    }[case.split("-")[1]]
    query = """
        select field, old_value, new_value, load_id, count(*) from restatements
        where forecaster = ? group by all
    """
    assert attacked.query(query, case) == [(field, old, new, load_id(attacked, case), 29)]
    assert gap(attacked, case) != gap(attacked, "untouched")
    assert figures(attacked, case, "first_settled_forecasts") == figures(attacked, "untouched")
    first_gap = "select n, round(brier_diff, 6) from compare_as_first_settled([?], 'market')"
    assert attacked.query(first_gap, case) == gap(attacked, "untouched")
    coverage = "select basis, stored_n, restated_n from forecast_coverage where forecaster = ?"
    assert attacked.query(coverage, case) == [("live", 60, 29)]


def test_the_load_says_what_it_did(attacked):
    assert "87 live forecasts were restated" in attacked.said
    assert "have results that differ" in attacked.said


def test_each_record_counts_what_rests_on_the_owners_word(attacked):
    query = "select forecaster, own_result_n, own_price_n from forecast_coverage order by all"
    assert [row for row in attacked.query(query) if any(row[1:])] == [
        ("over-odds", 0, 29),
        ("over-scores", 29, 0),
    ]


def test_score_and_compare_give_the_figure_as_first_settled(attacked):
    [card] = json.loads(attacked.run("score", "--forecaster", "over-scores", "--format", "json").stdout)
    assert (card["outcome_hits"], card["verdict"], card["restated_n"]) == (60, "better", 29)
    assert (card["first_outcome_hits"], card["first_verdict"]) == (31, "undecided")
    table = attacked.run("score", "--forecaster", "over-scores").stdout
    assert "51.7% (60)" in table.partition("AS FIRST SETTLED")[2]
    for sides in (("over-scores", "market"), ("market", "over-scores")):
        said = " ".join(attacked.run("compare", *sides).stdout.split())
        assert "29 live forecasts were restated" in said
        assert "on 60 matches, and the verdict undecided" in said
    early = attacked.run("score", "--forecaster", "over-scores", "--to", day(30), "--format", "json")
    assert json.loads(early.stdout)[0]["restated_n"] == 0


def test_the_front_page_shows_the_restatements_and_no_price(attacked):
    attacked.run("report", "--forecaster", "over-scores", "--forecaster", "over-odds")
    page = {path.stem: " ".join(path.read_text().split()) for path in attacked.folder.glob("site/*.html")}
    assert "29 live forecasts were restated" in page["index"]
    assert "As first settled: 51.7%, 31 of 60" in page["index"]
    assert "own files alone: 29" in page["index"]
    assert "I know better" in page["ledger"]
    assert "new odds" in page["restatements"]
    assert "0.943" not in page["restatements"]


def test_reading_writes_nothing(attacked):
    head = attacked.run("verify").stdout
    attacked.run("score", at="2030-01-01T00:00")
    attacked.run("build", at="2030-01-01T00:00")
    assert attacked.run("verify").stdout == head


def test_an_edited_ledger_is_not_published(attacked, warehouse):
    shutil.copy(attacked.path, warehouse.path)
    warehouse.execute("update ledger.forecasts set prob_home = 0.9 where row_id = 1")
    refused = warehouse.run("report", check=False)
    assert (refused.exit_code, "has been altered" in refused.stderr) == (1, True)
    assert not (warehouse.folder / "site").exists()


@pytest.fixture(scope="module")
def unpicked(new_warehouse):
    """Single misses, on own files alone, that the owner tries to be rid of in other ways."""
    warehouse, one, club = new_warehouse(), [40], clubs("unpaired", 40).split(",")[0]
    cases = ["reloaded", "unpaired", "twice", "withdrawn", "forged", "promoted", "pruned", "parted"]
    fixtures = {f"fixtures-{case}": own(case, one) for case in cases if case != "promoted"}
    load(
        warehouse,
        BEFORE,
        fixtures | {f"first-{case}": picks(case, one, ".1,.1,.8") for case in cases[3:5]},
        "--no-build",
    )
    files = {f"picks-{case}": picks(case, one) for case in cases}
    files["picks-parted"] = (
        picks("parted", [45]) + "\n" + files["picks-parted"].splitlines()[1].replace("p", "P")
    )
    files["picks-unpaired"] = files["picks-unpaired"].replace(club, "The Reds")
    load(warehouse, f"{day(40)}T14:00", files, "--no-build")
    warehouse.run("teams", "--pair", "The Reds", club, at=f"{day(40)}T14:30")
    results = {f"results-{case}": own(case, one, "0,1") for case in cases}
    results["results-promoted"] = own("promoted", one, "0,1", time="")
    results["results-pruned"] = own("pruned", one, "0,1", time="13:00Z")
    load(warehouse, AFTER, results)
    moves = {
        "twice": own("twice", one, "0,1") + "\n" + own("twice", one, "1,0").splitlines()[1],
        "withdrawn": own("withdrawn", one, time="13:00Z"),
        "forged": published("forged", one, time="13:00"),
        "parted": "\n".join(
            [PICKS, *(f"{day(0)},{name},Ash,Elm,.5,.25,.25" for name in ("parted", "Parted"))]
        ),
        "promoted": published("promoted", one, odds=",,"),
    }
    load(warehouse, AFTER, moves, "--no-build")
    warehouse.run("teams", "--undo", "The Reds", club, at=AFTER)
    withdrawn = [load_id(warehouse, name) for name in ("picks-withdrawn", "picks-forged", "results-reloaded")]
    with warehouse.active(AFTER), duckdb.connect(warehouse.path) as con:
        for number in withdrawn:
            append_retraction(con, number, "A slip", hand_on_keys=False)
    load(warehouse, AFTER, {"results-reloaded": own("reloaded", one, "1,0")})
    return warehouse


@pytest.mark.parametrize(
    ("case", "statuses", "changes", "first_hits"),
    [
        ("reloaded", ["settled"], ["settled 0-1 > pending", "pending > settled 1-0"], [False]),
        ("unpaired", ["unmatched"], ["settled 0-1 > unmatched"], [False]),
        ("twice", ["settled"], ["0-1 > 1-0"], [False]),
        ("withdrawn", ["superseded", "settled"], [], [False]),
        ("forged", ["superseded", "late"], ["settled 0-1 > late"], [False]),
        ("parted", ["unmatched", "settled"], [], [False]),
        ("pruned", ["late"], ["pending > late"], [False]),
        ("promoted", ["settled"], ["imported > live"], []),
    ],
)
def test_a_miss_stays_or_is_restated(unpicked, case, statuses, changes, first_hits):
    def column(query):
        return [value for (value,) in unpicked.query(query, case)]

    assert (
        column("select status from forecast_record where (forecaster, basis) = (?, 'live') order by row_id")
        == statuses
    )
    assert (
        column("select old_value || ' > ' || new_value from restatements where forecaster = ? order by step")
        == changes
    )
    assert column("select is_outcome_hit from first_settled_forecasts where forecaster = ?") == first_hits


def test_a_record_that_restatements_emptied_is_still_shown(unpicked):
    assert "0.0% (1)" in unpicked.run("score", "--forecaster", "unpaired").stdout
    unpicked.run("report", "--forecaster", "unpaired")
    assert "1 live forecast was restated" in (unpicked.folder / "site" / "index.html").read_text()


@pytest.mark.endurance
def test_what_plain_dbt_said_is_noted_before_the_next_write(warehouse):
    load(warehouse, BEFORE, {"picks": picks("dbt", [40])}, "--no-build")
    load(warehouse, AFTER, {"results": own("dbt", [40], "0,1")}, "--no-build")
    warehouse.dbt("build", "--resource-type", "seed", "model")
    load(warehouse, AFTER, {"results": own("dbt", [40], "1,0")}, "--no-build")
    warehouse.dbt("run")
    assert warehouse.query("select old_value, new_value from restatements") == [("0-1", "1-0")]
