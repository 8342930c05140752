"""Checks that the warehouse in the current folder and pandas_peer.py gave the same answers."""

import duckdb
import numpy as np
import pandas as pd

theirs = pd.read_parquet("sample/peer-overall.out")
statuses = pd.read_parquet("sample/peer-statuses.out").query("n > 0")
with duckdb.connect("fulltime.duckdb", read_only=True) as con:
    ours = con.sql(
        "from brier_scores join accuracy_rates using (forecaster, scope) where scope = 'overall'"
    ).df()
    counts = dict(con.execute("select status, count(*) from forecast_record group by all").fetchall())
assert counts == dict(statuses.to_numpy()), (counts, statuses)
ours = ours.set_index("forecaster").drop(["market", "market_closing"])
assert len(ours) == len(theirs)
np.testing.assert_allclose(ours.loc[theirs.index.astype(str), theirs.columns], theirs, atol=1e-9, rtol=0)
