"""One module for each layout. `recognise` says how to read a header; the rest converts its cells."""

from fulltime.readers import ReadOptions
from fulltime.readers.cells import Layout
from fulltime.readers.grid import Grid
from fulltime.readers.layouts import extra_leagues, fivethirtyeight, football_data, openfootball, plain


def recognise(grid: Grid, options: ReadOptions) -> Layout:
    return (
        football_data.recognise(grid, options)
        or extra_leagues.recognise(grid, options)
        or fivethirtyeight.recognise(grid)
        or openfootball.recognise(grid)
        or plain.recognise(grid, options)
    )
