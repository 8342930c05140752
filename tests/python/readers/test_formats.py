"""One table, saved in many ways; and files that are not tables at all."""

import bz2
import gzip
import json
import lzma
import zipfile
from datetime import UTC, date, datetime, time

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from fulltime.errors import UserError
from fulltime.readers import intake, limits
from fulltime.readers.formats import delimited, parquet

TABLE = "kickoff,home_team,away_team,prob_home,prob_draw,prob_away\n2024-08-17 15:00,Köln,Brook,0.7,0.2,0.1\n"
COLUMNS = ("kickoff_at", "home_team", "away_team", "prob_home", "prob_draw", "prob_away")
ROW = ("2024-08-17 15:00:00", "Köln", "Brook", 0.7, 0.2, 0.1)
RECORD = dict(zip(("kickoff", *COLUMNS[1:]), ROW, strict=True))


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (TABLE.encode("utf-8-sig"), 2),
        (TABLE.encode("cp1252"), 2),
        (TABLE.replace(",", "\t").encode("utf-16"), 2),
        (TABLE.replace("\n", "\r"), 2),
        ("sep=;\r\n" + TABLE.replace(",", ";").replace(".", ",").replace("\n", ";\r\n"), 3),
        (TABLE.replace(",", ", ").replace("Brook", '"Brook"').replace("Köln", "Köln\u00a0"), 2),
        ('My "tips, 2024\nLeague:,Test\n,,\n' + TABLE.replace("\n", "\n\n", 1) + "Good luck!", 6),
        (TABLE.replace("home_team", '"Home\nteam"').strip(), 3),
        (json.dumps([RECORD], indent=1), 2),
        (json.dumps({"forecasts": [RECORD]}), 1),
        (f"\n{json.dumps(RECORD)}\n{{}}\n", 2),
    ],
)
def test_text_as_people_save_it(read, content, line):
    found = read(content if isinstance(content, bytes) else content.encode())
    assert found.forecast("line", *COLUMNS) == [(line, *ROW)]


@pytest.mark.parametrize(("club", "encoding"), [("Beşiktaş", "cp1254"), ("Śląsk Wrocław", "cp1250")])
def test_another_code_page_is_asked_about_and_the_answer_leaves_unicode_alone(read, club, encoding):
    text = TABLE.replace("Köln", club)
    with pytest.raises(UserError, match=f"--encoding .*{encoding} for '{club.split()[0]}'"):
        read(text.encode(encoding))
    for saved_as in (encoding, "utf-8", "utf-16"):
        assert read(text.encode(saved_as), encoding=encoding).forecast("home_team") == [club]
    with pytest.raises(UserError, match="--encoding klingon is not known"):
        read(text, encoding="klingon")


@pytest.mark.parametrize(("name", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_a_compressed_file_is_read_under_its_own_name(read, name, module):
    found = read(module.compress(TABLE.encode()), name=f"ann.csv.{name}")
    assert found.forecast("forecaster", *COLUMNS) == [("ann", *ROW)]
    with pytest.raises(UserError, match=f"ann.csv.{name} cannot be unpacked"):
        read(module.compress(TABLE.encode())[:-9], name=f"ann.csv.{name}")


def test_an_archive_is_read_like_a_folder_and_within_the_limit(read, tmp_path, monkeypatch):
    with zipfile.ZipFile(path := tmp_path / "seasons.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("2324/week10.csv", "2324/week9.csv", "../out.csv", "__MACOSX/._a.csv", "notes.txt"):
            archive.writestr(name, f"date,home,away\n2024-08-17,{name},Brook\n")
    assert read(tmp_path).result("home_team") == ["2324/week9.csv", "2324/week10.csv", "../out.csv"]
    assert [file.name for file in tmp_path.parent.glob("*.csv")] == []

    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100)
    for packed in (path, gzip.compress(TABLE.encode() * 2)):
        with pytest.raises(UserError, match="unpacks to more than the limit"):
            read(packed)


def test_json_in_rounds_or_beside_other_lists(read):
    rounds = [{"gameweek": number, "matches": [RECORD]} for number in (1, 2)]
    assert read({"rounds": rounds, "players": [{"id": 1}]}).forecast("round") == ["1", "2"]


def test_nested_json_with_a_shared_forecaster(read):
    match = {"utcDate": "2024-08-17T15:00", "homeTeam": {"name": "Köln"}, "awayTeam": {"name": "Brook"}}
    match["probabilities"] = {"home": 0.7, "draw": 0.2, "away": 0.1}
    found = read(json.dumps({"forecaster": "ann", "matches": [match]}), timezone="Asia/Tokyo")
    assert found.forecast("forecaster", *COLUMNS) == [("ann", *ROW)]


def test_parquet_keeps_its_types_and_counts_rows_across_batches(read, tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "GRID_ROWS", 2)
    columns = {
        "kickoff": pa.array([datetime(2024, 8, 17, 15, tzinfo=UTC)] * 3, pa.timestamp("ns", "Asia/Tokyo")),
        "home_team": pa.array(["Köln", "Brook", "Köln"]).dictionary_encode(),
        "away_team": pa.array(["Brook"] * 3, pa.large_string()),
        "prob_home": pa.array([0.7] * 3, pa.float32()),
        "prob_draw": pa.array([0.2] * 3).cast(pa.decimal128(3, 2)),
        "prob_away": [0.1] * 3,
        "pick": [1, 2, 2],
        "tags": [["a"], [], None],
    }
    pq.write_table(pa.table(columns), tmp_path / "tips.parquet")
    found = read(tmp_path / "tips.parquet", bad_rows=True, timezone="Asia/Tokyo")
    assert found.forecast("line", "pick_outcome", *COLUMNS) == [(1, "home", *ROW), (3, "away", *ROW)]
    assert list(found.reasons) == [2]


def save_workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "old" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_every_visible_sheet_with_matches_is_read(read, tmp_path):
    header = [None, "Date", "Time", "Home", "Away", "HG", "AG"]
    match = [None, date(2024, 8, 17), time(15), 1860, "Brook", 2, 1]
    path = save_workbook(
        tmp_path / "book.xlsx",
        notes=[["Read me"]],
        August=[[], ["Results"], header, match, [], [*match[:5], "x", 1]],
        September=[header, [None, datetime(2024, 9, 1, 12), None, "Ashby", "Brook", 0, 0]],
        old=[header, match],
    )
    found = read(path, bad_rows=True)
    assert found.result("line", "kickoff_at", "home_team", "home_goals") == [
        (4, "2024-08-17 15:00:00", "1860", 2),
        (2, "2024-09-01 12:00:00", "Ashby", 0),
    ]
    assert found.rejected.select(["sheet", "line"]).to_pylist() == [{"sheet": "August", "line": 6}]
    assert "sheet 'notes'" in str(found.info.notes)


def test_dates_that_a_spreadsheet_half_converted_are_refused(read, tmp_path):
    rows = [["Date", "Home", "Away"], [date(2022, 1, 9), "A", "B"], ["13/09/2022", "C", "D"]]
    with pytest.raises(UserError, match="swapped days and months"):
        read(save_workbook(tmp_path / "book.xlsx", games=rows))


def test_lines_stay_right_across_blocks_batches_and_cells_that_span_lines(read, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 150)
    monkeypatch.setattr(intake, "BATCH_ROWS", 15)
    text, lines = "date,home,away,note\n", []
    for n in range(40):
        lines.append(text.count("\n") + 1)
        text += f"2024-08-17,Club {n},Brook," + ['"one\ntwo,\n""three"""\n', "\n\n", "5 ft,,,\n"][n % 3]
    assert read(text).result("line") == lines


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n<!DOCTYPE html>\n<html><body>404</body></html>", "is an HTML page"),
        ("", "is empty"),
        (bytes(range(256)) * 3, "not text"),
        (b"PK\x03\x04 cut short", "not a workbook"),
        (b"PAR1 cut short", "damaged Parquet"),
        ('[{"home": "A",\n"away"}]', "line 2 is not valid JSON"),
        (json.dumps({"old": [RECORD], "new": [RECORD]}), "several lists"),
        ('{"errors": {"token": "missing"}, "response": []}', "list of matches is empty"),
        ('[{"a":' * 500_000, "nested too deeply"),
        ('date,home,away,note\n2024-08-17,A,B,"oops\n2024-08-18,C,D,\n', "line 2 has a quotation mark"),
        ('date,home,away,note\n2024-08-17,A,B,"oops\n2024-08-18,C,D,"fine"\n', "line 2 has a quotation mark"),
        ("x" * 2**21, "line 1 is longer than the limit"),
        (TABLE + "\n" * 60 + "x" * 2**21, "line 63 is longer than the limit"),
        (TABLE + "," * 20_000, "over the limit of 16,384"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "bytes",
)
def test_a_file_that_cannot_be_read_is_refused_by_name_and_cause(read, content, message):
    with pytest.raises(UserError, match=rf"file\.csv: .*{message}"):
        read(content)


def test_a_file_over_the_size_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "STREAMED_FILE_BYTES", 10)
    with pytest.raises(UserError, match="over the limit"):
        read(TABLE)


def test_a_small_workbook_that_would_fill_memory_is_refused(read, tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(path := tmp_path / "corner.xlsx")
    with pytest.raises(UserError, match="stray cells"):
        read(path)

    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MB)
    with zipfile.ZipFile(path := tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 3 * limits.MB)
    with pytest.raises(UserError, match="unpacked, the workbook is 3 MB"):
        read(path)
