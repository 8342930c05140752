"""Times `Warehouse` calls in a process that has made them before, on the warehouse in the current folder."""

import itertools
import timeit
from statistics import median

import pandas as pd

from fulltime import Warehouse

w, days = Warehouse(), itertools.count(1)
clubs = pd.DataFrame({"home": f"Home {n}", "away": f"Away {n}", "pick": 1} for n in range(10))
calls = {
    "`Warehouse.load`, ten rows": lambda: w.load(
        clubs.assign(date=f"2030-02-0{next(days)}"), forecaster="warm"
    ),
    "`Warehouse.score`": w.score,
    "`Warehouse.sql`, all matches": lambda: w.sql("from matches"),
}
for label, call in calls.items():
    print(
        f"| {label} | {median(timeit.repeat(call, 'import gc; gc.enable()', repeat=6, number=1)[1:]):.2f} | |"
    )
