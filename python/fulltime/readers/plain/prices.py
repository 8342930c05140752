"""The odds in a plain table: in columns of their own, or as a list of bookmakers in one cell."""

import json
from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa

from fulltime.readers.cells import Cells, Columns
from fulltime.readers.grid import cell_text, is_object_list
from fulltime.readers.headers import WINS, usual_meaning
from fulltime.readers.rows import HANDICAP_LINES, MARKETS
from fulltime.readers.values.numbers import Floats, decimal_odds, from_american, is_valid_book
from fulltime.readers.words import key


def markets(cells: Cells) -> Columns:
    columns = {name: cells.number(name) for name in HANDICAP_LINES if name in cells.names}
    prices = {
        market: cells.prices(names) for market, names in MARKETS.items() if not cells.names.isdisjoint(names)
    }
    # As in football-data's files, single bookmakers stand in for a missing average.
    single = [prices[market] for market in ("retail_odds", "sharp_odds") if market in prices]
    if "bookmakers" in cells.names:
        single += list(
            books(cells, [list(map(_three_prices, row)) for row in objects(cells, "bookmakers")], 3)
        )
    if single and "odds" not in prices:
        prices["odds"] = cells.mean_prices(single)
    for market, values in prices.items():
        columns.update(zip(MARKETS[market], values, strict=True))
    return columns


def objects(cells: Cells, name: str) -> list[list[dict[str, Any]]]:
    """A column whose cells are lists of JSON objects."""
    found, is_unreadable = [], np.zeros(cells.size, bool)
    for row, text in enumerate(cells.label(name).to_pylist()):
        try:
            value = json.loads(text or "[]")
        except ValueError, RecursionError:
            value = None
        is_unreadable[row] = value != [] and not is_object_list(value)
        found.append([] if is_unreadable[row] else value)
    cells.reject(is_unreadable, name, "is not a JSON list of objects")
    return found


def books(cells: Cells, rows: list[list[list[Any]]], outcomes: int) -> Floats:
    """From each row's bookmakers' prices as written, to decimal odds: bookmakers by outcomes by rows."""
    places = [(book, row) for row, given in enumerate(rows) for book in range(len(given))]
    written = pa.array([cell_text(price) for given in rows for book in given for price in book], pa.string())
    prices = from_american(decimal_odds(written)[0].reshape(-1, outcomes).T)
    is_valid = is_valid_book(prices)
    book, row = np.array(places, np.int64).reshape(-1, 2).T
    cells.note(np.isin(np.arange(cells.size), row[~is_valid]), "invalid prices")
    found = np.full((book.max(initial=0) + 1, outcomes, cells.size), np.nan)
    found[book[is_valid], :, row[is_valid]] = prices.T[is_valid]
    return found


def _three_prices(book: dict[str, Any]) -> list[Any]:
    def price(ours: str, bare: Iterable[str]) -> Any:
        names = (name for name in book if key(name) in bare or (usual_meaning(name) or ("",))[0] == ours)
        return next(map(book.get, names), None)

    return list(map(price, MARKETS["odds"], WINS, strict=True))
