"""Where every team stands today, and how the seasons under way may end."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection as Connection

from fulltime.forecasting import ghosts, rankings, seasons
from fulltime.forecasting.history import Ints
from fulltime.forecasting.opinions import Signals
from fulltime.forecasting.signals import Rater
from fulltime.training.dataset import Dataset
from fulltime.training.storage import Columns

# In an order that does not depend on how they were loaded, so that a seed always gives the same runs.
_CLUBS = """
    with anchors as (
        select
            competition, season,
            coalesce(arg_max(anchor_key, match_date) filter (where home_goals is not null),
                arg_min(anchor_key, match_date) filter (where status = 'scheduled')) as anchor_key
        from matches group by all
    )
    select * from standings
    semi join internal.remaining_matches using (competition, season)
    inner join anchors using (competition, season)
    where anchor_key is not null
    order by competition, season, team
"""
_REMAINING = """
    select remaining.* from internal.remaining_matches as remaining, unnest(range(remaining_n::integer))
"""


@dataclass
class Outlook:
    """One replay of the history serves the fixtures, the rankings and the seasons."""

    con: Connection
    dataset: Dataset

    def __post_init__(self) -> None:
        matches = self.dataset.matches
        self._clubs = self.con.sql(_CLUBS).df()
        numbers = pd.Index(self.dataset.team_ids).get_indexer(self._clubs["team_id"])
        # A club whose every match was called off is one that the ratings have not met.
        numbers = np.where(numbers < 0, len(self.dataset.team_ids) + np.arange(len(numbers)), numbers)
        rivals = pd.Series(numbers).groupby([self._clubs["competition"], self._clubs["season"]])
        sides = np.column_stack([numbers, rivals.transform(lambda clubs: np.roll(clubs, 1))]).astype(np.int64)
        like = pd.Index(self.dataset.anchor_keys).get_indexer(self._clubs["anchor_key"])
        ranked = rankings.active_teams(matches)
        whole, (_, self._league_rows, self._ranked_rows) = ghosts.joined(
            matches,
            ghosts.in_leagues(matches, sides, like),
            ghosts.in_no_league(matches, np.column_stack([ranked, ranked])),
        )
        self.rater = Rater(whole)
        self._in_leagues: Signals | None = None

    def signals(self, rows: Ints) -> Signals | None:
        """For these rows of the dataset, if there are any. Call it before `seasons`."""
        wanted = np.isin(np.arange(len(self.rater.matches)), np.concatenate([rows, self._league_rows]))
        if not wanted.any():
            return None
        known = self.rater.signals(wanted)
        self._in_leagues = known.take(np.arange(len(rows), wanted.sum()))
        return known.take(np.arange(len(rows))) if len(rows) else None

    def rankings(self) -> dict[str, list[Columns]]:
        return {
            "rankings": [
                {"team_id": self.dataset.team_ids[part.pop("club").astype(np.int64)], **part}
                for part in rankings.rank(self.rater, self._ranked_rows)
            ]
        }

    def seasons(self, runs: int, seed: int) -> dict[str, list[Columns]]:
        tables: dict[str, list[Columns]] = {"positions": [], "points": []}
        remaining = dict(iter(self.con.sql(_REMAINING).df().groupby(["competition", "season"])))
        for key, clubs in self._clubs.groupby(["competition", "season"]):
            assert self._in_leagues is not None
            season = _season(clubs, remaining[key])
            endings = seasons.simulate(season, self._in_leagues.take(clubs.index.to_numpy()), runs, seed)
            club, place = np.indices(endings.positions.shape).reshape(2, -1)
            keys = ["competition", "season", "team_id"]
            tables["positions"].append(
                {**clubs[keys].iloc[club], "position": place + 1, "runs": endings.positions.ravel()}
            )
            club, points = endings.points.nonzero()
            tables["points"].append(
                {
                    **clubs[[*keys, "played"]].iloc[club],
                    "points": points,
                    "runs": endings.points[club, points],
                }
            )
        return tables


def _season(clubs: pd.DataFrame, remaining: pd.DataFrame) -> seasons.Season:
    place = pd.Index(clubs["team_id"]).get_indexer
    sides = np.column_stack([place(remaining["home_team_id"]), place(remaining["away_team_id"])])
    order = np.lexsort(sides.T)
    return seasons.Season(
        points=clubs["points"].to_numpy(),
        goal_difference=clubs["goal_difference"].to_numpy(),
        goals_for=clubs["goals_for"].to_numpy(),
        remaining=sides[order],
        is_neutral=remaining["is_neutral"].to_numpy()[order],
        share_left=len(sides) / (len(sides) + clubs["played"].sum() / 2),
    )
