"""Checks that the warehouse in the current folder and pandas_peer.py gave the same answers."""

import duckdb
import numpy as np
import pandas as pd

SCOPES = {"overall": ["forecaster"], "competition_season": ["forecaster", "competition", "season"]}

with duckdb.connect("fulltime.duckdb", read_only=True) as con:
    counts = dict(con.execute("select status, count(*) from forecast_record group by all").fetchall())
    statuses = pd.read_parquet("sample/peer-statuses.out").query("n > 0")
    assert counts == dict(statuses.to_numpy()), (counts, statuses)
    for scope, keys in SCOPES.items():
        theirs = pd.read_parquet(f"sample/peer-{scope}.out")
        ours = con.execute(
            f"from brier_scores join accuracy_rates using (scope, {', '.join(keys)}) "
            "where scope = ? and forecaster not in ('market', 'market_closing')",
            [scope],
        ).df()
        assert len(ours) == len(theirs)
        ours = theirs.reset_index(names=keys)[keys].astype(str).merge(ours, how="left")
        np.testing.assert_allclose(ours[theirs.columns], theirs, atol=1e-9, rtol=0)
