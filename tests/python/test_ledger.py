"""Appending, verifying, retracting, exporting and restoring."""

import shutil

import duckdb
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fulltime.ledger import format_1
from support import ROOT

RESULTS = """
    kickoff,home_team,away_team,home_goals,away_goals,odds_home,odds_draw,odds_away
    2024-03-09 15:00,Ash,Elm,2,1,2.0,3.4,3.9
    2024-03-16 15:00,Elm,Ash,0,0,2.5,3.2,3.0
"""
FORECASTS = """
    kickoff,forecaster,home_team,away_team,prob_home,prob_draw,prob_away
    2024-03-09,ann,Ash,Elm,.5,.3,.2
    2024-03-16,ann,Elm,Ash,.5,.3,.3
    2024-03-16,bob,Elm,Ash,.4,.3,.3
"""
MARTS = (
    "matches",
    "forecast_record",
    "settled_forecasts",
    "brier_scores",
    "loads",
    "aliases",
    "rejected_rows",
)


@pytest.fixture(scope="module")
def original(new_warehouse):
    """Loads 1 to 5: results, forecasts with a bad row, an alias, a mistake and its retraction."""
    warehouse = new_warehouse()
    warehouse.run("load", warehouse.write("results.csv", RESULTS), "--no-build", at="2024-04-01T09:00")
    warehouse.run("load", warehouse.write("picks.csv", FORECASTS), "--skip-bad-rows", at="2024-04-02T09:00")
    warehouse.run("teams", "--pair", "Ashes", "Ash", at="2024-04-03T09:00")
    warehouse.run("load", warehouse.write("slip.csv", RESULTS.replace("2,1", "9,9")), "--no-build")
    warehouse.run("retract", 4, "--reason", "typing slip")
    return warehouse


@pytest.fixture
def ledger(original, warehouse):
    shutil.copy(original.path, warehouse.path)
    return warehouse


def head(warehouse):
    return warehouse.run("verify").stdout.strip()


def marts(warehouse):
    return [warehouse.query(f"from {mart} order by all") for mart in MARTS]


@pytest.mark.parametrize(
    ("change", "load"),
    [
        ("update ledger.results set home_goals = 3 where load_id = 1", 1),
        ("update ledger.results set odds_home = odds_home + 1e-12 where load_id = 1", 1),
        ("update ledger.results set season = '' where load_id = 1", 1),
        ("update ledger.results set home_team = 'AshE', away_team = 'lm' where row_id = 1", 1),
        ("update ledger.forecasts set prob_home = prob_away, prob_away = prob_home", 2),
        ("update ledger.forecasts set load_id = 1", 2),
        ("delete from ledger.forecasts where forecaster = 'bob'", 2),
        ("delete from ledger.forecasts", 2),
        ("insert into ledger.forecasts from ledger.forecasts limit 1", 2),
        ("insert into ledger.forecasts select * replace (9 as load_id) from ledger.forecasts", 9),
        ("update ledger.forecasts set forecaster = if(forecaster = 'ann', 'bob', 'ann')", 2),
        ("alter table ledger.forecasts rename prob_home to prob_first", 2),
        ("update ledger.loads set file_name = 'other.csv' where load_id = 2", 2),
        ("update ledger.loads set is_overrule = true where load_id = 1", 1),
        ("update ledger.repeats set first_row_id = 1", 4),
        ("delete from ledger.rejected", 2),
        ("update ledger.aliases set paired_with = 'Elm'", 3),
        ("update ledger.loads set recorded_at = '2024-03-01' where load_id = 2", 2),
        ("update ledger.loads set reason = 'other' where load_id = 5", 5),
        ("delete from ledger.loads where load_id = 3", 3),
        ("delete from ledger.loads where load_id = 5", 5),
        ("insert into ledger.loads from ledger.loads where load_id = 5", 5),
        ("delete from ledger.head", 5),
    ],
)
def test_any_edit_fails_verify_and_names_the_load(ledger, change, load):
    ledger.execute(change)
    result = ledger.run("verify", check=False)
    assert result.exit_code == 1
    assert f"load {load} " in result.stderr


def test_a_published_head_catches_a_chain_cut_back_with_care(ledger):
    earlier, published = (
        h for (h,) in ledger.query("select hash from loads where load_id > 3 order by load_id")
    )
    assert ledger.run("verify", "--head", earlier).stdout.strip() == published
    ledger.execute(
        f"delete from ledger.loads where load_id = 5; update ledger.head set load_id = 4, hash = '{earlier}'"
    )
    assert head(ledger) == earlier
    assert ledger.run("verify", "--head", published, check=False).exit_code == 1


def test_nothing_is_appended_to_a_chain_cut_short(ledger):
    ledger.execute("delete from ledger.loads where load_id = 5")
    assert "altered" in ledger.run("load", ledger.write("more.csv", RESULTS), check=False).stderr


def test_a_retraction_undoes_its_load_and_is_on_the_record(original):
    assert original.query("select home_goals from matches order by match_date") == [(2,), (0,)]
    assert original.query("select retracts_load_id, reason from loads where kind = 'retraction'") == [
        (4, "typing slip")
    ]
    for load, cause in ((4, "already retracted"), (5, "is a retraction"), (6, "no load 6")):
        assert cause in original.run("retract", load, "--reason", "x", check=False).stderr


def test_skipped_rows_are_kept_with_their_reasons(original):
    [(file, line, reason, content)] = original.query(
        "select file_name, line, reason, content from rejected_rows"
    )
    assert (file, line) == ("picks.csv", 3)
    assert "probabilities" in reason
    assert "Elm" in content


def test_a_bad_file_is_refused_with_the_good_one_beside_it(ledger):
    before = head(ledger)
    ledger.write("in/a.csv", RESULTS.replace("2024-03", "2023-03"))
    ledger.write("in/b.csv", FORECASTS)
    result = ledger.run("load", "in", check=False)
    assert result.exit_code == 1
    assert "b.csv line 3" in result.stderr
    assert head(ledger) == before
    assert ledger.query("select count(*) from ledger.results where kickoff_date < '2024-01-01'") == [(0,)]


def test_the_same_file_again_adds_nothing(original):
    before = head(original)
    assert "unchanged" in original.run("load", "results.csv").stderr
    assert head(original) == before


def test_a_dry_run_shows_the_reading_and_writes_nothing(warehouse):
    result = warehouse.run(
        "load", warehouse.write("a.csv", RESULTS.replace("home_team", "Home Team")), "--dry-run"
    )
    assert "Home Team" in result.stdout
    assert "2024-03-09 15:00:00" in result.stdout
    assert not warehouse.path.exists()


def test_export_then_restore_gives_the_same_head_and_marts(original, warehouse):
    folder = warehouse.folder / "it's a backup"
    assert original.run("export", folder).stdout.strip() == head(original)
    assert warehouse.run("restore", folder).stdout.strip() == head(original)
    assert marts(warehouse) == marts(original)
    assert "already has a ledger" in warehouse.run("restore", folder, check=False).stderr


def test_an_edited_export_is_not_restored_and_another_ledger_does_not_replace_one(original, warehouse):
    folder = warehouse.folder / "backup"
    original.run("export", folder)
    file = str(folder / "ledger.forecasts.parquet")
    edited = duckdb.read_parquet(file).project("* replace (0.9 as prob_home)").to_arrow_table()
    duckdb.from_arrow(edited).to_parquet(file)
    assert "load 2" in warehouse.run("restore", folder, check=False).stderr
    assert warehouse.query("select count(*) from ledger.results") == [(0,)]
    assert "different or later ledger" in warehouse.run("export", folder, check=False).stderr


def test_a_ledger_of_format_1_restores_with_its_head(warehouse):
    restored = warehouse.run("restore", ROOT / "tests" / "python" / "format_1").stdout.strip()
    assert restored == "d61d9ddfbb0ca4c3dfad7af5f93e893d73898780197fea1c780f42862c68427c"
    assert warehouse.query(
        "select forecaster from forecast_record where status = 'settled' order by all"
    ) == [("ann",), ("bob",)]


def test_a_newer_format_is_refused(ledger):
    ledger.execute("update ledger.head set format_version = 3")
    assert "Upgrade" in ledger.run("verify", check=False).stderr


CELLS = st.lists(st.none() | st.text(max_size=4), min_size=1, max_size=6)


def text_digest(cells, block_rows):
    column = format_1._Column()
    for start in range(0, len(cells), block_rows):
        present, lengths, offsets, data = format_1._encode(
            pa.array(cells, pa.string()).slice(start, block_rows)
        )
        column.add(present, lengths, data[offsets[0] : offsets[-1]])
    return column.hexdigest()


@given(CELLS, CELLS, st.integers(1, 4))
def test_a_digest_depends_on_the_values_and_not_on_the_blocks(one, other, block_rows):
    assert text_digest(one, block_rows) == text_digest(one, 10)
    assert (text_digest(one, block_rows) == text_digest(other, 10)) == (one == other)
