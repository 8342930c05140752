"""Everything the site says about each record, which is one forecaster on one basis."""

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass, field

from duckdb import DuckDBPyConnection as Connection

from fulltime.database import Row, fetch, first_column
from fulltime.errors import UserError
from fulltime.names.forecasters import current_name
from fulltime.scores import first_settled
from fulltime.scores.filters import Filters
from fulltime.scores.queries import BASES, BENCHMARKS, MARKETS

# A mean over fewer matches than this would give away the bookmakers' view of single ones.
MIN_MARKET_MATCHES = 10
CURVE_POINTS = 250
_MODELS = ("meta", "meta_blind", "dixon_coles", "elo", "base_rate")

_OVERALL = "scope = 'overall'"
_HIDES_PRICES = f"(rival = 'base_rate' or n >= {MIN_MARKET_MATCHES})"
# Each part of a record's page: the mart, the rows wanted and their order.
_PARTS = {
    "brier": ("brier_scores", _OVERALL, "basis"),
    "accuracy": ("accuracy_rates", _OVERALL, "basis"),
    "comparisons": ("head_to_head", f"{_OVERALL} and {_HIDES_PRICES}", "n desc, rival_basis"),
    "competition_briers": ("brier_scores", "scope = 'competition'", "competition"),
    "competition_accuracies": ("accuracy_rates", "scope = 'competition'", "competition"),
    "bins": ("calibration_bins", _OVERALL, "outcome, bin"),
    "decomposition": ("brier_decomposition", _OVERALL, "list_position(['home', 'draw', 'away'], outcome)"),
    "confidence": ("confidence_bands", "true", "confidence_from"),
    "lead_times": ("lead_time_scores", "true", "from_hours"),
    "versions": ("model_version_scores", "true", "first_date, model_version"),
    "surprises": ("biggest_surprises", "true", "surprise_rank"),
}


@dataclass
class Record:
    forecaster: str
    basis: str
    coverage: Row
    parts: dict[str, list[Row]] = field(default_factory=lambda: defaultdict(list))
    # Where it was restated, its scores as first settled: overall under None, and by competition.
    first_scores: dict[str | None, Row] = field(default_factory=dict)
    # Likewise its comparisons, by competition, rival and the rival's basis.
    first_gaps: dict[tuple[str | None, str, str], Row] = field(default_factory=dict)

    def first_gap(self, comparison: Row) -> Row | None:
        return self.first_gaps.get(
            (comparison["competition"], comparison["rival"], comparison["rival_basis"])
        )

    @property
    def has_history(self) -> bool:
        return bool(self.coverage["settled_n"] or self.coverage["restated_n"])

    @property
    def slug(self) -> str:
        """A file name that any text gives, and that differs even where file names ignore case."""
        readable = re.sub(r"[^a-z0-9]+", "-", self.forecaster.lower())[:40].strip("-")
        digest = hashlib.sha256(self.forecaster.encode()).hexdigest()[:8]
        return "-".join(filter(None, (readable, self.basis, digest)))

    @property
    def benchmark(self) -> Row | None:
        """The comparison that the verdict comes from: the most telling one with enough matches."""
        comparisons = self.parts["comparisons"]
        return min(
            comparisons, key=lambda row: (row["is_small"], BENCHMARKS.index(row["rival"])), default=None
        )

    def competitions(self, names: dict[str, str]) -> list[Row]:
        gaps = {row["competition"]: row for row in self.parts["competition_gaps"]}
        scores = zip(self.parts["competition_briers"], self.parts["competition_accuracies"], strict=True)
        rows = [{**brier, **accuracy, "gap": gaps.get(brier["competition"])} for brier, accuracy in scores]
        return sorted(rows, key=lambda row: names[row["competition"]])


def choose_records(con: Connection, names: list[str], limit: int) -> tuple[list[Record], int]:
    """The records to publish, the headline first, and how many forecasters the limit left out.

    The order never looks at a score: that would headline whoever was luckiest.
    """
    query = """
        select coverage.*, merged_names from forecast_coverage as coverage
        left join forecasters using (forecaster)
        -- A model that was trained on someone's forecasts bears their name.
        anti join (from internal.forecaster_spellings where is_hidden) as hidden
            on coverage.forecaster in (hidden.spelling, 'meta+' || hidden.spelling)
    """
    stored = [Record(row["forecaster"], row["basis"], row) for row in fetch(con, query)]
    names = [current_name(con, name) for name in names]
    for name in set(names) - {record.forecaster for record in stored}:
        raise UserError(
            f"No forecasts by {name!r} are stored, or they are hidden. See `fulltime forecasters`."
        )

    def precedence(record: Record) -> tuple[object, ...]:
        return (
            not record.has_history,
            record.basis == "backtest",
            names.index(record.forecaster) if names else 0,
            BASES.index(record.basis),
            _MODELS.index(record.forecaster) if record.forecaster in _MODELS else -1,
            -record.coverage["stored_n"],
            record.forecaster,
        )

    records = sorted((record for record in stored if not names or record.forecaster in names), key=precedence)
    forecasters = list(dict.fromkeys(record.forecaster for record in records))
    kept = set(forecasters[:limit])
    return [record for record in records if record.forecaster in kept], len(forecasters) - len(kept)


def read_parts(con: Connection, records: list[Record], with_market: bool) -> None:
    for part, source in _PARTS.items():
        _read(con, records, part, *source)
    if not with_market:
        for record in records:
            record.parts["comparisons"] = [
                r for r in record.parts["comparisons"] if r["rival"] not in MARKETS
            ]

    by_benchmark = defaultdict(list)
    for record in records:
        if record.benchmark:
            by_benchmark[record.benchmark["rival"], record.benchmark["rival_basis"]].append(record)
    for (rival, rival_basis), group in by_benchmark.items():
        against = f"rival = '{rival}' and rival_basis = '{rival_basis}'"
        by_competition = f"{against} and scope = 'competition' and {_HIDES_PRICES}"
        _read(con, group, "competition_gaps", "head_to_head", by_competition, "competition")
        _read(con, group, "history", "gap_history", against, "match_date")
        live = [record for record in group if record.basis == "live"]
        if live:
            _read(con, live, "drift", "(select 'live' as basis, * from drift)", against, "match_date")
    _read_first_settled(con, [record for record in records if record.coverage["restated_n"]], with_market)


def _read_first_settled(con: Connection, records: list[Record], with_market: bool) -> None:
    by_name = {record.forecaster: record for record in records}
    query = "select distinct competition from restatements where list_contains(?::text[], forecaster)"
    competitions = first_column(con, query, [list(by_name)])
    for competition in {None, *competitions} if records else ():
        filters = Filters([competition] if competition else ())
        for name, row in first_settled.scores(con, list(by_name), filters).items():
            by_name[name].first_scores[competition] = row
        for rival in (name for name in BENCHMARKS if with_market or name not in MARKETS):
            for (name, basis, *against), row in first_settled.comparisons(
                con, list(by_name), rival, filters
            ).items():
                if basis == "live" and (rival not in MARKETS or row["n"] >= MIN_MARKET_MATCHES):
                    by_name[name].first_gaps[competition, rival, against[1]] = row


def gap_curve(history: list[Row]) -> list[Row]:
    """A few hundred of the days, far enough apart that no step shows a single match."""
    total = history[-1]["cumulative_n"] if history else 0
    step = max(MIN_MARKET_MATCHES, total // CURVE_POINTS)
    points, shown = [], 0
    for day in history:
        if shown + step <= day["cumulative_n"] <= total - step or day is history[-1]:
            shown = day["cumulative_n"]
            points.append({"date": day["match_date"].isoformat(), "n": shown, "gap": day["cumulative_gap"]})
    return points


def _read(con: Connection, records: list[Record], part: str, mart: str, where: str, order: str) -> None:
    by_key = {(record.forecaster, record.basis): record for record in records}
    query = f"from {mart} where list_contains($names::text[], forecaster) and {where} order by {order}"
    for row in fetch(con, query, names=[record.forecaster for record in records]):
        if record := by_key.get((row["forecaster"], row["basis"])):
            record.parts[part].append(row)
