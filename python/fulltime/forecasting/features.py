"""The meta-learner's inputs. Each is near 0 when it has nothing to say, and counts as 0 if unknown."""

from typing import Literal, NamedTuple

import numpy as np

from fulltime.forecasting import scale
from fulltime.forecasting.history import HOME_MINUS_AWAY, Arrivals, Floats, Matches, Past, known_or
from fulltime.forecasting.stakes import Stakes
from fulltime.forecasting.strength import Strength


class Feature(NamedTuple):
    family: str
    name: str
    # "lead" moves home against away, "draw" moves the draw, and only the trees read "context".
    moves: Literal["lead", "draw", "context"] = "lead"
    # Another model's opinion may deserve a large weight; the rest are small corrections.
    is_opinion: bool = False

    @property
    def label(self) -> str:
        return f"{self.family}.{self.name}"


Features = dict[Feature, Floats]


def opinion(
    family: str, probs: Floats, against: Floats, weight: Floats | float = 1, name: str = ""
) -> Features:
    """How one forecast differs from another."""
    lead, width = (
        scale.lead_of(probs) - scale.lead_of(against),
        scale.width_of(probs) - scale.width_of(against),
    )
    return {
        Feature(family, f"{name}lead", "lead", is_opinion=True): weight * lead,
        Feature(family, f"{name}width", "draw", is_opinion=True): weight * width,
    }


def rating_features(
    strength: Strength, width: Floats, total: Floats, arrival: Arrivals, at_home: Floats
) -> Features:
    lead, is_early = strength.lead, np.exp(-arrival.season_matches.mean(axis=1) / 3)
    is_new = arrival.is_moved | arrival.is_newcomer
    return {
        Feature("ratings", "home"): at_home,
        Feature("ratings", "lead", is_opinion=True): lead,
        Feature("ratings", "lead_squared"): lead * np.abs(lead),
        Feature("ratings", "form"): strength.form @ HOME_MINUS_AWAY,
        Feature("ratings", "quality"): strength.ratings.sum(axis=1) * at_home,
        Feature("ratings", "early_lead"): lead * is_early,
        Feature("ratings", "early_home"): is_early * at_home,
        Feature("ratings", "new_to_division"): is_new @ HOME_MINUS_AWAY,
        Feature("ratings", "draw", "draw"): np.ones(len(lead)),
        Feature("ratings", "width", "draw"): width - scale.USUAL_WIDTH,
        Feature("ratings", "total", "draw"): total - scale.USUAL_TOTAL,
        Feature("ratings", "mismatch", "draw"): lead**2,
        Feature("ratings", "draw_lead", "draw"): lead * at_home,
    }


def surprise_features(matches: Matches, lead: Floats, width: Floats) -> Features:
    """Recent play against what its odds expected, and where those odds parted from the ratings."""
    priced, margins = scale.final_lead(matches), scale.margins(matches)
    expected = scale.probabilities(priced, width)
    surprise = matches.outcomes - expected
    club, division = matches.by_club, Past(matches, matches.competition)
    meetings = Past(matches, matches.clubs[:, 0] * (matches.clubs.max() + 1) + matches.clubs[:, 1])
    goals, repricing = scale.softened(margins["goals"] - priced), priced - lead
    series = {
        ("form", "goals"): (goals, (3, 20)),
        ("form", "points"): (surprise @ [1, 0, -1], (3, 20)),
        ("shots", "shots"): (scale.softened(margins["shots"] - priced), (0.5, 3, 20)),
        ("shots", "chances"): (scale.softened(margins["chances"] - priced), (3, 20)),
        ("expected_goals", "margin"): (
            scale.softened(margins["expected_goals"] - known_or(priced, lead)),
            (0.5, 3, 20),
        ),
        ("shots", "corners"): (scale.softened(margins["corners"] - priced), (3, 20)),
        ("earlier_odds", "repricing"): (repricing, (0.5, 3, 20)),
        ("earlier_odds", "drift"): (scale.lead_of(matches.closing) - scale.lead_of(matches.market), (0.5, 8)),
    }
    features = {
        Feature(family, f"{name}_{life}"): club.mean(values[:, None] * HOME_MINUS_AWAY, life)
        @ HOME_MINUS_AWAY
        for (family, name), (values, half_lives) in series.items()
        for life in half_lives
    }
    at_home = ~matches.is_neutral
    return features | {
        Feature("venue", "club_priced"): club.mean(repricing[:, None], 25).sum(axis=1) * at_home,
        Feature("venue", "club_goals"): club.mean(goals[:, None], 60).sum(axis=1) * at_home,
        # Derbies and long journeys show as the market pricing this fixture oddly, year after year.
        Feature("venue", "fixture_priced"): meetings.mean(repricing, 3) * at_home,
        Feature("division", "favourites"): division.mean(goals * priced, 1500) * lead,
        Feature("division", "draws", "draw"): division.mean(surprise[:, 1], 1500),
        Feature("form", "draws", "draw"): club.mean(surprise[:, 1:2], 60).sum(axis=1),
    }


def table_features(stakes: Stakes, lead: Floats, at_home: Floats) -> Features:
    return {
        Feature("table", "motivation"): stakes.motivation @ HOME_MINUS_AWAY,
        Feature("table", "relegation"): stakes.nearness[:, :, -3:].max(axis=2) @ HOME_MINUS_AWAY,
        Feature("table", "late_lead"): stakes.lateness * lead,
        Feature("table", "late_home"): stakes.lateness * at_home,
        Feature("table", "late_draw", "draw"): stakes.lateness,
        Feature("table", "either_cares", "draw"): stakes.motivation.max(axis=1),
        Feature("table", "both_care", "draw"): stakes.motivation.min(axis=1),
        Feature("table", "home_motivation", "context"): stakes.motivation[:, 0],
        Feature("table", "away_motivation", "context"): stakes.motivation[:, 1],
    }


def recipe_features(matches: Matches) -> Features:
    """Form, rest, head-to-head and line-ups."""
    club, goal_margin = matches.by_club, matches.form_goals_for - matches.form_goals_against
    # A line-up matters by how far it is from the club's usual one, in whatever unit the user rates it.
    usual = club.mean(matches.lineups, 10) / club.mean(matches.lineups * 0 + 1, 10).clip(1e-9)
    change = known_or(np.where(usual == 0, np.nan, matches.lineups - usual), 0)
    return {
        Feature("form", "last_five_points"): matches.form_points @ HOME_MINUS_AWAY,
        Feature("form", "last_five_margin"): goal_margin @ HOME_MINUS_AWAY,
        Feature("rest", "days"): matches.rest_days.clip(0, 8) @ HOME_MINUS_AWAY,
        Feature("rest", "break", "context"): matches.rest_days.clip(0, 60).mean(axis=1),
        Feature("head_to_head", "margin"): matches.meeting_goal_difference * matches.meetings,
        Feature("head_to_head", "draws", "draw"): (matches.meeting_draw_rate - 0.26) * matches.meetings,
        Feature("lineups", "gap"): matches.lineups @ HOME_MINUS_AWAY,
        Feature("lineups", "change", is_opinion=True): change @ HOME_MINUS_AWAY,
    }


def own_odds_features(matches: Matches, blind: Floats, total: Floats) -> Features:
    """What the match's own pre-closing prices add. Only `meta` reads these."""
    market = scale.bounded(matches.market)
    lead = scale.lead_of(market)
    gap = scale.lead_of(blind) - lead
    # Half a goal of handicap is about a third of a unit of lead; its prices fine-tune the line.
    handicap = -matches.handicap / 1.55 + 0.85 * scale.lead_of(1 / matches.handicap_odds) - lead
    features = opinion("blind", blind, market) | {
        Feature("blind", "large_gap"): gap * np.abs(gap),
        Feature("own_odds", "lead_squared"): lead * np.abs(lead),
        Feature("own_odds", "mismatch", "draw"): lead**2,
        Feature("other_lines", "handicap"): handicap.clip(-0.15, 0.15),
        Feature("other_lines", "total", "draw"): scale.total_of(matches.total_odds) - total,
    }
    for name, odds in {
        "sharp": matches.sharp_odds,
        "best": matches.best_odds,
        "retail": matches.retail_odds,
    }.items():
        lead_gap, draw_gap = scale.price_gaps(odds, matches.odds)
        features[Feature("bookmakers", f"{name}_lead")] = lead_gap
        features[Feature("bookmakers", f"{name}_draw", "draw")] = draw_gap
    return features


def stored_features(probs: Floats, meta: Floats) -> Features:
    """How a stored forecaster differs from `meta`. A certainty is a pick, and has weights of its own."""
    is_pick = probs.max(axis=1) == 1
    surprise = (probs - meta) * is_pick[:, None]
    return opinion("stored", scale.bounded(probs), meta, ~is_pick * 1.0) | {
        Feature("stored", "pick_lead", "lead", is_opinion=True): surprise @ [1, 0, -1],
        Feature("stored", "pick_draw", "draw", is_opinion=True): surprise[:, 1],
    }
