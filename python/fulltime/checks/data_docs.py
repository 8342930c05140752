"""Great Expectations' Data Docs for one load, made safe to open: no network or scripts, and names as text."""

import html
import re
from collections.abc import Sequence
from typing import Any

from fulltime.checks.validator import Json

# As rendered, the pages take their scripts and styles from other hosts.
_REMOTE = re.compile(r"<script\b.*?</script>|<link\b[^>]*>|<img\b[^>]*>|<style\b.*?</style>", re.DOTALL)
_HEAD = """<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
  body { font: 15px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
  table { border-collapse: collapse; margin: 0.5rem 0; }
  td, th { border-top: 1px solid #ccc; padding: 0.3rem 0.8rem; text-align: left; vertical-align: top; }
  nav, footer, .modal, .col-lg-2, .collapse, a[data-toggle] { display: none; }
  a { color: inherit; text-decoration: none; pointer-events: none; }
  li a { text-decoration: underline; pointer-events: auto; }
  h5, h6 { font-size: 1.1rem; margin: 1.5rem 0 0; }
  .badge { font-family: monospace; }
  .fa-check-circle::before { content: "\\2713"; color: green; }
  .fa-times::before { content: "\\2717"; color: firebrick; }
</style>"""


def pages(reports: Sequence[Json]) -> list[tuple[str, str]]:
    """The path and text of a page for each suite's report on each batch, and of an index."""
    from great_expectations.core import ExpectationSuiteValidationResultSchema
    from great_expectations.render.renderer import ValidationResultsPageRenderer
    from great_expectations.render.view import DefaultJinjaPageView

    files, links = [], []
    for number, report in enumerate(reports, 1):
        results = [_for_display(result) for result in report["results"]]
        loaded = ExpectationSuiteValidationResultSchema().load(report | {"results": results})
        page = DefaultJinjaPageView().render(ValidationResultsPageRenderer().render(loaded))
        files.append((f"validations/{number}.html", _REMOTE.sub("", page).replace("<head>", _HEAD, 1)))
        counts = "{successful_expectations} of {evaluated_expectations} met".format(**report["statistics"])
        links.append(
            f'<li><a href="validations/{number}.html">{html.escape(report["suite_name"])}</a>: {counts}</li>'
        )
    title = "<title>Data Docs</title></head><h1>What Great Expectations checked</h1>"
    return [*files, ("index.html", f"<!doctype html>{_HEAD}{title}<ol>{''.join(links)}</ol>\n")]


def _for_display(result: Json) -> Json:
    """A description is the reason for refusing a row, which would read oddly beside a tick."""
    expectation = result["expectation_config"] | {"description": None}
    return result | {"expectation_config": expectation, "result": _escaped(result["result"])}


def _escaped(value: Any) -> Any:
    """The renderer puts the values that it found into the page as they are."""
    if isinstance(value, dict):
        return {key: _escaped(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_escaped(item) for item in value]
    if isinstance(value, float):
        return float(value)  # It cannot print NumPy's.
    return html.escape(value) if isinstance(value, str) else value
