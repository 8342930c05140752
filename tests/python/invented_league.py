"""Invented seasons with known strengths, as the models' arrays or as a file to load."""

from dataclasses import fields
from datetime import date, timedelta

import numpy as np
from scipy.stats import skellam

from fulltime.forecasting.ghosts import joined
from fulltime.forecasting.history import Matches

FIRST_SATURDAY = (date(2027, 8, 7) - date(1970, 1, 1)).days
WIDTHS = {"market": 3, "closing": 3, "handicap": 0, "meetings": 0}
WIDTHS |= {"meeting_goal_difference": 0, "meeting_draw_rate": 0}
WIDTHS |= {f"{kind}odds": 3 for kind in ("", "sharp_", "best_", "retail_", "closing_", "sharp_closing_")}


def matches_of(day, clubs, goals, **known):
    """Matches with nothing known but what is given. `day` counts from the first Saturday."""
    day = FIRST_SATURDAY + np.asarray(day)
    blank = {
        field.name: np.full(
            (len(day), WIDTHS.get(field.name, 2)) if WIDTHS.get(field.name, 2) else len(day), np.nan
        )
        for field in fields(Matches)
    }
    whole = {"competition": 0, "country": -1, "area": -1, "tier": 1}
    blank |= {name: np.full(len(day), value) for name, value in whole.items()}
    blank |= {
        field.name: np.zeros(len(day), bool) for field in fields(Matches) if field.name.startswith("is_")
    }
    cutoff = day - np.array([2, 0, 1, 2, 3, 0, 1])[day % 7]
    given = {"day": day, "cutoff": cutoff, "season": (day - FIRST_SATURDAY) // 364}
    return Matches(**blank | given | {"clubs": np.asarray(clubs), "goals": np.asarray(goals, float)} | known)


def league(seasons=3, size=12, seed=0, odds=True, shots=True):
    """A double round robin a season, a round a week, spread over Saturday, Sunday and Monday."""
    random = np.random.RandomState(seed)
    day, clubs = [], []
    for season in range(seasons):
        for week in range(2 * (size - 1)):
            ring = [0, *np.roll(np.arange(1, size), week)]
            for game in range(size // 2):
                day.append(364 * season + 7 * week + game * 6 // size)
                clubs.append([ring[game], ring[-1 - game]][:: 1 if week % 2 else -1])
    clubs, strength = np.array(clubs), np.linspace(0.3, -0.3, size)
    rates = np.exp(strength[clubs] - strength[clubs[:, ::-1]] + [0.38, 0.12])
    goals = random.poisson(rates)
    truth = np.column_stack([skellam.sf(0, *rates.T), skellam.pmf(0, *rates.T), skellam.cdf(-1, *rates.T)])
    early = truth * random.lognormal(0, 0.12, truth.shape)
    early /= early.sum(axis=1, keepdims=True)
    known = (
        {"market": early, "odds": 0.95 / early, "closing": truth, "closing_odds": 0.95 / truth}
        if odds
        else {}
    )
    if shots:
        on_target = goals + random.poisson(2 * rates)
        known |= {"shots_on_target": on_target * 1.0, "shots": on_target + random.poisson(5 * rates) * 1.0}
    return matches_of(day, clubs, goals, **known)


def together(*parts):
    whole, _ = joined(*parts)
    return whole.take(np.argsort(whole.day, kind="stable"))


def iso(day):
    return str(date(1970, 1, 1) + timedelta(int(day)))


def results_csv(matches):
    """The plain layout, with kickoffs at 15:00 UTC. Club n is called `Club n`."""
    prices = [f"{kind}odds_{outcome}" for kind in ("", "closing_") for outcome in ("home", "draw", "away")]
    lines = [
        f"kickoff,competition,home_team,away_team,home_goals,away_goals,home_shots,away_shots,{','.join(prices)}"
    ]
    figures = np.column_stack([matches.goals, matches.shots, matches.odds, matches.closing_odds])
    for day, (home, away), row in zip(matches.day, matches.clubs, figures, strict=True):
        cells = ",".join("" if np.isnan(value) else f"{value:.4g}" for value in row)
        lines.append(f"{iso(day)}T15:00Z,Invented League,Club {home},Club {away},{cells}")
    return "\n".join(lines) + "\n"
