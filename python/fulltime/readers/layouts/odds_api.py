"""The Odds API's /odds and /scores. Times are UTC. It does not say whether a score includes extra time."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fulltime.readers import ReadOptions
from fulltime.readers.cells import Cells, Columns, Layout, Rows
from fulltime.readers.grid import Grid, cell_text, is_object_list
from fulltime.readers.layouts import published
from fulltime.readers.plain.prices import books, objects
from fulltime.readers.rows import MARKETS, SIDES
from fulltime.readers.values.numbers import is_valid_book
from fulltime.readers.values.text import as_mask, has_value, matches
from fulltime.readers.values.times import stamps

_NAMES = published.names(
    kickoff="commence_time",
    competition="sport_title",
    sport="sport_key",
    side_team="{side}_team",
    bookmakers="bookmakers",
    completed="completed",
    scores="scores",
)
_SHARP = "pinnacle"


def recognise(grid: Grid, options: ReadOptions) -> Layout | None:
    found = published.positions(grid, _NAMES, options)
    if not found.keys() >= published.MATCH or found.keys().isdisjoint(("bookmakers", "scores")):
        return None
    name = "The Odds API " + ("odds" if "bookmakers" in found else "scores")
    return published.layout("the-odds-api", name, convert, grid, options, found)


def convert(cells: Cells) -> list[Rows]:
    sport = cells.label("sport")
    cells.reject(has_value(sport) & ~matches(sport, "^soccer"), "sport", "is not football")
    clubs = [cells.name(f"{side}_team").to_pylist() for side in SIDES]
    scored = [{score.get("name"): score.get("score") for score in row} for row in objects(cells, "scores")]
    for side, names in zip(SIDES, clubs, strict=True):
        goals = map(dict.get, scored, names, strict=True)
        cells.put(f"{side}_goals", pa.array(map(cell_text, goals), pa.string()))
    is_over = as_mask(published.flag(cells, "completed"))
    # A match that was called off is completed too, with no score.
    cells.put("status", pc.if_else(is_over, pa.scalar(None, pa.string()), "in play"))
    match = published.match(cells, "UTC")
    prices = _prices(cells, clubs, match["kickoff_at"]) if "bookmakers" in cells.names else {}
    return published.rows(cells, match, prices, may_run_over=published.is_cup(match["competition"]))


def _prices(cells: Cells, clubs: list[list[str]], kickoff_at: Any) -> Columns:
    offers = _offers(cells, kickoff_at)
    columns: Columns = {}
    for market, keys, bookmaker in (
        ("odds", ("h2h", "h2h_3_way"), None),
        ("sharp_odds", ("h2h", "h2h_3_way"), _SHARP),
        ("totals", ("totals",), None),
    ):
        rows: list[list[list[Any]]] = [[] for _ in range(cells.size)]
        for row, name, kind, prices in offers:
            wanted = ("Over", "Under") if market == "totals" else (clubs[0][row], "Draw", clubs[1][row])
            if kind in keys and bookmaker in (None, name) and prices.keys() >= set(wanted):
                rows[row].append([prices[outcome] for outcome in wanted])
        given = books(cells, rows, len(MARKETS[market]))
        columns.update(zip(MARKETS[market], cells.mean_prices(list(given)), strict=True))
        if market == "odds":
            best = np.fmax.reduce(given)
            columns.update(
                zip(MARKETS["best_odds"], np.where(is_valid_book(best), best, np.nan), strict=True)
            )
    return columns


def _offers(cells: Cells, kickoff_at: Any) -> list[tuple[int, str, str, dict[str, Any]]]:
    """The row, bookmaker, kind and prices of each market, for the matches that had not kicked off."""
    offers, updates = [], []
    for row, bookmakers in enumerate(objects(cells, "bookmakers")):
        for book in bookmakers:
            for market in _items(book, "markets"):
                outcomes = (o for o in _items(market, "outcomes") if o.get("point") in (None, 2.5))
                prices = {str(outcome.get("name")): outcome.get("price") for outcome in outcomes}
                offers.append((row, str(book.get("key")), str(market.get("key")), prices))
                updates.append(cell_text(market.get("last_update") or book.get("last_update")))
    rows = np.array([row for row, *_ in offers], np.int64)
    is_running = np.isin(
        np.arange(cells.size), rows[stamps(pa.array(updates, pa.string()), "ymd").local >= kickoff_at[rows]]
    )
    cells.note(is_running, "prices taken after kickoff")
    return [offer for offer in offers if not is_running[offer[0]]]


def _items(outer: dict[str, Any], name: str) -> list[dict[str, Any]]:
    return outer[name] if is_object_list(outer.get(name)) else []
