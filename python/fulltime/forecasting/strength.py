"""Club strength from earlier matches' odds, goals and shots: one Kalman filter for a pool of competitions.

    lead = level + form (home club minus away club) + home advantage + what is at stake

Level lasts; form fades within weeks. Odds measure the lead almost exactly, but were set before the match,
so the play then nudges both clubs as it would nudge the market. Without odds, the play is the measurement.
"""

from dataclasses import dataclass

import numpy as np

from fulltime.forecasting import scale
from fulltime.forecasting.history import (
    HOME_MINUS_AWAY,
    Arrivals,
    Floats,
    Ints,
    Matches,
    known_or,
    renumber,
    runs,
)
from fulltime.forecasting.kalman import Belief
from fulltime.forecasting.stakes import LINES, Stakes


@dataclass(frozen=True)
class Settings:
    """Chosen on 2014/15 to 2018/19. Noises and drifts are standard deviations, in units of lead."""

    closing_noise: float = 0.032
    early_noise: float = 0.04
    late_season_noise: float = 0.06
    play_noise: float = 0.72
    level_drift: float = 0.007
    unpriced_drift: float = 0.02
    summer_drift: float = 0.05
    unpriced_summer_drift: float = 0.12
    newcomer_spread: float = 0.15
    form_spread: float = 0.036
    form_kept_weekly: float = 0.925
    home_drift: float = 0.0009
    moved_pull: float = 0.05
    moved_shift: float = -0.015
    newcomer_level: float = -0.16
    stake_lead: float = 0.36
    line_spread: float = 0.055
    goals_step: float = 0.023
    shots_step: float = 0.014
    chances_step: float = 0.004
    corners_step: float = 0.0035
    lasting_share: float = 0.45
    early_season_boost: float = 0.5
    # These four were chosen on 2016/17 to 2018/19, with FiveThirtyEight's expected goals.
    expected_goals_step: float = 0.011
    kept_beside_expected_goals: float = 0.8
    expected_goals_share: float = 0.55
    expected_goals_noise: float = 0.68
    widening: float = 1.0


SETTINGS = Settings()


@dataclass(frozen=True)
class Strength:
    lead: Floats
    ratings: Floats  # (n, 2), against the competition's mean
    form: Floats  # (n, 2), the part of the rating that will fade
    variance: Floats  # (n, 2), of the rating against the opponent's, shared between the two
    home_lead: Floats
    after: Floats  # (n, 2), once the match is known, against the mean of the `reference` competition
    reference: Ints  # the pool's top division so far


class CompetitionMeans:
    """The mean rating of the clubs that played lately in each competition."""

    def __init__(self, initial: Floats) -> None:
        self.values = initial

    def update(self, competition: Ints, ratings: Floats) -> None:
        count = np.bincount(competition, minlength=len(self.values))
        total = np.bincount(competition, ratings @ [0.5, 0.5], len(self.values))
        self.values += (total - count * self.values) / (count + 10)


def _evidence(
    matches: Matches, arrival: Arrivals, stakes: Stakes, s: Settings
) -> tuple[Floats, Floats, Floats]:
    """Each match's measurement of the lead, its variance, and the nudge that the play gives each club."""
    priced, margins = scale.final_lead(matches), scale.margins(matches)
    goals, shots, chances, corners = (margins[name] for name in ("goals", "shots", "chances", "corners"))
    goals = 1.2 * scale.softened(goals / 1.2)
    play = 0.4 * goals + 0.3 * known_or(shots, goals) + 0.3 * known_or(chances, goals)
    play_noise = np.where(np.isnan(shots) & np.isnan(chances), 0.95, s.play_noise)
    expected = margins["expected_goals"]
    play += s.expected_goals_share * known_or(expected - play, 0)
    play_noise = np.where(np.isnan(expected), play_noise, s.expected_goals_noise)
    price_noise = np.where(np.isnan(matches.closing[:, 0]), s.early_noise, s.closing_noise)
    noise = np.where(np.isnan(priced), play_noise, price_noise) ** 2
    # Expected goals say part of what the goals and shots do, so those then count for less.
    steps = np.array([s.goals_step, s.shots_step, s.chances_step, s.corners_step])
    steps = np.where(np.isnan(expected), 1, s.kept_beside_expected_goals)[:, None] * steps
    steps = np.column_stack([steps, np.full(len(steps), s.expected_goals_step)])
    surprises = known_or(
        scale.softened(np.column_stack([goals, shots, chances, corners, expected]) - priced[:, None]), 0
    )
    boost = 1 + s.early_season_boost * np.exp(-arrival.season_matches / 6)
    nudge = (surprises * steps).sum(axis=1, keepdims=True) * boost * HOME_MINUS_AWAY
    return known_or(priced, play), noise + (s.late_season_noise * stakes.lateness) ** 2, nudge


def strength(matches: Matches, arrival: Arrivals, stakes: Stakes, s: Settings = SETTINGS) -> Strength:
    clubs, size = renumber(matches.clubs)
    competition, competitions = renumber(matches.competition)
    # The state: levels, forms, home advantages (the pool's, then each competition's), table lines.
    forms, homes = slice(size, 2 * size), slice(2 * size, 2 * size + 1 + competitions)
    blocks = [2 * size, 1, competitions, competitions * LINES]
    belief = Belief(
        np.repeat([0, scale.USUAL_HOME_LEAD, 0, 0], blocks), np.repeat([0, 0.05, 0.02, s.line_spread], blocks)
    )
    state = belief.mean
    lines = homes.stop + competition[:, None] * LINES + np.arange(LINES)
    pool_home = np.full_like(competition, homes.start)
    columns = np.column_stack([clubs, size + clubs, pool_home, pool_home + 1 + competition, lines])
    at_home, sides = ~matches.is_neutral, np.tile(HOME_MINUS_AWAY, (len(matches), 2))
    loadings = np.column_stack([sides, at_home, at_home, stakes.nearness[:, 0] - stakes.nearness[:, 1]])
    usual_stake = s.stake_lead * stakes.motivation @ HOME_MINUS_AWAY

    measured, noise, nudge = _evidence(matches, arrival, stakes, s)
    measured -= usual_stake
    is_unpriced = np.isnan(scale.final_lead(matches))[:, None]
    cases = [arrival.is_newcomer, arrival.is_unseen, arrival.is_moved, arrival.is_new_season]
    pull = np.select(cases, [1, 1, s.moved_pull, 0], 0)
    shift = np.select(cases, [s.newcomer_level, 0, s.moved_shift, 0], 0)
    drift = np.select(cases, [s.newcomer_spread, 0.3, s.summer_drift, s.summer_drift], s.level_drift) ** 2
    drift += is_unpriced * np.where(arrival.is_new_season, s.unpriced_summer_drift, s.unpriced_drift) ** 2
    kept = np.where(arrival.is_new_season, 0, s.form_kept_weekly ** np.sqrt(arrival.days_away / 7))

    means, is_played = (
        CompetitionMeans(scale.tier_levels(matches, competition, competitions)),
        matches.is_played,
    )
    level, form, centre, variance, after = np.zeros((5, len(matches), 2))
    reference = np.minimum.accumulate(matches.tier * competitions + competition) % competitions
    context = np.empty((len(matches), 2 + LINES))
    for period in runs(matches.cutoff):
        # A forecast only reads the state, so a fixture that is never played leaves no trace.
        before = state[columns[period]]
        centre[period] = means.values[competition[period], None]
        level[period] = before[:, :2] + pull[period] * (centre[period] - before[:, :2]) + shift[period]
        form[period], context[period] = before[:, 2:4] * kept[period], before[:, 4:]
        variance[period] = belief.spread(clubs[period], sides[period, :2])[:, None] / 2 + drift[period]

        rows = period.start + is_played[period].nonzero()[0]
        if not len(rows):
            continue
        playing, keep = clubs[rows], np.ones(size)
        keep[playing] = kept[rows]
        state[playing] = level[rows]
        belief.fade(forms, keep)
        belief.variance[playing] += drift[rows]
        belief.variance[forms] += s.form_spread**2 * (1 - keep**2)
        belief.variance[homes] += s.home_drift**2
        belief.observe(columns[rows], loadings[rows], measured[rows], noise[rows])
        nudges = np.bincount(playing.ravel(), nudge[rows].ravel(), size)
        state[:size] += s.lasting_share * nudges
        state[forms] += (1 - s.lasting_share) * nudges
        means.update(competition[rows], state[playing])
        after[rows] = (
            state[playing] + s.lasting_share * state[size + playing] - means.values[reference[rows], None]
        )

    lead = (level + form) @ HOME_MINUS_AWAY + (context * loadings[:, 4:]).sum(axis=1) + usual_stake
    # The less is known of two clubs, the nearer their match is to an even one.
    widened = 1 / np.sqrt(1 + s.widening * variance.sum(axis=1))
    home_lead, labels = context[:, :2].sum(axis=1) * at_home, np.unique(matches.competition)
    return Strength(
        lead * widened, level + form - centre, form, variance, home_lead * widened, after, labels[reference]
    )
