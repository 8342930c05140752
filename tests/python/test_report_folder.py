"""Replacing a site without harming the user's files beside it."""

import json

import pytest

from fulltime.errors import UserError
from fulltime.folders import MANIFEST, replace_files


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_a_rerun_removes_its_own_stale_files_and_no_others(tmp_path):
    replace_files(
        tmp_path, [("index.html", "1"), ("data/old.js", "1"), ("gone/old.js", "1"), ("kept.html", "1")]
    )
    mine = {"CNAME": "example.org", "data/notes.txt": "mine", "kept.html": "edited"}
    for name, text in mine.items():
        (tmp_path / name).write_text(text)
    replace_files(tmp_path, [("index.html", "2")])
    assert contents(tmp_path) == {"index.html": "2", **mine}
    assert not (tmp_path / "gone").exists()


@pytest.mark.parametrize("was_a_report", [False, True])
def test_a_page_of_the_users_is_never_overwritten(tmp_path, was_a_report):
    if was_a_report:
        replace_files(tmp_path, [("index.html", "1")])
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(UserError, match="another --out"):
        replace_files(tmp_path, [("a.html", "2"), ("index.html", "2")])
    assert contents(tmp_path) == {"index.html": "mine"}


def test_a_failed_run_leaves_the_last_site(tmp_path):
    def failing():
        yield "index.html", "2"
        raise OSError

    replace_files(tmp_path, [("index.html", "1")])
    with pytest.raises(OSError):
        replace_files(tmp_path, failing())
    assert contents(tmp_path) == {"index.html": "1"}


def test_a_manifest_cannot_reach_outside_the_folder(tmp_path):
    site = tmp_path / "site"
    replace_files(site, [("index.html", "1")])
    (tmp_path / "outside.txt").write_text("1")
    digests = json.loads((site / MANIFEST).read_text())["index.html"]
    (site / MANIFEST).write_text(json.dumps({"../outside.txt": digests}))
    replace_files(site, [])
    assert (tmp_path / "outside.txt").exists()


def test_a_damaged_manifest_is_reported(tmp_path):
    (tmp_path / MANIFEST).write_text("[")
    with pytest.raises(UserError, match="damaged"):
        replace_files(tmp_path, [])
