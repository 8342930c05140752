"""The site in headless Chromium, opened from a folder."""

import csv
import json
import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from unittest import mock

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

from fulltime.report import lists, results

IMAGE = '<img src=x onerror="window.hacked=1">'
SCRIPT = "</script><b>x</b>'; --"
HOSTILE = {
    "Foxmere": IMAGE,
    "Junipool": "=1+1",
    "Mossgrave": SCRIPT,
    "Vexley Rangers": "Köln, Süd",
    "Synthetic Premier": "<b>Top</b>",
    "Synthetic Championship": "Second",
    "casual": "../<b>casual</b>",
}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
NOW = "2025-03-03T12:00"


@pytest.fixture(scope="module")
def published(new_warehouse):
    """A live record and some imported ones, with a correction, a retraction and a typed alias."""
    warehouse = new_warehouse()
    warehouse.run("sample", "--out", ".", "--matches", 960)
    played, forecasts = (
        pd.read_csv(warehouse.folder / name, dtype=str).replace(HOSTILE)
        for name in ("results.csv", "forecasts.csv")
    )
    sharp = forecasts.query("forecaster == 'sharp'").drop_duplicates(["kickoff", "home_team"])
    # Its first season is already over when it is loaded. In its live one it mixes up home and away.
    early = sharp.drop(columns="made_at").assign(forecaster="early")
    is_live = early.kickoff > "2024-08"
    early.loc[is_live, ["prob_home", "prob_away"]] = early.loc[is_live, ["prob_away", "prob_home"]].to_numpy()

    def load(name, frame, at=NOW):
        frame.to_csv(warehouse.folder / name, index=False)
        warehouse.run("load", name, "--no-build", at=at)

    load("live.csv", early, "2024-08-01")
    load("results.csv", played)
    load("forecasts.csv", forecasts)
    load("corrected.csv", played[:1].assign(home_goals="9"))
    load("mistake.csv", forecasts[:1].assign(forecaster="mistaken"))
    warehouse.retract(5, "<b>wrong file</b>", NOW)
    warehouse.run("teams", "--pair", "Touring XI", "Gorsewater", at=NOW)
    with mock.patch.object(results, "CHUNK_ROWS", 200), mock.patch.object(lists, "PAGE_ROWS", 50):
        warehouse.run("report", "--title", "<b>Mine</b>")
    return warehouse


@pytest.fixture(scope="module")
def site(published):
    return published.folder / "site"


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser):
    """A page that fails its test on any console message, script error or request to another host."""
    problems = []
    page = browser.new_page()
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on(
        "request", lambda r: re.match(r"file:|blob:|http://127\.0\.0\.1:", r.url) or problems.append(r.url)
    )
    yield page
    page.close()
    assert problems == []


def text_of(folder, pattern="*"):
    files = (path for path in folder.rglob(pattern) if path.is_file() and path.name != "vega.js")
    return "".join(path.read_text(encoding="utf-8") for path in files)


def settled(warehouse, where, *parameters):
    query = f"select count(*) from settled_forecasts where forecaster = 'sharp' and {where}"
    return warehouse.query(query, *parameters)[0][0]


def browse(page, site):
    page.goto((site / "results.html").as_uri())
    page.select_option("[name=record]", label="sharp (imported)")


def test_every_page_fits_a_phone_links_to_real_files_and_keeps_names_as_text(page, site):
    page.set_viewport_size({"width": 360, "height": 740})
    for path in sorted(site.glob("*.html")):
        page.goto(path.as_uri())
        expect(page.locator(".chart > svg")).to_have_count(page.locator(".chart").count())
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        assert page.locator("b, img").count() == 0, path.name
        assert page.evaluate("[window.hacked, document.documentElement.scrollWidth]") == [None, 360], (
            path.name
        )
        for link in page.eval_on_selector_all("a", "links => links.map(a => a.getAttribute('href'))"):
            assert (site / link.partition("#")[0]).is_file()


def test_the_front_page_headlines_the_live_record_with_the_marts_figures(page, site, published):
    where = "where forecaster = 'early' and basis = 'live' and scope = 'overall'"
    [(brier, n)] = published.query(f"select brier, brier_n from brier_scores {where}")
    [(gap, low)] = published.query(
        f"select brier_diff, verdict_low from head_to_head {where} and rival = 'market'"
    )
    page.goto((site / "index.html").as_uri())
    expect(page.locator("h1")).to_have_text("“early” has been worse than the betting market.")
    expect(page.locator(".drift")).to_contain_text("worse than its imported record")
    expect(page.locator(".verdict")).to_contain_text(
        f"{gap:+.4f}, with a 95% anytime-valid interval of {low:+.4f}"
    )
    expect(page.locator("#brier-card")).to_contain_text(f"{brier:.4f} {n} matches")
    for kind in ("outcome", "exact"):
        [(rate, hits, n)] = published.query(
            f"select {kind}_accuracy, {kind}_hits, {kind}_n from accuracy_rates {where}"
        )
        expect(page.locator(f"#{kind}-card")).to_contain_text(f"{rate:.1%} {hits} of {n} picks")
    expect(page.locator("#live tbody tr:has(.badge) a")).to_have_text(["early"])
    expect(page.locator("#imported tbody a")).to_contain_text([HOSTILE["casual"], "early", "sharp"])


def test_the_charts_draw_the_marts_rows_in_both_colour_schemes(page, site, published):
    query = "select count(*) from calibration_bins where forecaster = 'early' and basis = 'live'"
    points = page.locator("[data-chart=calibration] .mark-symbol path")
    page.goto((site / "index.html").as_uri())
    expect(points).to_have_count(published.query(f"{query} and scope = 'overall'")[0][0])
    expect(page.locator("[data-chart=competitions]")).to_contain_text("<b>Top</b>")
    light = points.first.get_attribute("stroke")
    page.emulate_media(color_scheme="dark")
    expect(points.first).not_to_have_attribute("stroke", light)


def test_the_filters_narrow_the_results_and_survive_a_reload(page, site, published):
    browse(page, site)
    count = page.locator("#count")
    expect(count).to_have_text(f"Showing 50 of {settled(published, 'true')}")
    page.click("#more")
    expect(page.locator("#results tbody tr")).to_have_count(250)
    page.select_option("[name=season]", "2023/24")
    expect(count).to_have_text(f"Showing 50 of {settled(published, 'season = ?', '2023/24')}")
    page.select_option("[name=competition]", "Second")
    scope = "season = '2023/24' and competition = 'Second'"
    expect(count).to_have_text(f"Showing 50 of {settled(published, scope)}")
    page.fill("[name=club]", IMAGE)
    n = settled(published, f"{scope} and ? in (home_team, away_team)", IMAGE)
    expect(count).to_have_text(f"Showing {n} of {n}")
    page.reload()
    expect(page.locator("#results tbody tr")).to_contain_text([IMAGE] * n)
    page.fill("[name=club]", "nobody")
    expect(count).to_have_text("No forecast fits these filters.")


def test_a_result_shows_what_was_recorded_and_when(page, site, published):
    [(home, away, prob, pick, score)] = published.query("""
        select home_team, away_team, prob_home, pick_home_goals || '–' || pick_away_goals,
            home_goals || '–' || away_goals
        from settled_forecasts where forecaster = 'early' and 'Köln, Süd' in (home_team, away_team)
        order by match_date desc limit 1
    """)  # noqa: RUF001
    page.goto((site / "results.html").as_uri())
    page.fill("[name=club]", "koln")
    cells = page.locator("#results tbody tr").first.locator("td")
    expect(cells).to_contain_text([f"{home} v {away}", score, pick, f"{prob:.1%}", "2024-08-01 00:00"])


def test_the_download_holds_every_filtered_row_and_no_formula(page, site, published):
    browse(page, site)
    with page.expect_download() as download:
        page.click("#download")
    with download.value.path().open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    query = "select brier_n, brier from brier_scores where forecaster = 'sharp' and scope = 'overall'"
    [(n, brier)] = published.query(query)
    assert len(rows) == n
    assert sum(float(row["brier"]) for row in rows) / n == pytest.approx(brier, abs=1e-5)
    assert {"'=1+1", IMAGE, SCRIPT, "Köln, Süd"} <= {row["home_team"] for row in rows}


def test_the_site_works_from_a_static_host_under_a_path(page, published):
    handler = partial(SimpleHTTPRequestHandler, directory=published.folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{server.server_port}/site/")
        expect(page.locator("[data-chart=curve] svg")).to_be_visible()
        page.click("nav >> text=Results")
        expect(page.locator("#results tbody tr")).to_have_count(50)
        server.shutdown()


def test_the_ledger_page_lists_every_change_and_the_head(page, site, published):
    page.goto((site / "ledger.html").as_uri())
    assert page.inner_text("#head") in published.run("verify").stdout
    expect(page.locator("#corrections tbody")).to_contain_text("9-")
    expect(page.locator("#retractions tbody")).to_contain_text("<b>wrong file</b>")
    expect(page.locator("#aliases tbody tr").first).to_contain_text(re.compile("typed.*Touring XI"))
    assert str(published.folder) not in text_of(site)


def test_every_pending_forecast_is_on_an_upcoming_page(site, published):
    [(pending,)] = published.query("select count(*) from forecast_record where status = 'pending'")
    assert pending > 50
    assert len(re.findall('class="badge (live|imported)"', text_of(site, "upcoming*"))) == pending


def test_no_single_match_of_the_markets_can_be_read(site):
    assert not list(site.rglob("market*"))
    chart = re.search('id="chart-data">(.*?)</script>', text_of(site, "index.html"))
    counts = [0, *(point["n"] for point in json.loads(chart[1])["curve"])]
    assert min(later - earlier for earlier, later in pairwise(counts)) >= 10


def test_no_market_leaves_out_the_comparisons_and_a_rerun_drops_the_unchosen(published, site, tmp_path):
    shutil.copytree(site, tmp_path, dirs_exist_ok=True)
    published.run(
        "report", "--out", tmp_path, "--no-market", "--forecaster", "tipster", "--forecaster", "sharp"
    )
    assert not re.search("market|closing odds", text_of(tmp_path))
    assert "“tipster” picked the outcome" in text_of(tmp_path, "index.html")
    assert not list(tmp_path.rglob("early*"))


def test_the_limit_says_how_many_it_left_out(published, tmp_path):
    published.run("report", "--out", tmp_path, "--limit", 1)
    assert "whatever their scores: 5" in text_of(tmp_path, "index.html")


def test_an_unknown_forecaster_is_refused(published, tmp_path):
    assert (
        "'nobody'" in published.run("report", "--out", tmp_path, "--forecaster", "nobody", check=False).stderr
    )


def test_a_slices_gap_is_marked_small_by_the_matches_it_shares_with_the_market(warehouse):
    """Forty forecasts in one band, of which twelve have odds to compare with."""
    header = "kickoff,home_team,away_team,home_goals,away_goals,odds_home,odds_draw,odds_away,"
    header += "forecaster,prob_home,prob_draw,prob_away,confidence\n"
    days = pd.date_range("2024-01-06", periods=40, freq="7D").date
    rows = (
        f"{day},Ash,Elm,1,0,{'2.0,3.4,3.9' if week < 12 else ',,'},ann,.5,.3,.2,50\n"
        for week, day in enumerate(days)
    )
    warehouse.run("load", warehouse.write("log.csv", header + "".join(rows)))
    warehouse.run("report")
    band = re.search("By confidence.*?</table>", text_of(warehouse.folder / "site", "ann*"), re.DOTALL)[0]
    assert re.findall(r"\((\d+)\)(<abbr)?", band) == [("40", ""), ("40", ""), ("12", "<abbr")]
