"""Figures and verdicts in words, the same in the terminal and in the report."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fulltime.database import Row
    from fulltime.scores.filters import Filters

UNLINKED = (
    "Nothing links the two sides: no chain of loaded matches joins them, so their ratings do not compare. "
    "Load results between their leagues, such as a cup's."
)
TABLE_RULES = "Points deductions and head-to-head rules are not applied."
SAMPLE_NOTICE = "These figures come from the synthetic sample. The clubs and results are fictional."
BASIS_MEANINGS = {
    "live": "Recorded in the ledger before kickoff, with every model version pooled.",
    "imported": "Not recorded in the ledger before kickoff, so the timing is unverified.",
    "backtest": "Made afterwards, from only what was known before each match.",
}
BENCHMARK_NAMES = {
    "market": "the betting market",
    "market_closing": "the closing odds",
    "base_rate": "the base rate",
}
MISSING = "-"


def count(value: int | None) -> str:
    return MISSING if value is None else f"{value:,}"


def score(value: float | None) -> str:
    return MISSING if value is None else f"{value:.4f}"


def gap(value: float | None) -> str:
    return MISSING if value is None else f"{value:+.4f}"


def percent(value: float | None) -> str:
    return MISSING if value is None else f"{value:.1%}"


def matches(n: int) -> str:
    return f"{n:,} match" + ("" if n == 1 else "es")


def interval(comparison: Row) -> str:
    """The interval that the verdict was read from."""
    if comparison["verdict_low"] is None:
        return MISSING
    return f"{gap(comparison['verdict_low'])} to {gap(comparison['verdict_high'])}"


def population(filters: Filters) -> str:
    parts = [
        " and ".join(filters.competitions) or "all competitions",
        f"season {' and '.join(filters.seasons)}" if filters.seasons else "all seasons",
        filters.first and f"from {filters.first}",
        filters.last and f"to {filters.last}",
    ]
    return ", ".join(part for part in parts if part)


def verdict(comparison: Row, name: str, rival: str) -> str:
    if comparison["is_small"]:
        return f"It is too early to tell {name} from {rival}."
    if comparison["verdict"] == "undecided":
        return f"There is no clear difference so far between {name} and {rival}."
    return f"{name} has been {comparison['verdict']} than {rival}."


def evidence(comparison: Row) -> str:
    """The population, the gap and its interval."""
    text = (
        f"On the {matches(comparison['n'])} they share, from {comparison['first_date']} to "
        f"{comparison['last_date']}, the Brier scores are {score(comparison['brier'])} and "
        f"{score(comparison['rival_brier'])} (lower is better). The gap is {gap(comparison['brier_diff'])}"
    )
    if comparison["is_small"]:
        return f"{text}, but a verdict needs at least 20 match days and this has {comparison['match_days']}."
    kind = "anytime-valid interval" if comparison["is_sequential"] else "interval"
    return f"{text}, with a 95% {kind} of {interval(comparison)}."


def restated(n: int) -> str:
    return f"{n:,} live forecast{' was' if n == 1 else 's were'} restated"


def restated_notice(n: int) -> str:
    return f"{restated(n)}. `restatements` has each change, and the report shows them."


def first_verdict(comparison: Row) -> str:
    return (
        f"As first settled, the gap was {gap(comparison['brier_diff'])} on {matches(comparison['n'])}, "
        f"and the verdict {comparison['verdict']}."
    )


def provenance(counts: Row) -> list[str]:
    """A sentence for each kind of doubt about what a figure rests on."""
    doubts = {
        "own_result_n": "Results that come from the owner's own files alone",
        "own_price_n": "Prices that come from the owner's own files alone",
        "uncertain_n": "Scores that may include extra time",
    }
    return [f"{doubt}: {counts[name]:,}." for name, doubt in doubts.items() if counts.get(name)]
