"""The base models' word on matches that no league's pool holds: cup ties, and those of national teams."""

from dataclasses import replace

import numpy as np

from fulltime.forecasting import dixon_coles, elo, openness, scale
from fulltime.forecasting.features import Feature, Features, opinion
from fulltime.forecasting.history import HOME_MINUS_AWAY, Arrivals, Flags, Floats, Matches, Past, known_or
from fulltime.forecasting.opinions import Signals, base_rate, recent_share
from fulltime.forecasting.score_matrix import USUAL_RHO, outcome_probabilities, rates_for, score_matrix
from fulltime.forecasting.world import World

# A unit of log goal rate, in attack or in defence, is about this much lead.
LEAD_PER_LOG_RATE = 0.85


def cup_signals(matches: Matches, rated: World, wanted: Flags, at_home: dict[str, Floats]) -> Signals:
    """`at_home` has both clubs' ratings in their leagues, for the wanted rows; NaN for a club with none.

    `elo` and `dixon_coles` keep their own view of a club within its league, and take the leagues' levels from
    the world's filter.
    """
    attack, defence = known_or(at_home["attack"], 0), known_or(at_home["defence"], 0)
    elo_gap = known_or(at_home["elo_strength"] - at_home["strength"], 0)
    goal_gap = known_or(LEAD_PER_LOG_RATE * (attack + defence) - at_home["strength"], 0)
    signals = _from_the_filter(matches, rated, wanted, "cups", 0.8 * (attack - defence).sum(axis=1))
    lead = rated.lead[wanted]
    goal_probs = scale.probabilities(lead + goal_gap @ HOME_MINUS_AWAY, signals.width)
    signals = replace(
        signals,
        elo=scale.probabilities(lead + elo_gap @ HOME_MINUS_AWAY, signals.width),
        elo_rating=signals.strength + elo_gap,
        attack=at_home["attack"],
        defence=at_home["defence"],
        depth=np.where(np.isnan(at_home["strength"]).any(axis=1), signals.depth, 0.5 + signals.depth / 2),
    )
    return _with_goal_model(signals, rates_for(goal_probs, signals.total), signals.rho, "cups")


def national_signals(matches: Matches, rated: World, wanted: Flags) -> Signals:
    """To `elo` and `dixon_coles`, every tournament is one division and a team never leaves it."""
    signals = _from_the_filter(matches, rated, wanted, "nations", 0)
    as_one = replace(matches, competition=np.zeros_like(matches.competition), tier=np.ones_like(matches.tier))
    is_unseen = matches.by_club.total() == 0
    never, established = np.zeros_like(is_unseen), (matches.day - matches.day[0] > 730)[:, None]
    arrival = Arrivals(never * 0.0, never + np.inf, is_unseen, never, is_unseen, is_unseen & established)
    on_goals = elo.elo(as_one, arrival, scale.margins(matches)["goals"], elo.NATIONAL_STEP)
    goal_model = dixon_coles.dixon_coles(as_one, arrival, wanted, dixon_coles.NATIONS)
    signals = replace(
        signals,
        elo=scale.probabilities(on_goals.lead[wanted], signals.width),
        elo_rating=on_goals.ratings[wanted],
        attack=goal_model.attack,
        defence=goal_model.defence,
    )
    return _with_goal_model(signals, goal_model.rates, goal_model.rho, "nations")


def _from_the_filter(
    matches: Matches, rated: World, wanted: Flags, family: str, league_openness: Floats | float
) -> Signals:
    club, mismatch = matches.by_club, rated.lead**2
    excess = matches.goals.sum(axis=1).clip(0, 7) - scale.USUAL_TOTAL - openness.GOALS_PER_MISMATCH * mismatch
    open_play = 0.8 * club.mean(excess[:, None], 30).sum(axis=1)[wanted] + league_openness
    width = (
        scale.USUAL_WIDTH
        + openness.WIDTH_PER_GOAL * open_play
        + openness.WIDTH_PER_MISMATCH * mismatch[wanted]
    )
    filtered = scale.probabilities(rated.lead[wanted], width := width.clip(0.15, 0.7))
    total = (scale.USUAL_TOTAL + open_play + openness.GOALS_PER_MISMATCH * mismatch[wanted]).clip(1, 7)
    inputs = {key: values[wanted] for key, values in _features(matches, rated, club, family).items()}
    ratings, unknown = rated.ratings[wanted], np.full((wanted.sum(), 2), np.nan)
    return Signals(
        features=inputs | {Feature(family, "total", "draw"): open_play},
        filtered=filtered,
        home_lead=rated.home_lead[wanted],
        width=width,
        total=total,
        base_rate=base_rate(matches)[wanted],
        elo=filtered,
        dixon_coles=filtered,
        rates=unknown,
        rho=np.full(len(total), USUAL_RHO),
        strength=ratings,
        form=np.zeros_like(ratings),
        trend=unknown,
        variance=unknown,
        elo_rating=ratings,
        elo_strength=unknown,
        shots_rating=unknown,
        attack=unknown,
        defence=unknown,
        depth=club.mean(np.ones((len(matches), 1)), 10).min(axis=1)[wanted],
        priced_share=recent_share(club, scale.final_lead(matches))[wanted],
        shots_share=recent_share(club, matches.expected_goals[:, 0])[wanted],
    )


def _features(matches: Matches, rated: World, club: Past, family: str) -> Features:
    lead, at_home = rated.lead, ~matches.is_neutral * 1.0
    level = rated.ratings.mean(axis=1)
    level = level - Past(matches, np.zeros(len(matches), np.int64)).mean(level, 500)
    surprise = np.tanh(rated.surprise)[:, None] * HOME_MINUS_AWAY
    return {
        Feature(family, "home", is_opinion=True): at_home,
        Feature(family, "lead", is_opinion=True): lead,
        Feature(family, "lead_squared"): lead * np.abs(lead),
        Feature(family, "friendly_lead", is_opinion=True): lead * matches.is_friendly,
        Feature(family, "friendly_home"): at_home * matches.is_friendly,
        Feature(family, "level_home", is_opinion=True): at_home * level,
        Feature(family, "level_lead", is_opinion=True): lead * level,
        Feature(family, "form_3"): club.mean(surprise, 3) @ HOME_MINUS_AWAY,
        Feature(family, "form_20"): club.mean(surprise, 20) @ HOME_MINUS_AWAY,
        Feature(family, "opponents"): club.mean(rated.ratings[:, ::-1], 20) @ HOME_MINUS_AWAY,
        Feature(family, "draw", "draw", is_opinion=True): np.ones(len(lead)),
        Feature(family, "friendly_draw", "draw", is_opinion=True): matches.is_friendly * 1.0,
        Feature(family, "mismatch", "draw"): lead**2,
    }


def _with_goal_model(signals: Signals, rates: Floats, rho: Floats, family: str) -> Signals:
    probs = scale.bounded(outcome_probabilities(score_matrix(rates, rho)))
    inputs = opinion(family, probs, signals.filtered, name="dixon_coles_")
    inputs[Feature(family, "elo_lead", is_opinion=True)] = scale.lead_of(signals.elo) - scale.lead_of(
        signals.filtered
    )
    return replace(signals, features=signals.features | inputs, dixon_coles=probs, rates=rates, rho=rho)
