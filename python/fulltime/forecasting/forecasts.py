"""From each forecaster's probabilities to its scorelines and confidence."""

from dataclasses import dataclass

import numpy as np

from fulltime.forecasting import scale
from fulltime.forecasting.history import Floats, Ints, Matches, known_or
from fulltime.forecasting.opinions import Signals
from fulltime.forecasting.score_matrix import USUAL_RHO, agreeing_with, likeliest_score, rates_for

CHUNK = 2000


@dataclass(frozen=True)
class Forecasts:
    """One forecaster's forecasts for some rows. Only models of goals have `rates` and `confidence`."""

    rows: Ints
    probs: Floats
    rates: Floats | None = None
    rho: Floats | None = None
    confidence: Floats | None = None

    def matrix(self, part: slice = slice(None)) -> Floats:
        assert self.rates is not None
        return agreeing_with(
            self.probs[part], self.rates[part], USUAL_RHO if self.rho is None else self.rho[part]
        )

    def picks(self) -> Ints:
        parts = (slice(start, start + CHUNK) for start in range(0, max(len(self.rows), 1), CHUNK))
        return np.concatenate([likeliest_score(self.matrix(part)) for part in parts])


def confidence(signals: Signals, quality: Floats | float, market: Floats | None = None) -> Floats:
    """0 to 100: the inputs' quality, times the depth of both clubs' history, times the models' agreement."""
    opinions = [signals.filtered, signals.elo, signals.dixon_coles]
    if market is not None:
        opinions.append(known_or(market, signals.filtered))
    spread = np.std([scale.lead_of(probs) for probs in opinions], axis=0)
    return (100 * quality * (0.2 + 0.8 * signals.depth) * np.exp(-((spread / 0.25) ** 2))).round()


def complete(
    matches: Matches, signals: Signals, learned: dict[str, tuple[Ints, Floats]]
) -> dict[str, Forecasts]:
    """Every built-in forecaster's forecasts, given the meta-learners' (rows, probabilities)."""
    everything = np.arange(len(matches))
    goals_only = 0.5
    blind = goals_only + 0.2 * signals.priced_share + 0.1 * signals.shots_share
    with_odds = confidence(signals, blind + 0.2 * ~np.isnan(matches.market[:, 0]), matches.market)
    priced_total = known_or(scale.total_of(matches.total_odds), signals.total)
    forecasts = {
        "base_rate": Forecasts(everything, signals.base_rate),
        "elo": Forecasts(everything, signals.elo),
        "dixon_coles": Forecasts(
            everything, signals.dixon_coles, signals.rates, signals.rho, confidence(signals, goals_only)
        ),
    }
    for name, (rows, probs) in learned.items():
        is_blind = name == "meta_blind"
        total, trust = (signals.total, confidence(signals, blind)) if is_blind else (priced_total, with_odds)
        forecasts[name] = Forecasts(rows, probs, rates_for(probs, total[rows]), confidence=trust[rows])
    return forecasts
