"""How good the season forecasts are: `python benchmarks/seasons.py FOLDER`, with football-data.co.uk's files.

One warehouse lives through 2019/20 to 2023/24. Each complete double round robin is forecast by `predict`
after none, a quarter, half and three quarters of its matches, and scored against its final table.
"""

import sys
import tempfile
from pathlib import Path

import pandas as pd

from fulltime import Warehouse
from fulltime.cli.output import print_rows
from fulltime.readers.rows import PRICES, STATISTICS

SEASONS = ["2019/20", "2020/21", "2021/22", "2022/23", "2023/24"]
SHARES = [0, 0.25, 0.5, 0.75]
# Ratings are replayed from at most ten years back.
MATCHES = f"""
    select
        competition, season, match_date, home_team, away_team, home_goals, away_goals,
        {", ".join(STATISTICS + PRICES)},
        -- The share of the season that had been played by the end of this day.
        cume_dist() over (partition by competition, season order by match_date) as share
    from internal.match_facts where status = 'finished' and season between '2009/10' and '{SEASONS[-1]}'
"""
FINAL = """
    select competition, season, team, position, points from standings
    where (competition, season) in (
        select (competition, season) from internal.season_shapes
        where played_n = double_round_n and hosted_n = double_round_n and list_contains(?, season)
    )
"""
FORECASTS = """
    select competition, season, team, points_low, points_high, list(prob order by position) as chances
    from season_forecasts inner join position_forecasts using (competition, season, team) group by all
"""


def rps(chances, position):
    """The mean squared error of the chances of finishing in the first 1, 2, ... n - 1 places."""
    errors = (sum(chances[:places]) - (position <= places) for places in range(1, len(chances)))
    return sum(error**2 for error in errors) / (len(chances) - 1)


def forecasts(matches, path):
    """Each point's forecasts, from a warehouse that holds only the results until then."""
    warehouse, results = Warehouse(path), matches.drop(columns="share")
    warehouse.load(results[matches["season"] < SEASONS[0]])
    warehouse.retrain()
    for season in SEASONS:
        this = matches["season"] == season
        warehouse.load(results.loc[this, "competition":"away_team"], build=False)
        for share in SHARES:
            if share:
                warehouse.load(results[this & (matches["share"] <= share)], build=False)
            warehouse.predict()
            yield share, warehouse.sql(FORECASTS).query("season == @season")
        warehouse.load(results[this], build=False)


def main(folder):
    with tempfile.TemporaryDirectory() as scratch:
        whole = Warehouse(Path(scratch) / "whole.duckdb")
        whole.load(folder)
        final = whole.sql(FINAL, [SEASONS])
        made = forecasts(whole.sql(MATCHES), Path(scratch) / "replayed.duckdb")
        scored = pd.concat(found.merge(final).assign(played=f"{share:.0%}") for share, found in made)
    scored["rps"] = list(map(rps, scored["chances"], scored["position"], strict=True))
    scored["is_covered"] = scored["points"].between(scored["points_low"], scored["points_high"])
    print(f"{final.groupby(['competition', 'season']).ngroups} complete double round robins")
    rows = [
        (name, part.groupby(["competition", "season"]).ngroups, part["rps"].mean(), part["is_covered"].mean())
        for name, part in (*scored.groupby("played"), ("all", scored))
    ]
    print_rows(("played", "seasons forecast", "RPS", "80% interval covers"), rows)


if __name__ == "__main__":
    main(sys.argv[1])
