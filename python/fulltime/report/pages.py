"""Rendering every file of the site."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
import vl_convert
from duckdb import DuckDBPyConnection as Connection

from fulltime.database import fetch, scalar
from fulltime.report import lists, results
from fulltime.report.records import MIN_MARKET_MATCHES, Record, choose_records, gap_curve, read_parts
from fulltime.report.tables import read_tables
from fulltime.scores import wording
from fulltime.scores.queries import BASES

_HERE = Path(__file__).parent
_CREDITS = {
    "football-data": "football-data.co.uk",
    "fivethirtyeight": "FiveThirtyEight (CC BY 4.0)",
    "openfootball": "openfootball (CC0)",
    "api-football": "API-Football",
    "football-data.org": "football-data.org",
    "fbref": "FBref",
    "fpl": "Fantasy Premier League",
    "understat": "Understat",
    "statsbomb": "StatsBomb",
    "the-odds-api": "The Odds API",
}


@dataclass(frozen=True)
class SiteOptions:
    title: str
    forecasters: list[str]
    limit: int
    with_market: bool


def site_files(con: Connection, options: SiteOptions) -> Iterator[tuple[str, str]]:
    """The path and text of each file. The front page comes last, once all that it links to is there."""
    records, left_out = choose_records(con, options.forecasters, options.limit)
    read_parts(con, records, options.with_market)
    settled = [record for record in records if record.coverage["settled_n"]]
    hidden = scalar(
        con, "select count(distinct forecaster) from internal.forecaster_spellings where is_hidden"
    )
    competition_names = dict(con.execute("select competition, competition_name from competitions").fetchall())
    sources = con.execute("select distinct source from loads where not is_retracted").fetchall()
    templates = _templates(
        site=options,
        status=fetch(con, "from warehouse_status")[0],
        credits=[text for source, text in _CREDITS.items() if (source,) in sources],
        competition_names=competition_names,
        chart_data=lambda record: _chart_data(record, competition_names),
    )

    def page(name: str, template: str, **context: Any) -> tuple[str, str]:
        return name, templates.get_template(template).render(page=name, **context)

    yield "assets/vega.js", _vega()
    for path in sorted((_HERE / "static").iterdir()):
        yield f"assets/{path.name}", path.read_text(encoding="utf-8")

    for record in settled:
        yield from results.result_files(con, record)
    clubs = con.execute(
        "select home_team from matches union select away_team from matches order by 1"
    ).fetchall()
    yield page("results.html", "results.html", records=settled, clubs=clubs, columns=list(results.COLUMNS))

    upcoming = lists.upcoming(con, [record.forecaster for record in records])
    for name, rows in upcoming.pages.items():
        yield page(name, "upcoming.html", paged=upcoming, rows=rows)
    ledger = lists.ledger_lists(con, [record.forecaster for record in records])
    for paged in ledger:
        for name, rows in paged.pages.items():
            yield page(name, "list.html", paged=paged, rows=rows)
    yield page("ledger.html", "ledger.html", lists=ledger)
    for table in (tables := read_tables(con)):
        yield page(table.page, "table.html", table=table)
    yield page("tables.html", "tables.html", tables=tables)
    yield page("guide.html", "guide.html")

    for record in records:
        yield page(f"{record.slug}.html", "record.html", record=record)
    yield page("index.html", "index.html", records=records, left_out=left_out, hidden=hidden)


def _templates(**shared: Any) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "wording": wording,
        "bases": BASES,
        "min_market_matches": MIN_MARKET_MATCHES,
        **shared,
    }
    environment.filters |= {
        "number": wording.count,
        "score": wording.score,
        "gap": wording.gap,
        "percent": wording.percent,
        "cell": _cell,
        "chance": _chance,
    }
    return environment


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}"
    return wording.MISSING if value is None else value


def _chance(prob: float) -> str:
    """A simulation never proves that something is certain, or out of reach."""
    return "<1%" if prob < 0.005 else ">99%" if prob >= 0.995 else f"{prob:.0%}"


def _chart_data(record: Record, competition_names: dict[str, str]) -> dict[str, Any]:
    bin_columns = ("outcome", "bin", "n", "mean_prob", "observed_rate", "ci_low", "ci_high", "is_small")
    if record.parts["competition_gaps"]:
        rows = [row for row in record.parts["competition_gaps"] if not row["is_small"]]
        columns = {"value": "brier_diff", "low": "verdict_low", "high": "verdict_high", "n": "n"}
    else:
        rows = record.parts["competition_accuracies"]
        columns = {
            "value": "outcome_accuracy",
            "low": "outcome_ci_low",
            "high": "outcome_ci_high",
            "n": "outcome_n",
        }
    return {
        "calibration": [{column: row[column] for column in bin_columns} for row in record.parts["bins"]],
        "curve": gap_curve(record.parts["history"]),
        "is_gap": bool(record.parts["competition_gaps"]),
        "competitions": [
            {"name": competition_names[row["competition"]], **{key: row[c] for key, c in columns.items()}}
            for row in rows
        ],
    }


@cache
def _vega() -> str:
    """Vega, Vega-Lite and Vega-Embed in one script, kept out of the global scope."""
    notice = "/* Vega, Vega-Lite, Vega-Embed: BSD-3-Clause, University of Washington Interactive Data Lab */"
    snippet = "window.vegaEmbed = vegaEmbed;"
    return f'{notice}\n(() => {{"use strict";\n{vl_convert.javascript_bundle(snippet)}\n}})();\n'
