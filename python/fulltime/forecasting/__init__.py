"""The models: arrays in, arrays out. Nothing here knows of DuckDB or dbt.

`signals.py` runs the base models over a history, in the places that `pools.py` gives its matches.
`features.py` turns what they say into inputs, and `backtest.py` walks the meta-learner forward through time.
"""
