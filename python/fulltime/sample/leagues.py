"""Simulate countries of two divisions, whose clubs have drifting strengths."""

from dataclasses import dataclass
from math import ceil

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

CLUBS = (
    "Ashmere Rovers", "Brackwater", "Cinderholt Town", "Dunmarrow", "Eldwick Vale", "Fennby Athletic",
    "Glimmerton", "Harrowmoor City", "Ivorydale", "Junipool", "Kestrelby", "Larkhollow United",
    "Mossgrave", "Nettlecombe Albion", "Orrinsea", "Pellwick Wanderers", "Quillhaven", "Rookmarsh",
    "Sablewood County", "Thistlemouth", "Umberfield", "Vexley Rangers", "Wrenbridge", "Yarrowgate",
    "Zennorby", "Aldermist", "Bellowfen Town", "Copperwyke", "Drizzlecote", "Emberstow Harriers",
    "Foxmere", "Gorsewater",
)  # fmt: skip
DIVISIONS = ("Synthetic Premier", "Synthetic Championship")
OUTCOMES = ("home", "draw", "away")

DIVISION_SIZE = len(CLUBS) // len(DIVISIONS)
ROUNDS = 2 * (DIVISION_SIZE - 1)
MATCHES_PER_SEASON = ROUNDS * len(CLUBS) // 2
PROMOTED = 2
MAX_SEASONS = 20
LAST_SEASON = 2024
# Minutes from the start of a round's Friday: Friday evening, Saturday and Sunday afternoons.
KICKOFF_SLOTS = (1170, 2190, 2340, 2340, 2340, 2490, 3720, 3870)


@dataclass(frozen=True)
class Leagues:
    """Results by country and then in time order, beside the truth that produced them."""

    results: pa.Table
    goal_rates: Floats
    probabilities: Floats


def simulate_leagues(matches: int, random: np.random.RandomState) -> Leagues:
    """Play at least this many matches, in whole seasons. The last round is left unplayed."""
    country_seasons = ceil(matches / MATCHES_PER_SEASON)
    countries = ceil(country_seasons / MAX_SEASONS)
    seasons = ceil(country_seasons / countries)
    home, away, rates, goals = _play(countries, seasons, random)
    country, season, round_number, division, slot = np.indices(home.shape).reshape(5, -1)
    rates, goals = rates.reshape(-1, 2), goals.reshape(-1, 2)
    probabilities = _outcome_probabilities(rates)

    years = np.arange(LAST_SEASON - seasons + 1, LAST_SEASON + 1)
    opening_days = np.busday_offset([f"{year}-08-15" for year in years], 0, roll="forward", weekmask="Fri")
    minutes = round_number * 7 * 24 * 60 + np.array(KICKOFF_SLOTS)[slot]
    kickoff = opening_days[season].astype("datetime64[s]") + minutes.astype("timedelta64[m]")

    chance = random.random_sample(len(kickoff))
    is_scheduled = (season == seasons - 1) & (round_number == ROUNDS - 1)
    status = np.select([is_scheduled, chance < 0.004, chance < 0.008], [1, 2, 3])
    clubs = _numbered(CLUBS, countries)
    columns = {
        "kickoff": pa.array(kickoff),
        "competition": _numbered(DIVISIONS, countries).take(country * len(DIVISIONS) + division),
        "season": pa.array([f"{year}/{(year + 1) % 100:02}" for year in years]).take(season),
        "home_team": clubs.take(country * len(CLUBS) + home.ravel()),
        "away_team": clubs.take(country * len(CLUBS) + away.ravel()),
        **_sides("goals", goals, status > 0),
        "status": pa.array(["finished", "scheduled", "postponed", "abandoned"]).take(status),
        "neutral": pa.array(np.zeros(len(kickoff), dtype=bool)),
        **_odds("odds", blur(probabilities, 0.09, random), np.zeros_like(is_scheduled)),
        **_odds("closing_odds", blur(probabilities, 0.05, random), status > 0),
        **_statistics(rates, goals, status > 0, random),
    }
    order = np.lexsort((kickoff, country))
    return Leagues(pa.table(columns).take(order), rates[order], probabilities[order])


def blur(
    probabilities: Floats,
    noise: Floats | float,
    random: np.random.RandomState,
    sharpness: Floats | float = 1.0,
) -> Floats:
    """The view of someone who misjudges the gap between the sides. Sharpness above 1 is overconfidence."""
    misjudgement = noise * random.standard_normal((len(probabilities), 1)) * np.array([1.0, 0.0, -1.0])
    weights = np.exp(sharpness * (np.log(probabilities) + misjudgement))
    return weights / weights.sum(axis=1, keepdims=True)


def _play(countries: int, seasons: int, random: np.random.RandomState) -> tuple[Ints, Ints, Floats, Ints]:
    """Home club, away club, goal rates and goals, indexed by country, season, round, division and slot."""
    shape = (countries, seasons, ROUNDS, len(DIVISIONS), DIVISION_SIZE // 2)
    home, away = np.zeros(shape, dtype=np.int64), np.zeros(shape, dtype=np.int64)
    rates, goals = np.zeros((*shape, 2)), np.zeros((*shape, 2), dtype=np.int64)
    stature = np.linspace(0.45, -0.45, len(CLUBS))
    attack, defence = stature + random.normal(0, 0.14, (2, countries, len(CLUBS)))
    members = np.tile(np.arange(len(CLUBS)).reshape(len(DIVISIONS), -1), (countries, 1, 1))
    country = np.arange(countries)[:, None, None]
    for season in range(seasons):
        points = np.zeros((countries, len(CLUBS)))
        for round_number, (hosts, guests) in enumerate(_round_robin(random)):
            for strength in (attack, defence):
                strength += 0.005 * (stature - strength) + random.normal(0, 0.017, strength.shape)
            host, guest = members[:, :, hosts], members[:, :, guests]
            host_edge = 0.36 + attack[country, host] - defence[country, guest]
            guest_edge = 0.10 + attack[country, guest] - defence[country, host]
            now = np.s_[:, season, round_number]
            home[now], away[now] = host, guest
            rates[now] = np.exp(np.stack([host_edge, guest_edge], axis=-1))
            goals[now] = random.poisson(rates[now])
            margin = goals[now][..., 0] - goals[now][..., 1]
            points[country, host] += 3 * (margin > 0) + (margin == 0)
            points[country, guest] += 3 * (margin < 0) + (margin == 0)
        members = _promote(members, points[country, members])
    return home, away, rates, goals


def _round_robin(random: np.random.RandomState) -> list[tuple[Ints, Ints]]:
    """Every meeting of table places, home and away, by the circle method."""
    places = random.permutation(DIVISION_SIZE)
    first_half = []
    for turn in range(DIVISION_SIZE - 1):
        circle = np.concatenate([places[:1], np.roll(places[1:], turn)])
        left, right = circle[: DIVISION_SIZE // 2], circle[DIVISION_SIZE // 2 :][::-1]
        first_half.append((left, right) if turn % 2 else (right, left))
    return first_half + [(guests, hosts) for hosts, guests in first_half]


def _promote(members: Ints, points: Floats) -> Ints:
    table = np.take_along_axis(members, np.argsort(-points, kind="stable"), axis=-1)
    following = table.copy()
    following[:, 0, -PROMOTED:], following[:, 1, :PROMOTED] = table[:, 1, :PROMOTED], table[:, 0, -PROMOTED:]
    return following


def _outcome_probabilities(rates: Floats) -> Floats:
    """Home, draw and away chances of two independent Poisson scores."""
    exactly, fewer = np.exp(-rates), np.zeros_like(rates)
    chances = np.zeros((len(rates), 3))
    for goals in range(1, 25):
        chances[:, ::2] += exactly * fewer[:, ::-1]
        chances[:, 1] += exactly.prod(axis=1)
        fewer, exactly = fewer + exactly, exactly * rates / goals
    return chances


def _statistics(
    rates: Floats, goals: Ints, is_unplayed: NDArray[np.bool_], random: np.random.RandomState
) -> dict[str, pa.Array]:
    on_target = goals + random.poisson(2.2 * rates)
    lineup_rating = 6.8 + 0.3 * np.log(rates) + random.normal(0, 0.15, rates.shape)
    return {
        **_sides("shots", on_target + random.poisson(3 + 3.2 * rates), is_unplayed),
        **_sides("shots_on_target", on_target, is_unplayed),
        **_sides("lineup_rating", lineup_rating.round(2), is_unplayed),
    }


def _sides(name: str, values: Floats | Ints, is_missing: NDArray[np.bool_]) -> dict[str, pa.Array]:
    return {
        f"{side}_{name}": pa.array(column, mask=is_missing)
        for side, column in zip(("home", "away"), values.T, strict=True)
    }


def _odds(name: str, probabilities: Floats, is_missing: NDArray[np.bool_]) -> dict[str, pa.Array]:
    # A power below 1 loads the margin on long shots, as bookmakers do.
    prices = np.maximum(probabilities**-0.95, 1.01).round(2)
    return {
        f"{name}_{outcome}": pa.array(column, mask=is_missing)
        for outcome, column in zip(OUTCOMES, prices.T, strict=True)
    }


def _numbered(names: tuple[str, ...], countries: int) -> pa.Array:
    return pa.array([f"{name} {i + 1}" if i else name for i in range(countries) for name in names])
