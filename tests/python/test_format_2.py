"""Format 2: hashes that can be checked in part, rows stored once, and the clock."""

import hashlib
import hmac
import json
import struct
import zlib
from datetime import date, datetime, timedelta

import duckdb

from fulltime.database import fetch
from fulltime.ledger import format_2
from fulltime.ledger.hashing import read_blocks
from support import ROOT

PICKS = "date,forecaster,home,away,made_at,prob_home,prob_draw,prob_away\n"


def keyed(key, text):
    return hmac.new(key.encode(), text.encode(), hashlib.sha256).hexdigest()


def rows_digest(rows):
    """Written from docs/ledger.md, a cell at a time."""
    tags = numbers = texts = b""
    for row in rows:
        for name in ["row_id", *sorted(row.keys() - {"row_id"})]:
            value, text = row[name], b""
            if isinstance(value, str):
                value = len(text := value.encode())
            elif isinstance(value, datetime):
                value = (value - datetime(1970, 1, 1)) // timedelta(microseconds=1)
            elif isinstance(value, date):
                value = (value - date(1970, 1, 1)).days
            if value is not None:
                tags += struct.pack("<I", zlib.crc32(name.encode()))
                numbers += struct.pack("<d" if isinstance(value, float) else "<q", value)
                texts += text
    return hashlib.sha256(b"".join(hashlib.sha256(s).digest() for s in (tags, numbers, texts))).hexdigest()


def test_one_forecasters_rows_can_be_checked_without_the_others(warehouse):
    rows = [
        f"2024-03-{9 + n // 3},{name},Köln,Elm,{'2024-03-01T09:00Z' * (n % 2)},.5,.3,.2"
        for n, name in enumerate(["ann", "bob", "Zoë"] * 2)
    ]
    warehouse.run("load", warehouse.write("bob's sheet.csv", PICKS + "\n".join(rows)), "--no-build")
    with duckdb.connect(warehouse.path) as con:
        [load] = fetch(con, "from ledger.loads")
        with read_blocks(con, "true") as blocks:
            sealed = format_2.sealed_parts(load, format_2.hash_parts(blocks)[1], load["salt"])
        anns_rows = fetch(con, "from ledger.forecasts where forecaster = 'ann' order by row_id")
    published = json.dumps(
        [format_2.public_fields(load), sealed],
        sort_keys=True,
        separators=(",", ":"),
        default=lambda at: at.isoformat(timespec="microseconds"),
    )
    assert hashlib.sha256(published.encode()).hexdigest() == load["hash"]
    assert not any(secret in published for secret in ("bob", load["salt"], load["file_sha256"]))

    # A reader is given ann's key, her rows and their salt.
    label = keyed(format_2.forecaster_key(load["salt"], "ann"), "1")
    salt = format_2.part_salt(load, label)
    [(row_count, digest)] = [part[1:] for part in sealed if part[0] == label]
    assert (row_count, digest) == (2, keyed(salt, rows_digest(anns_rows)))
    assert digest != keyed(salt, rows_digest(anns_rows[1:]))


def test_a_ledger_of_format_2_restores_with_its_head(warehouse):
    restored = warehouse.run("restore", ROOT / "tests" / "python" / "format_2").stdout.strip()
    assert restored == "45987b8a125a4f5d3e67418a418de6ee0ca4378cdfd79f94e18cbfc86c135288"
    assert warehouse.query("select forecaster, old_value, new_value from restatements order by all") == [
        ("Ann", "2-1", "1-1"),
        ("bob", "2-1", "1-1"),
    ]


def test_a_growing_file_is_stored_once_and_each_version_stands_alone(warehouse):
    for weeks in (1, 2, 3):
        days = [date(2024, 3, 2) + timedelta(weeks=week) for week in range(weeks)]
        log = "date,home,away,score,pick\n" + "".join(
            f"{day},Ash,Elm,{day.day % 5}-0,1\n" for day in reversed(days)
        )
        warehouse.run("load", warehouse.write("me.csv", log), "--no-build")
    assert warehouse.query("select rows_added, rows_known from ledger.loads") == [(2, 0), (2, 2), (2, 4)]
    assert warehouse.query("select count(*) from ledger.repeats") == [(6,)]
    settled = "select count(*), list(distinct load_id) from settled_forecasts"
    warehouse.run("retract", 1, "--reason", "A draft")
    warehouse.run("retract", 3, "--reason", "Too soon")
    assert warehouse.query(settled) == [(2, [2])]
    warehouse.run("retract", 2, "--reason", "All wrong")
    assert warehouse.query("select count(*) from matches") == [(0,)]


def test_a_clock_behind_the_ledger_is_refused_until_it_is_reset_on_the_record(warehouse):
    picks, today = (
        warehouse.write("picks.csv", PICKS + "2024-03-09,ann,Ash,Elm,,.5,.3,.2"),
        "2024-03-01T09:00",
    )
    warehouse.run("load", picks, "--no-build", at="2099-01-01T00:00")
    for command in (["load", picks], ["retract", 1, "--reason", "x"], ["predict"]):
        assert "fulltime reset-clock" in warehouse.run(*command, at=today, check=False).stderr
    warehouse.run("reset-clock", "--reason", "It said 2099", at=today)
    assert "nothing to reset" in warehouse.run("reset-clock", "--reason", "x", at=today, check=False).stderr
    assert "1 pending (live)" in warehouse.run("load", picks, at=today).stderr
    assert warehouse.query("select reason from loads where kind = 'clock'") == [("It said 2099",)]
    query = "select basis, status from forecast_record order by row_id"
    assert warehouse.query(query) == [("imported", "pending"), ("live", "pending")]
