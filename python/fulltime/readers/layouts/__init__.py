"""One module for each publisher's layout. `recognise` says how to read a header, and `convert` does it."""

from fulltime.readers import ReadOptions
from fulltime.readers.cells import Layout
from fulltime.readers.grid import Grid
from fulltime.readers.layouts import (
    api_football,
    extra_leagues,
    fbref,
    fivethirtyeight,
    football_data,
    football_data_org,
    fpl,
    odds_api,
    openfootball,
    statsbomb,
    understat,
)
from fulltime.readers.plain import layout as plain

_PUBLISHED = (
    *(football_data, extra_leagues, fivethirtyeight, openfootball, api_football, football_data_org),
    *(odds_api, fbref, understat, statsbomb, fpl),
)


def recognise(grid: Grid, options: ReadOptions) -> Layout:
    found = (module.recognise(grid, options) for module in _PUBLISHED)
    return next(filter(None, found), None) or plain.recognise(grid, options)
