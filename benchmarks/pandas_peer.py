"""The peer: settle and score plain Parquet files with pandas and scikit-learn, as a careful analyst would.

It applies the warehouse's rules for imported forecasts of one load against results of one load, and writes
the count of each status and each forecaster's scores, overall and by competition and season.

    python benchmarks/pandas_peer.py FOLDER
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import brier_score_loss

OUTCOMES = ["home", "draw", "away"]
PROBABILITIES = [f"prob_{outcome}" for outcome in OUTCOMES]
STATUSES = ["void", "unmatched", "late", "superseded", "pending", "settled"]
VOID, UNMATCHED, LATE, SUPERSEDED, PENDING, SETTLED = range(6)
CLUBS = ["home_team", "away_team"]
PICKS = ["pick_home_goals", "pick_away_goals", "pick_outcome"]


def read(folder: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    columns = ["kickoff", *CLUBS, "competition", "season", "home_goals", "away_goals", "status"]
    matches = pd.read_parquet(folder / "results.parquet", columns=columns)
    forecasts = pd.read_parquet(
        folder / "forecasts.parquet",
        columns=["kickoff", *CLUBS, "forecaster", "made_at", *PROBABILITIES, *PICKS],
        read_dictionary=[*CLUBS, "forecaster", "pick_outcome"],
    )
    return matches, forecasts


def find_matches(matches: pd.DataFrame, forecasts: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Each forecast's row in `matches` (-1 for none), and whether it lists the clubs the other way round."""
    clubs = pd.Index(pd.concat([matches[side] for side in CLUBS]).unique())
    base = len(clubs) + 1

    def days(frame: pd.DataFrame) -> np.ndarray:
        return frame["kickoff"].to_numpy("datetime64[us]").astype("datetime64[D]").astype(np.int64)

    home, away = ((clubs.get_indexer(forecasts[s].cat.categories) + 1)[forecasts[s].cat.codes] for s in CLUBS)
    which, pairings = pd.factorize((days(forecasts) * base + home) * base + away)
    day, home, away = pairings // base**2, pairings // base % base, pairings % base
    pair = (clubs.get_indexer(matches["home_team"]) + 1) * base + clubs.get_indexer(matches["away_team"]) + 1
    played = pd.DataFrame({"day": days(matches), "pair": pair, "match": matches.index}).sort_values("day")

    def nearest(pairs: np.ndarray, tolerance: int) -> np.ndarray:
        sought = pd.DataFrame({"day": day, "pair": pairs}).sort_values("day").reset_index()
        found = pd.merge_asof(sought, played, on="day", by="pair", direction="nearest", tolerance=tolerance)
        return found.sort_values("index")["match"].fillna(-1).to_numpy(np.int32)

    straight, turned = nearest(home * base + away, 3), nearest(away * base + home, 1)
    is_flipped = (straight < 0) & (turned >= 0)
    return np.where(is_flipped, turned, straight)[which], is_flipped[which]


def settle(matches: pd.DataFrame, forecasts: pd.DataFrame, match: np.ndarray) -> np.ndarray:
    verdicts = matches["status"].map({"finished": SETTLED, "scheduled": PENDING}).fillna(VOID)
    status = np.append(verdicts.to_numpy(np.int8), np.int8(UNMATCHED))[match]
    made_at = forecasts["made_at"].to_numpy("datetime64[us]")
    status[(status >= PENDING) & (made_at >= matches["kickoff"].to_numpy("datetime64[us]")[match])] = LATE
    rows = np.flatnonzero(status >= PENDING)
    keys = forecasts["forecaster"].cat.codes.to_numpy(np.int64)[rows] * len(matches) + match[rows]
    is_contested = pd.Series(keys).duplicated(keep=False).to_numpy()
    rivals = pd.DataFrame({"key": keys[is_contested], "row": rows[is_contested]})
    rivals = rivals.assign(made_at=made_at[rivals["row"]]).sort_values(["made_at", "row"])
    status[rivals["row"][rivals["key"].duplicated(keep="last")]] = SUPERSEDED
    return status


def score(matches: pd.DataFrame, settled: pd.DataFrame, match: np.ndarray, flip: np.ndarray) -> pd.DataFrame:
    """Sums by forecaster, competition and season."""
    home_goals, away_goals = (matches[f"{side}_goals"].to_numpy()[match] for side in ("home", "away"))
    home_goals, away_goals = np.where(flip, away_goals, home_goals), np.where(flip, home_goals, away_goals)
    outcome = (1 - np.sign(home_goals - away_goals)).astype(np.int8)
    chances = settled[PROBABILITIES].to_numpy()
    chances = chances / chances.sum(axis=1, keepdims=True)
    errors = (chances - (outcome[:, None] == np.arange(3))) ** 2
    has_chances = ~np.isnan(errors[:, 0])
    given = settled["pick_outcome"].cat.set_categories(OUTCOMES).cat.codes.to_numpy()
    brier = errors.sum(axis=1)
    check = np.flatnonzero(has_chances)[:10_000]
    assert np.isclose(brier[check].mean(), brier_score_loss(outcome[check], chances[check], labels=range(3)))
    rows = pd.DataFrame(
        {
            "n": 1,
            "brier_n": has_chances,
            "brier": brier,
            "rps": (errors[:, 0] + errors[:, 2]) / 2,
            "log_loss": -np.log(np.maximum(chances[np.arange(len(chances)), outcome], 1e-15)),
            "outcome_accuracy": np.where(has_chances, chances.argmax(axis=1), given) == outcome,
            "exact_accuracy": (settled[PICKS[0]].to_numpy() == home_goals)
            & (settled[PICKS[1]].to_numpy() == away_goals),
        },
        copy=False,
    )
    scopes = [matches[name].astype("category").array[match] for name in ("competition", "season")]
    return rows.groupby([settled["forecaster"].array, *scopes], observed=True).sum()


def means(sums: pd.DataFrame) -> pd.DataFrame:
    scores = sums[["brier", "rps", "log_loss"]].div(sums["brier_n"], axis=0)
    return scores.join(sums[["outcome_accuracy", "exact_accuracy"]].div(sums["n"], axis=0))


def main(folder: Path) -> None:
    matches, forecasts = read(folder)
    match, is_flipped = find_matches(matches, forecasts)
    status = settle(matches, forecasts, match)
    is_settled = status == SETTLED
    forecasts = forecasts.loc[is_settled, ["forecaster", *PROBABILITIES, *PICKS]]
    sums = score(matches, forecasts, match[is_settled], is_flipped[is_settled])
    means(sums).to_parquet(folder / "peer-competition_season.out")
    means(sums.groupby(level=0, observed=True).sum()).to_parquet(folder / "peer-overall.out")
    pd.DataFrame({"status": STATUSES, "n": np.bincount(status, minlength=6)}).to_parquet(
        folder / "peer-statuses.out"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
