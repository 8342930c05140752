"""`fulltime fetch`, against a stand-in for the site on this machine."""

import hashlib
import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import duckdb
import pytest

from fulltime.errors import UserError
from fulltime.fetching import download
from fulltime.fetching.run import fetch_files

NOW = "2024-10-01T09:00"
HEADER = "Div,Date,Time,HomeTeam,AwayTeam,FTHG,FTAG\n"
E0 = HEADER + "E0,17/08/2024,15:00,Ashby,Brook,2,1\nE0,24/08/2024,15:00,Brook,Corby,0,0\n"
BRA = """Country,League,Season,Date,Time,Home,Away,HG,AG,Res
Brazil,Serie A,2024,20/05/2024,22:30,Rio,Mar,1,1,D
"""
FIXTURES = """Div,Date,Time,HomeTeam,AwayTeam,AvgH,AvgD,AvgA
E0,05/10/2024,15:00,Corby,Ashby,2.1,3.4,3.6
D1,05/10/2024,14:30,Aue,Bonn,2.1,3.4,3.6
"""
EXTRA_FIXTURES = """Country,League,Date,Time,Home,Away,AvgH,AvgD,AvgA
Brazil,Serie A,05/10/2024,22:00,Mar,Rio,2.1,3.4,3.6
Mexico,Liga MX,05/10/2024,23:00,Sol,Luna,2.1,3.4,3.6
"""
pytestmark = pytest.mark.filterwarnings("ignore:football-data.co.uk limits")

SEASON = "/mmz4281/2425/E0.csv"


class Site(BaseHTTPRequestHandler):
    """Serves `pages`. A list is a run of answers, and a function answers for itself."""

    def do_GET(self):
        page = self.server.pages.get(self.path, 404)
        page = page.pop(0) if isinstance(page, list) else page
        if callable(page) and (page := page(self)) is None:
            return
        body = page.encode() if isinstance(page, str) else b""
        tag = f'"{hashlib.sha256(body).hexdigest()}"'
        status = page if isinstance(page, int) else 304 if self.headers["If-None-Match"] == tag else 200
        self.server.log.append((self.path, status))
        self.server.agent = self.headers["User-Agent"]
        self.send_response(status)
        self.send_header("ETag", tag)
        self.send_header("Content-Length", str(len(body) if status == 200 else 0))
        self.end_headers()
        self.wfile.write(body if status == 200 else b"")

    def log_message(self, *args):
        pass


@pytest.fixture
def site(monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Site)
    server.log, server.url = [], f"http://127.0.0.1:{server.server_port}"
    server.pages = {
        SEASON: E0,
        "/new/BRA.csv": BRA,
        "/fixtures.csv": FIXTURES,
        "/new_league_fixtures.csv": EXTRA_FIXTURES,
    }
    monkeypatch.setenv("FULLTIME_BASE_URL", server.url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "BACKOFF_SECONDS", 0.01)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def fetch(site, warehouse):
    def run(*codes, seasons=(), fixtures=False, at=NOW):
        with warehouse.active(at):
            return fetch_files(codes, seasons, fixtures, site.url, warehouse.folder / "downloads")

    return run


def test_a_weekly_fetch_loads_only_the_chosen_competitions_and_survives_a_failed_load(site, warehouse):
    # The first load is told to fail on a bad row. The site then answers 304, and the file loads all the same.
    site.pages[SEASON] = E0 + "E0,31/08/2024,15:00,Corby,Brook,two,1\n"
    failed = warehouse.run("fetch", "e0", "BRA", "--no-skip-bad-rows", at=NOW, check=False)
    assert "private individuals" in failed.stderr
    assert failed.exit_code == 1
    assert "E0.csv line 4" in failed.stderr

    def while_the_warehouse_is_free(handler):
        # DuckDB refuses a second configuration of a file that this process has open.
        duckdb.connect(warehouse.path, read_only=True).close()
        return BRA

    site.pages["/new/BRA.csv"] = while_the_warehouse_is_free
    site.log.clear()
    result = warehouse.run("fetch", "E0", "BRA", "E1", at=NOW, check=False)

    assert [status for _, status in site.log] == [304, 404, 304, 304, 304]
    assert result.exit_code == 1
    assert "private individuals" not in result.stderr
    assert "E0.csv line 4: FTHG 'two'" in result.stderr
    assert "E1 2024/25: the site answered HTTP 404" in result.stderr
    assert warehouse.query("select competition, status, count(*) from matches group by all order by all") == [
        ("BRA", "finished", 1),
        ("BRA", "scheduled", 1),
        ("E0", "finished", 2),
        ("E0", "scheduled", 1),
    ]
    assert (warehouse.folder / "fulltime-downloads" / "2425" / "E0.csv").read_text() == site.pages[SEASON]
    assert "unchanged" in warehouse.run("fetch", "E0", "BRA", "--skip-bad-rows", at=NOW).stderr


def open_season(*matches, name="English Premier League 2024/25"):
    keys = ("date", "team1", "team2", "score")
    return json.dumps({"name": name, "matches": [dict(zip(keys, match, strict=False)) for match in matches]})


def test_openfootball_gives_a_whole_season_and_mistyped_fixtures_are_set_aside(site, warehouse):
    site.pages["/2024-25/en.1.json"] = open_season(
        ("2024-08-17", "Ashby FC", "Brook FC", {"ft": [2, 1]}),
        ("2024-08-24", "Brook FC", "Corby FC", [0, 0]),
        ("2024-08-31", "Corby FC", "Corby FC", [1, 0]),
        ("2025-05-25", "Brook FC", "Ashby FC"),
        ("2025-05-31", "N.N.", "N.N."),
    )
    first = warehouse.run("fetch", "en.1", at=NOW)
    assert "en.1.json line 3: the home and away clubs are the same" in first.stderr
    assert "private individuals" not in first.stderr
    assert (site.log, site.agent.split("/")[0]) == ([("/2024-25/en.1.json", 200)], "fulltime")

    # Three of this division's four fixtures are ten years out.
    site.pages["/fixtures.csv"] += "".join(
        f"E0,0{day}/10/2034,15:00,Derry,Ely {day},,,\n" for day in (5, 6, 7)
    )
    second = warehouse.run("fetch", "E0", at=NOW)
    assert second.stderr.count("/10/2034' is years from") == 3
    query = "select competition, season, match_date::text, status, sources from matches order by match_date"
    assert warehouse.query(query) == [
        ("E0", "2024/25", "2024-08-17", "finished", "football-data, openfootball"),
        ("E0", "2024/25", "2024-08-24", "finished", "football-data, openfootball"),
        ("E0", "2024/25", "2024-10-05", "scheduled", "football-data"),
        ("E0", "2024/25", "2025-05-25", "scheduled", "openfootball"),
    ]


def test_openfootball_has_calendar_years_and_its_files_are_checked(site, fetch):
    match = ("2024-05-20", "Rio", "Mar")
    site.pages["/2024/br.1.json"] = site.pages["/2023/br.1.json"] = open_season(match, name="Série A 2024")
    site.pages["/2023-24/de.1.json"] = E0
    fetched = fetch("br.1", "de.1", seasons=["2023/24.."])
    assert [path.parent.name for path in fetched.files] == ["2024"]
    causes = ["the file of 2024 instead", "not in its layout", "HTTP 404"]
    assert all(cause in failure for cause, failure in zip(causes, fetched.failures, strict=True))


@pytest.mark.parametrize(
    ("codes", "page"), [(("E0", "BRA"), SEASON), (("en.1", "en.2"), "/2024-25/en.1.json")]
)
def test_a_site_that_refuses_is_asked_nothing_more(site, fetch, codes, page):
    site.pages[page] = 403
    assert "refused the request (HTTP 403)" in fetch(*codes).failures[0]
    assert site.log == [(page, 403)]


def cut_short(handler):
    handler.send_response(200)
    handler.send_header("Content-Length", "5000")
    handler.end_headers()
    handler.wfile.write(E0.encode())


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("<!DOCTYPE html><html>Not here</html>", "HTML page"),
        (E0.replace("E0", "EC"), "the file of EC instead"),
        (E0.replace("2024", "2023"), "the file of 2023/24 instead"),
        (HEADER, "no results"),
        ("", "empty"),
        (300, "HTTP 300"),
        (cut_short, "broke off"),
    ],
)
def test_a_wrong_answer_is_reported_and_never_replaces_a_good_copy(site, fetch, answer, cause):
    [copy] = fetch("E0").files
    site.pages[SEASON] = answer

    fetched = fetch("E0", "BRA")

    assert cause in fetched.failures[0]
    assert [path.name for path in fetched.files] == ["BRA.csv"]
    assert copy.read_text() == E0
    assert not list(copy.parent.glob("*.part"))


def test_a_busy_site_is_tried_again(site, fetch):
    site.pages[SEASON] = [503, 429, E0]
    assert fetch("E0").failures == []
    assert [status for _, status in site.log] == [503, 429, 200]


def test_a_site_that_is_down_is_not_asked_for_every_file(site, fetch):
    site.pages[SEASON] = 503
    assert "1 more" in fetch("E0", "BRA").failures[1]
    assert site.log == [(SEASON, 503)] * 4


def test_a_silent_site_times_out(site, fetch, monkeypatch):
    monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.05)
    site.pages[SEASON] = lambda handler: time.sleep(1)
    assert "no answer" in fetch("E0").failures[0]


def test_an_answer_that_trickles_is_cut_off(site, fetch, monkeypatch):
    def trickle(handler):
        handler.send_response(200)
        handler.end_headers()
        with suppress(OSError):
            for _ in range(500):
                handler.wfile.write(b" ")
                time.sleep(0.01)

    monkeypatch.setattr(download, "TRANSFER_SECONDS", 0.1)
    site.pages[SEASON] = trickle
    assert "took more than" in fetch("E0").failures[0]


def test_a_site_that_gives_only_dates_is_asked_by_date(site, fetch):
    def dated(handler):
        status = 304 if handler.headers["If-Modified-Since"] else 200
        site.log.append(status)
        handler.send_response(status)
        handler.send_header("Last-Modified", "Sun, 01 Sep 2024 09:00:00 GMT")
        handler.end_headers()
        handler.wfile.write(E0.encode() * (status == 200))

    site.pages[SEASON] = dated
    assert fetch("E0").files == fetch("E0").files != []
    assert site.log == [200, 304]


def test_an_endless_answer_is_cut_off(fetch, monkeypatch):
    monkeypatch.setattr(download, "LARGEST_BYTES", 10)
    assert "larger than the limit" in fetch("E0").failures[0]


def test_a_copy_that_was_edited_or_deleted_is_put_right(site, fetch):
    [copy] = fetch("E0").files
    copy.write_text("edited")
    fetch("E0")
    copy.unlink()
    fetch("E0")
    fetch("E0")
    assert [status for _, status in site.log] == [200, 304, 304, 304]
    assert copy.read_text() == E0


def test_fixtures_come_before_results_and_a_quiet_week_is_no_failure(site, fetch):
    assert [path.parent.name for path in fetch("E0", fixtures=True).files] == ["fixtures", "2425"]
    site.pages["/fixtures.csv"] = FIXTURES.splitlines()[0]
    fetched = fetch("E0", fixtures=True)
    assert ([path.parent.name for path in fetched.files], fetched.failures) == (["2425"], [])


def test_in_summer_a_season_that_has_not_begun_is_no_failure(fetch):
    fetched = fetch("E0", at="2025-07-10T09:00")
    assert (len(fetched.files), fetched.failures) == (1, [])
    assert "E0 2025/26" in fetched.remarks[0]


@pytest.mark.parametrize(
    ("seasons", "folders"),
    [
        (["1999/00"], ["9900"]),
        (["2022-23", "2324"], ["2223", "2324"]),
        (["2019/2020..2020/21"], ["1920", "2021"]),
        (["2023/24.."], ["2324", "2425"]),
    ],
)
def test_seasons_and_ranges(site, fetch, seasons, folders):
    fetch("E0", seasons=seasons)
    assert [path.split("/")[2] for path, _ in site.log] == folders


@pytest.mark.parametrize(
    ("code", "season", "message"),
    [
        ("../E0", "2023/24", "Choose from E0 E1"),
        ("E0", "2023", "Write it as 2023/24"),
        ("E0", "2030/31", "to 2024/25"),
        ("E0", "2023/24..2019/20", "backwards"),
    ],
)
def test_a_mistake_is_refused_before_any_request(site, fetch, code, season, message):
    with pytest.raises(UserError, match=message):
        fetch(code, seasons=[season])
    assert site.log == []
