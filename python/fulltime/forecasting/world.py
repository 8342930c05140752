"""One scale across rating pools: a Kalman filter on the matches between them, or between national teams.

    rating = the club's rating in its league + a term for that league + a term for the club itself

A side with no league takes, in place of one, a term for the debutants of the competition that it came in by.
"""

from dataclasses import dataclass

import numpy as np

from fulltime.forecasting import scale
from fulltime.forecasting.history import (
    HOME_MINUS_AWAY,
    Floats,
    Ints,
    Matches,
    Past,
    known_or,
    latest_result_day,
    renumber,
    runs,
)
from fulltime.forecasting.kalman import Belief

# Each update costs the square of this. Clubs that come later are rated by their league or their way in alone.
MAX_OWN_TERMS = 800


@dataclass(frozen=True)
class Settings:
    """Chosen on matches before July 2019. Spreads, noises and yearly drifts are deviations of lead."""

    noise: float
    own_spread: float  # of a side with no league
    own_drift: float
    debutant_level: float
    debutant_spread: float
    home: float
    own_home_spread: float
    cup_home_spread: float
    largest_margin: float
    sharpness: float  # turns the filter's lead, which is of a softened margin, into the forecast's
    widening: float
    founding_days: int = 0  # sides that come within this long of the first match are not debutants
    league_spread: float = 0.35
    league_drift: float = 0.05
    club_spread: float = 0.13  # of a club that has a league
    club_drift: float = 0.06
    expected_goals_share: float = 0.75
    price_noise: float = 0.1


CLUBS = Settings(
    noise=1.0,
    own_spread=0.3,
    own_drift=0.15,
    debutant_level=0.0,
    debutant_spread=0.25,
    home=0.24,
    own_home_spread=0.07,
    cup_home_spread=0.03,
    largest_margin=4.0,
    sharpness=1.03,
    widening=2.0,
)
NATIONS = Settings(
    noise=1.0,
    own_spread=0.8,
    own_drift=0.115,
    debutant_level=-0.6,
    debutant_spread=0.1,
    home=0.3,
    own_home_spread=0.12,
    cup_home_spread=0.08,
    largest_margin=4.0,
    sharpness=1.15,
    widening=1.5,
    founding_days=730,
    expected_goals_share=0.5,
)


@dataclass(frozen=True)
class InLeagues:
    """Both sides of each match, as their own pools last rated them."""

    league: Ints  # the competition that the rating is measured against; -1 for a side with none
    rating: Floats
    variance: Floats

    @classmethod
    def nowhere(cls, size: int) -> InLeagues:
        return cls(np.full((size, 2), -1), *np.zeros((2, size, 2)))


@dataclass(frozen=True)
class World:
    lead: Floats  # widened: nearer to 0 the less is known
    home_lead: Floats  # the part of it that is home advantage
    ratings: Floats  # (n, 2)
    surprise: Floats  # the match's own margin against the one expected
    # What `deviations` needs: the last covariance, each side's two terms in it, and its variance beside them.
    covariance: Floats
    terms: Ints
    other_variance: Floats

    def deviations(self, rows: Ints, reference: Ints) -> Floats:
        """How uncertain the first side of these last rows is, against the mean of those in `reference`."""
        terms = self.terms[rows, 0]
        mean = np.bincount(self.terms[reference, 0].ravel(), minlength=len(self.covariance)) / len(reference)
        with_mean = self.covariance @ mean
        own = self.covariance[terms[:, :, None], terms[:, None, :]].sum(axis=(1, 2))
        variance = own - 2 * with_mean[terms].sum(axis=1) + mean @ with_mean
        return np.sqrt(variance.clip(0) + self.other_variance[rows, 0])


def world(matches: Matches, leagues: InLeagues, s: Settings) -> World:
    has_league, clock = leagues.league >= 0, latest_result_day(matches)
    # A club starts a new term of its own when it gets a league, since the old one stood for that too.
    identity = matches.clubs * (matches.competition.max() + leagues.league.max() + 3) + leagues.league + 1
    own, size = _own_terms(matches, identity)
    shared, prior, spread = _shared_terms(matches, leagues, s)
    competition, competitions = renumber(matches.competition)
    own_spread = np.where(has_league, s.club_spread, s.own_spread)
    spreads = np.zeros(size + 1)
    spreads[own] = own_spread
    spreads[size] = 0  # stands in for a side that has no term

    # The state: own terms, shared terms, then home advantage for each side, each competition and all.
    own_homes = np.append(np.full(size, s.own_home_spread), 0)
    blocks = [spreads, spread, own_homes, np.full(competitions, s.cup_home_spread), np.array([0.06])]
    starts = np.cumsum([0, *map(len, blocks)])
    belief = Belief(np.zeros(starts[-1]), np.concatenate(blocks))
    belief.mean[starts[1] : starts[2]], belief.mean[-1] = prior, s.home
    homes = [starts[2] + own[:, 0], starts[3] + competition, 0 * competition - 1]
    columns = np.column_stack([own, starts[1] + shared, *homes])
    at_home = np.repeat(~matches.is_neutral[:, None], 3, axis=1)
    loadings = np.column_stack([np.tile(HOME_MINUS_AWAY, (len(matches), 2)), at_home])

    years_away = known_or(clock[:, None] - Past(matches, identity).last(clock[:, None]), 0) / 365
    drift = np.where(has_league, s.club_drift, s.own_drift) ** 2 * years_away
    outside = leagues.variance + np.where(own == size, own_spread**2, 0)
    given = leagues.rating
    measured, noise = _evidence(matches, s)
    measured, noise = measured - given @ HOME_MINUS_AWAY, noise + outside.sum(axis=1)

    terms, variance, is_played = np.empty(columns.shape), np.empty(len(matches)), matches.is_played
    league_terms = starts[1] + np.unique(shared[has_league])
    last_day: dict[int, int] = {}
    for period in runs(matches.cutoff):
        terms[period], variance[period] = (
            belief.mean[columns[period]],
            belief.spread(columns[period], loadings[period]),
        )
        if len(rows := period.start + is_played[period].nonzero()[0]):
            belief.variance[own[rows]] += np.where(own[rows] < size, drift[rows], 0)
            for term in np.intersect1d(columns[rows, 2:4], league_terms).tolist():
                belief.variance[term] += (
                    s.league_drift**2 * (clock[rows[0]] - last_day.get(term, clock[rows[0]])) / 365
                )
                last_day[term] = clock[rows[0]]
            belief.observe(columns[rows], loadings[rows], measured[rows], noise[rows])

    expected = (terms * loadings).sum(axis=1)
    widened = s.sharpness / np.sqrt(1 + s.widening * (variance + (drift + outside).sum(axis=1)))
    return World(
        lead=(expected + given @ HOME_MINUS_AWAY) * widened,
        home_lead=(terms * loadings)[:, 4:].sum(axis=1) * widened,
        ratings=terms[:, :2] + terms[:, 2:4] + given,
        surprise=measured - expected,
        covariance=belief.covariance,
        terms=np.stack([columns[:, :2], columns[:, 2:4]], axis=2),
        other_variance=drift + outside,
    )


def _own_terms(matches: Matches, identity: Ints) -> tuple[Ints, int]:
    """Each side's place in the state, in the order of first results. The place after the last means none."""
    places = {
        key: place for place, key in enumerate(dict.fromkeys(identity[matches.is_played].ravel().tolist()))
    }
    size = min(len(places), MAX_OWN_TERMS)
    found = [min(places.get(key, size), size) for key in identity.ravel().tolist()]
    return np.array(found).reshape(identity.shape), size


def _shared_terms(matches: Matches, leagues: InLeagues, s: Settings) -> tuple[Ints, Floats, Floats]:
    """Each side's term for its league or its way in, with every such term's first mean and spread."""
    club = matches.by_club
    is_first = club.total() == 0
    way_in = np.where(
        matches.day - matches.day[0] < s.founding_days, 0, 1 + matches.competition * (not s.founding_days)
    )
    first_way_in = club.total(is_first * way_in[:, None]) / club.total(is_first).clip(1)
    way_in = np.where(is_first, way_in[:, None], first_way_in).round().astype(np.int64)
    keys = np.where(leagues.league >= 0, leagues.league, -1 - way_in)
    distinct, terms = np.unique(keys, return_inverse=True)
    cases = [distinct >= 0, distinct == -1]
    prior, spread = (
        np.select(cases, [0, 0], s.debutant_level),
        np.select(cases, [s.league_spread, 0], s.debutant_spread),
    )
    return terms.reshape(keys.shape), prior, spread


def _evidence(matches: Matches, s: Settings) -> tuple[Floats, Floats]:
    """Each match's measurement of the lead, and its variance. Odds say the most, then expected goals."""
    goals, chances = map(scale.margins(matches).__getitem__, ("goals", "expected_goals"))
    share = s.expected_goals_share * ~np.isnan(chances)
    margin = goals + share * known_or(chances - goals, 0)
    play = s.largest_margin * np.tanh(margin / s.largest_margin)
    priced = scale.final_lead(matches) / s.sharpness
    return known_or(priced, play), np.where(
        np.isnan(priced), s.noise * (1 - 0.45 * share), s.price_noise
    ) ** 2
