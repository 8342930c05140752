"""Which competitions are rated together."""

import numpy as np
from scipy.sparse import coo_array

from fulltime.forecasting.history import Ints

# A refit costs the cube of a pool's clubs, so shared clubs do not grow a pool past this.
MAX_CLUBS = 350


def pool_competitions(competition: Ints, country: Ints, clubs: Ints) -> Ints:
    """A pool for each match: a country's competitions together, the rest joined by the clubs they share.

    `country` is -1 where unknown. A competition whose clubs come from several countries joins none of them.
    """
    if not len(competition):
        return competition
    country = _with_clubs_country(country, clubs)
    countries = int(country.max()) + 1
    group = np.where(country >= 0, country, countries + competition)
    member = coo_array((np.ones(clubs.size), (np.repeat(group, 2), clubs.ravel()))).tocsr().sign()
    shared = (member @ member.T).tocoo()
    is_international = np.bincount(shared.row[shared.col < countries], minlength=member.shape[0]) > 1

    pool = np.arange(member.shape[0])
    for link in np.lexsort((shared.col, shared.row, -shared.data)):
        first, second = sorted((pool[shared.row[link]], pool[shared.col[link]]))
        if first == second or second < countries:
            continue
        if first < countries and is_international[pool == second].any():
            continue
        joined = np.flatnonzero((pool == first) | (pool == second))
        if len(np.unique(member[joined].indices)) <= MAX_CLUBS:
            pool[joined] = first
    return pool[group]


def _with_clubs_country(country: Ints, clubs: Ints) -> Ints:
    """Places a match of no country with its clubs, if they share one: a fixture list may mix leagues."""
    of_club = np.full(clubs.max() + 1, -1)
    np.maximum.at(of_club, clubs, country[:, None])
    sides, is_debut = of_club[clubs], np.bincount(clubs.ravel())[clubs] == 1
    shared = sides.max(axis=1)
    agree = ((sides == shared[:, None]) | (is_debut & (sides < 0))).all(axis=1)
    return np.where((country < 0) & agree, shared, country)
