"""Simulate forecasters of different skill, with the slips that real ones make."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from fulltime.sample.leagues import OUTCOMES, Floats, Ints, Leagues, blur

CHUNK_ROWS = 500_000
REVISE_EVERY = 60
LATE_SHARE = 0.01
UNMATCHED_SHARE = 0.003

# Name, noise and sharpness. Any further forecasters are drawn at random.
CHARACTERS = (("sharp", 0.07, 1.0), ("overconfident", 0.15, 1.9), ("tipster", 0.3, 1.0), ("casual", 0.4, 0.8))
PICKS_ONLY = 2


@dataclass(frozen=True)
class _Crowd:
    names: pa.Array
    noise: Floats
    sharpness: Floats
    last_match: Ints
    first_row: Ints


def simulate_forecasts(
    leagues: Leagues, forecasters: int, forecasts: int, random: np.random.RandomState
) -> Iterator[pa.Table]:
    """Exactly this many forecasts, in chunks. Each forecaster follows an unbroken run of matches."""
    crowd = _draw_crowd(forecasters, forecasts, leagues.results.num_rows, random)
    for start in range(0, forecasts, CHUNK_ROWS):
        yield _forecast(leagues, crowd, np.arange(start, min(start + CHUNK_ROWS, forecasts)), random)


def _draw_crowd(forecasters: int, forecasts: int, matches: int, random: np.random.RandomState) -> _Crowd:
    names, noise, sharpness = zip(*CHARACTERS[:forecasters], strict=True)
    others = forecasters - len(names)
    return _Crowd(
        names=pa.array([*names, *(f"user_{i + 1}" for i in range(len(names), forecasters))]),
        noise=np.concatenate([noise, random.uniform(0.1, 0.5, others)]),
        sharpness=np.concatenate([sharpness, random.uniform(0.7, 1.5, others)]),
        last_match=np.concatenate([np.full(len(names), matches - 1), random.randint(0, matches, others)]),
        first_row=np.arange(forecasters + 1) * forecasts // forecasters,
    )


def _forecast(leagues: Leagues, crowd: _Crowd, rows: Ints, random: np.random.RandomState) -> pa.Table:
    who = np.searchsorted(crowd.first_row, rows, side="right") - 1
    remaining = crowd.first_row[who + 1] - 1 - rows
    # Stepping back one match less now and then makes two rows share a match: a revision.
    match = (crowd.last_match[who] - remaining + remaining // REVISE_EVERY) % leagues.results.num_rows
    fixtures = leagues.results.select(["kickoff", "home_team", "away_team", "competition"]).take(match)

    view = blur(leagues.probabilities[match], crowd.noise[who, None], random, crowd.sharpness[who, None])
    thousandths = (view * 1000).astype(np.int64)
    thousandths[:, 1] = 1000 - thousandths[:, 0] - thousandths[:, 2]
    leader = thousandths.argmax(axis=1)
    picks = _score_picks(leagues.goal_rates[match], leader)
    is_picks_only = who % 10 == PICKS_ONLY

    slip = random.random_sample(len(rows))
    lead_seconds = np.exp(random.uniform(np.log(600), np.log(6 * 86400), len(rows)))
    lead_seconds[slip < LATE_SHARE] = -900
    made_at = fixtures["kickoff"].to_numpy() - lead_seconds.astype("timedelta64[s]")
    is_unmatched = slip > 1 - UNMATCHED_SHARE
    away_teams = pa.chunked_array([*fixtures["away_team"].chunks, ["Touring XI"]])
    is_recent = remaining < np.diff(crowd.first_row)[who] // 2
    confidence = np.clip(100 * view.max(axis=1) + random.normal(10, 12, len(rows)), 0, 100).round()
    return pa.table(
        {
            "kickoff": fixtures["kickoff"],
            "home_team": fixtures["home_team"],
            "away_team": away_teams.take(np.where(is_unmatched, len(rows), np.arange(len(rows)))),
            "forecaster": crowd.names.take(who),
            "competition": fixtures["competition"],
            "made_at": made_at,
            **{
                f"prob_{outcome}": pa.array(column / 1000, mask=is_picks_only)
                for outcome, column in zip(OUTCOMES, thousandths.T, strict=True)
            },
            "pick_home_goals": picks[:, 0],
            "pick_away_goals": picks[:, 1],
            "pick_outcome": pa.array(OUTCOMES).take(leader),
            "confidence": confidence,
            "model_version": pa.array(["v1", "v2"]).take(is_recent.astype(np.int8)),
        }
    )


def _score_picks(goal_rates: Floats, leader: Ints) -> Ints:
    """The likeliest goals of each side, adjusted to give the picked outcome."""
    home, away = goal_rates.astype(np.int64).T
    level = np.minimum(home, away)
    picked_home = np.where(leader == 0, np.maximum(home, level + 1), level)
    picked_away = np.where(leader == 2, np.maximum(away, level + 1), level)
    return np.stack([picked_home, picked_away], axis=1)
