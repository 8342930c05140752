"""What the command does about awkward surroundings: other people's files, pipes, encodings and Ctrl-C."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from unittest import mock

import duckdb
import pytest

from fulltime.readers import limits
from own_project import results

STEERING = "\x1b[2J\x9b\u202e\u2066"


def command(warehouse, *arguments, **environment):
    return subprocess.Popen(
        [sys.executable, "-m", "fulltime", *arguments],
        cwd=warehouse.folder,
        env=os.environ | {"FULLTIME_DB": str(warehouse.path)} | environment,
        **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
        start_new_session=True,
    )


def refusal(warehouse, *arguments):
    done = warehouse.run(*arguments, check=False)
    [line] = done.stderr.splitlines()
    assert done.exit_code == 1
    return line


@pytest.fixture(scope="module")
def loaded(new_warehouse):
    """From standard input."""
    warehouse = new_warehouse()
    rows = "date,league,home,away,score,forecaster,pick\n"
    rows += f"2024-08-17,North,Ash{STEERING},Elm,1-0,Łukasz,1\n2024-08-17,South,Beşik,Fir,1-0,Łukasz,2\n"
    rows += "2024-08-17,West,Oak,Yew,1-0,Łukasz,2\n"
    assert b"standard input" in command(warehouse, "load", "-").communicate(rows.encode())[0]
    return warehouse


@pytest.mark.parametrize("name", ["matches", "Loads", "model.runs"])
def test_a_file_with_a_table_of_the_users_own_is_refused(warehouse, name):
    warehouse.execute(f"create schema model; create table {name} as select 42 as answer")
    for arguments in (["load", warehouse.write("r.csv", results("2024-08-17,Ash,Elm,1-0"))], ["score"]):
        assert "that Fulltime did not make" in refusal(warehouse, *arguments)
    assert warehouse.query(f"from {name}") == [(42,)]
    assert warehouse.query("from duckdb_tables() where schema_name = 'ledger'") == []


@pytest.mark.parametrize(
    "query",
    [
        "explain analyze copy (select 1) to 'f'",
        "with written as (copy (select 1) to 'f') select 1",
        "explain analyze copy (select 1) to 'mine.csv'",
        "from query('with written as (copy (select 1) to ''f'') select 1')",
        "from query('with written as (copy (select 1) to ''mine.csv'') select 1') where 'mine.csv' != ''",
        "from enable_logging(storage = 'file', storage_path = 'f')",
        "from read_csv('http://127.0.0.1:9/results.csv')",
    ],
)
def test_sql_writes_no_file_and_reaches_no_network(loaded, query):
    mine = loaded.write("mine.csv", "answer\n42\n")
    done = loaded.run("sql", query, check=False)
    assert (done.exit_code, done.stdout) == (1, "")
    assert re.search("writes no file|locked|must be at the top level", done.stderr)
    assert not (loaded.folder / "f").exists()
    assert mine.read_text() == "answer\n42\n"


def test_sql_reads_a_local_file(loaded):
    loaded.write("mine.csv", "answer\n42\n")
    assert loaded.run("sql", "from 'min*.csv'", "--format", "csv").stdout == "answer\n42\n"


def test_a_filter_can_be_repeated_and_any_other_option_cannot(loaded):
    [row] = json.loads(
        loaded.run("score", "--competition", "North", "--competition", "South", "--format", "json").stdout
    )
    assert (row["competition"], row["n"]) == ("North, South", 2)
    assert loaded.query("select n from scorecard(null, in_competition := 'North')") == [(1,)]
    twice = loaded.run("load", "x.csv", "--forecaster", "ann", "--forecaster", "bob", check=False)
    assert "--forecaster takes one value" in twice.stderr


@pytest.mark.parametrize("format", ["table", "csv", "json"])
def test_control_and_direction_characters_stay_inert(loaded, format):
    printed = loaded.run(
        "sql", "select home_team, [home_team] from matches order by 1", "--format", format
    ).stdout
    assert "Ash" in printed
    assert not set(printed) & (set(STEERING) - set("[2J"))
    assert format != "json" or json.loads(printed)[0]["home_team"] == f"Ash{STEERING}"


def test_a_narrow_encoding_gets_escapes_or_one_line(loaded):
    def printed(*arguments):
        return [
            text.decode("cp1252")
            for text in command(loaded, *arguments, PYTHONIOENCODING="cp1252").communicate()
        ]

    assert "\\u0141ukasz" in printed("score")[0]
    assert json.loads(printed("score", "--format", "json")[0])[0]["forecaster"] == "Łukasz"
    [line] = printed("score", "--format", "csv")[1].splitlines()
    assert "PYTHONIOENCODING" in line


@pytest.mark.parametrize("seconds", [1, 3.5])
def test_ctrl_c_gets_one_line(warehouse, seconds):
    running = command(warehouse, "load", warehouse.write("r.csv", results("2024-08-17,Ash,Elm,1-0")))
    while not warehouse.path.exists():
        time.sleep(0.01)
    time.sleep(seconds / 2)
    os.killpg(running.pid, signal.SIGINT)
    [line] = running.communicate()[1].splitlines()
    assert line.startswith(b"Stopped.")
    assert running.returncode in (130, -signal.SIGINT)
    warehouse.run("load", "r.csv", "--no-build")
    assert warehouse.query("select count(*) from ledger.results") == [(1,)]


@pytest.mark.parametrize("table", ["ledger.head", "ledger.results", "model.runs"])
@pytest.mark.parametrize("damage", ["cut short", "scrambled", "other types"])
def test_a_damaged_export_gets_one_line(loaded, warehouse, table, damage):
    loaded.run("export", folder := warehouse.folder / "backup")
    file = folder / f"{table}.parquet"
    content = file.read_bytes()
    if damage == "other types":
        names = duckdb.read_parquet(str(file)).columns
        duckdb.sql("select " + ", ".join(f"'x' as \"{name}\"" for name in names)).to_parquet(str(file))
    else:
        file.write_bytes(
            content[:40] if damage == "cut short" else content[:4] + content[4:-8][::-1] + content[-8:]
        )
    assert "is damaged" in refusal(warehouse, "restore", folder)


def test_a_corrupt_file_is_not_taken_for_one_in_use(warehouse):
    warehouse.path = warehouse.write("sherlock/fulltime.duckdb", "not a database" * 400)
    assert "Cannot open" in refusal(warehouse, "verify")


def test_windows_file_in_use_is_waited_for(loaded):
    in_use = duckdb.IOException(
        "IO Error: The process cannot access the file because it is being used by another process."
    )
    with mock.patch("duckdb.connect", wraps=duckdb.connect, side_effect=[in_use, mock.DEFAULT]):
        assert "intact" in loaded.run("verify").stderr


def test_a_file_over_the_limit_is_refused_unread(loaded, monkeypatch):
    monkeypatch.setattr(limits, "WHOLE_FILE_BYTES", 10)
    monkeypatch.setattr("hashlib.file_digest", None)
    assert "over the limit" in refusal(loaded, "load", loaded.write("big.json", '[{"home": "Ash"}]'))


def test_a_named_pipe_is_refused_at_once(loaded):
    os.mkfifo(loaded.folder / "pipe.csv")
    assert "fulltime load -" in refusal(loaded, "load", "pipe.csv")


def test_a_long_key_over_many_children_is_refused_at_once(loaded):
    document = [{"k" * 500_000: dict.fromkeys(map(str, range(16_000)), 1)}]
    assert "longer than the limit" in refusal(loaded, "load", loaded.write("keys.json", json.dumps(document)))
