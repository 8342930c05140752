"""Which names are one forecaster, and the owner's decisions about them."""

import pytest

from fulltime import UserError, Warehouse

RESULTS = "date,home,away,score\n2024-03-09,Ash,Elm,1-0\n2024-03-16,Elm,Oak,0-0\n2024-03-23,Oak,Ash,0-2\n"
NAMED, UNNAMED = "date,home,away,forecaster,pick\n", "date,home,away,pick\n"
FIRST, SECOND, THIRD = "2024-03-09,Ash,Elm", "2024-03-16,Elm,Oak", "2024-03-23,Oak,Ash"


def settled(w):
    return dict(w.sql("select forecaster, count(*) from settled_forecasts group by all").to_numpy())


def test_spellings_merges_splits_and_hiding(warehouse):
    w = Warehouse(warehouse.path)
    rows = [
        f"{FIRST},Zoë Lee,1",
        f"{SECOND},zoe  lee,1",
        f"{THIRD},ZoeLee,1",
        f"{FIRST},Bo,1",
        f"{FIRST},bo,2",
    ]
    w.load(
        warehouse.write("results.csv", RESULTS),
        warehouse.write("picks.csv", NAMED + "\n".join([*rows, f"{SECOND},Annie,X", f"{THIRD},Ann,2"])),
        warehouse.write("Quentin.csv", UNNAMED + f"{FIRST},1"),
    )
    assert settled(w) == {"Zoë Lee": 3, "Bo": 1, "bo": 1, "Annie": 1, "Ann": 1, "Quentin": 1}
    assert w.score("zoe lee").forecaster.tolist() == ["Zoë Lee"]
    assert "ZoeLee; Zoë Lee; zoe lee" in warehouse.run("forecasters").stdout

    warehouse.run("forecasters", "--merge", "annie", "ANN")
    renaming = w.merge("Ann", "Annie")
    w.split("ZoeLee")
    warehouse.run("forecasters", "--hide", "quentin")
    assert settled(w) == {"Zoë Lee": 2, "ZoeLee": 1, "Bo": 1, "bo": 1, "Annie": 2, "Quentin": 1}
    w.retract(renaming, "She prefers Ann")
    assert settled(w)["Ann"] == 2

    pages = {path.name: path.read_text() for path in w.report(warehouse.folder / "site").parent.rglob("*.*")}
    assert [name for name, text in pages.items() if "quentin" in (name + text).lower()] == []
    assert "Annie" in pages["forecasters.html"]
    for name, into, cause in [
        ("Ann", "Méta", "built-in"),
        ("Nobody", "Ann", "No forecasts"),
        ("Ann", "Ann", "already"),
    ]:
        with pytest.raises(UserError, match=cause):
            w.merge(name, into)


@pytest.fixture(scope="module")
def guessing(new_warehouse):
    return new_warehouse()


@pytest.mark.parametrize("is_one_command", [True, False])
@pytest.mark.parametrize(
    ("one", "other", "other_row", "is_refused"),
    [
        ("ann/picks.csv", "bob/picks.csv", f"{SECOND},1", True),
        ("ann/season.csv", "bob/season.csv", f"{FIRST},2", True),
        ("week1.csv", "week2.csv", f"{FIRST},2", True),
        ("ann-2024-03-09.csv", "ann-2024-03-16.csv", f"{SECOND},1", True),
        ("picks.csv", "picks (1).csv", f"{FIRST},2", True),
        ("jan.csv", "may.csv", f"{FIRST},2", False),
        ("player1.csv", "player2.csv", f"{FIRST},2", False),
        ("week1/ann.csv", "week2/ann.csv", f"{SECOND},1", False),
    ],
)
def test_a_file_name_never_joins_two_people_or_splits_one(
    guessing, one, other, other_row, is_refused, is_one_command
):
    paths = guessing.write(one, UNNAMED + f"{FIRST},1"), guessing.write(other, UNNAMED + other_row)
    if guessing.path.exists():
        guessing.execute(
            "; ".join(f"delete from ledger.{table}" for table in ("head", "loads", "forecasts", "repeats"))
        )
    if not is_one_command:
        guessing.run("load", paths[0], "--no-build")
    done = guessing.run("load", *paths[not is_one_command :], "--no-build", check=False)
    assert (done.exit_code, "--forecaster" in done.stderr) == (is_refused, is_refused)
