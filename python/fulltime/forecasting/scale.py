"""The scale that the models share, and betting prices read on it.

A match is an ordered probit: a standard normal centred on the `lead` is a home win above `width`, an away
win below `-width`, and a draw between. A lead of 1 is worth about 1.6 goals.
"""

import numpy as np
from scipy.special import gammaincinv, ndtr, ndtri

from fulltime.forecasting.history import HOME_MINUS_AWAY, Floats, Ints, Matches, known_or

GOALS_PER_LEAD = 1.6
EXPECTED_GOALS_PER_LEAD = 1.35
USUAL_WIDTH = 0.37
USUAL_TOTAL = 2.65
USUAL_HOME_LEAD = 0.2
LEAD_PER_TIER = 0.45
FLOOR = 0.002


def bounded(probs: Floats) -> Floats:
    """Probabilities that sum to 1 and keep clear of 0 and 1."""
    floored = np.maximum(probs, FLOOR)
    return floored / floored.sum(axis=1, keepdims=True)


def probabilities(lead: Floats, width: Floats | float) -> Floats:
    home, away = ndtr(lead - width), ndtr(-lead - width)
    return bounded(np.column_stack([home, 1 - home - away, away]))


def lead_of(probs: Floats) -> Floats:
    """Also reads inverse prices: a margin shifts both sides about equally on this scale, and cancels."""
    return (ndtri(probs[:, 0]) - ndtri(probs[:, -1])) / 2


def width_of(probs: Floats) -> Floats:
    return -(ndtri(probs[:, 0]) + ndtri(probs[:, 2])) / 2


def total_of(total_odds: Floats) -> Floats:
    """The Poisson mean that makes over 2.5 goals as likely as the prices say."""
    return gammaincinv(3, ndtr(lead_of(1 / total_odds))).clip(1, 6)


def price_gaps(odds: Floats, average_odds: Floats) -> tuple[Floats, Floats]:
    """How much more one set of prices favours the home side, and the draw, than the average. 0 if unknown."""
    gap = known_or(ndtri(1 / odds) - ndtri(1 / average_odds), 0)
    # A larger gap is a mistyped price or a thin exchange more often than it is an opinion.
    return (gap @ [0.5, 0, -0.5]).clip(-0.12, 0.12), (gap @ [-0.5, 1, -0.5]).clip(-0.12, 0.12)


def final_lead(matches: Matches) -> Floats:
    """The market's last word on each match, halfway to the sharp price. Known only after kickoff."""
    early = lead_of(matches.market) + price_gaps(matches.sharp_odds, matches.odds)[0] / 2
    closing = lead_of(matches.closing) + price_gaps(matches.sharp_closing_odds, matches.closing_odds)[0] / 2
    return known_or(closing, early)


def tier_levels(matches: Matches, competition: Ints, competitions: int) -> Floats:
    """Each competition's mean rating until promoted and relegated clubs have measured it."""
    levels = np.zeros(competitions)
    levels[competition] = -LEAD_PER_TIER * (matches.tier - 1)
    return levels


def margins(matches: Matches) -> dict[str, Floats]:
    """Each measure of play as the lead it suggests: its margin over what a lead of 1 brings on average."""
    return {
        "goals": matches.goals @ HOME_MINUS_AWAY / GOALS_PER_LEAD,
        "shots": (matches.shots @ HOME_MINUS_AWAY - 0.7) / 7.8,
        "chances": (matches.shots_on_target @ HOME_MINUS_AWAY - 0.1) / 3.6,
        "expected_goals": matches.expected_goals @ HOME_MINUS_AWAY / EXPECTED_GOALS_PER_LEAD,
        "corners": (matches.corners @ HOME_MINUS_AWAY - 0.3) / 3.3,
    }


def softened(surprise: Floats) -> Floats:
    """A rout says less than its margin, and a mistyped score should say little."""
    return 2.2 * np.tanh(surprise / 2.2)
